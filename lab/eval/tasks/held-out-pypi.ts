// Eight faults to put into PyPI packages, each reported by its symptom. A model wrote them.
// Use them only to score. If you tune the agent on them, their score no longer proves anything.

import { type Task, text } from "../task.ts";
import { packageBug } from "./package-bug.ts";

export const FROM_PYPI: Task[] = [
  packageBug({
    source: { registry: "PyPI", name: "isodate", version: "0.7.2" },
    file: "isodate/duration.py",
    fault: { from: "months=self.months - other.months", to: "months=other.months - self.months" },
    report:
      "`Duration(years=2, months=5) - Duration(years=1, months=2)` should be 1 year and 3 months, but it comes out shorter than a year.",
    test: text`
      from isodate import Duration

      left = Duration(years=2, months=5) - Duration(years=1, months=2)
      assert left == Duration(years=1, months=3), repr(left)
    `,
    hidden: text`
      from datetime import date, timedelta
      def parts(d): return (d.years, d.months, d.tdelta)
      whole = Duration(years=3, months=1, days=10)
      assert parts(whole - Duration(years=1, months=4, days=3)) == (2, -3, timedelta(7))
      assert parts(whole - whole) == (0, 0, timedelta(0))
      assert parts(whole - timedelta(hours=12)) == (3, 1, timedelta(9.5))
      assert parts(whole) == (3, 1, timedelta(10))
      assert whole.__sub__(5) is NotImplemented
      assert whole.__sub__(date(2020, 1, 1)) is NotImplemented
      assert date(2020, 3, 31) - Duration(months=1) == date(2020, 2, 29)
    `,
  }),
  packageBug({
    source: { registry: "PyPI", name: "python-dotenv", version: "1.0.1" },
    file: "dotenv/main.py",
    fault: { from: "atom.resolve(env)", to: "atom.resolve(new_values)" },
    report: `With APP_ROOT=/srv in the environment, \`dotenv_values\` reads the line \`LOGS=\${APP_ROOT}/logs\` as \`/logs\`. It should give \`/srv/logs\`.`,
    test: text`
      import os
      from io import StringIO
      from dotenv import dotenv_values

      os.environ["APP_ROOT"] = "/srv"
      values = dotenv_values(stream=StringIO("LOGS=\${APP_ROOT}/logs"))
      assert values == {"LOGS": "/srv/logs"}, values
    `,
    hidden: text`
      from dotenv.main import DotEnv
      def read(source, **options): return DotEnv(None, stream=StringIO(source), **options).dict()
      assert read("A=1\\nB=\${A}\${A}") == {"A": "1", "B": "11"}
      assert read("APP_ROOT=/x\\nB=\${APP_ROOT}", override=True)["B"] == "/x"
      assert read("APP_ROOT=/x\\nB=\${APP_ROOT}", override=False) == {"APP_ROOT": "/x", "B": "/srv"}
      assert read("A=1\\nB=\${A}", override=False)["B"] == "1"
      assert read("A\\nB=") == {"A": None, "B": ""}
      assert read("A=\${NOT_SET:-x}\${NOT_SET}") == {"A": "x"}
      assert read("A=\${APP_ROOT}", interpolate=False) == {"A": "\${APP_ROOT}"}
      assert "LOGS" not in os.environ
    `,
  }),
  packageBug({
    source: { registry: "PyPI", name: "h11", version: "0.14.0" },
    file: "h11/_receivebuffer.py",
    fault: { from: "max(0, self._next_line_search - 1)", to: "max(0, self._next_line_search)" },
    report:
      'A chunked body sometimes stalls when it arrives in pieces. After `receive_data(b"2\\r")` and then `receive_data(b"\\nhi\\r\\n")`, `next_event()` should give the data `hi`, but it does not.',
    test: text`
      import h11

      server = h11.Connection(h11.SERVER)
      server.receive_data(b"POST / HTTP/1.1\\r\\nHost: a\\r\\nTransfer-Encoding: chunked\\r\\n\\r\\n")
      server.next_event()
      server.receive_data(b"2\\r")
      assert server.next_event() is h11.NEED_DATA
      server.receive_data(b"\\nhi\\r\\n")
      assert server.next_event().data == b"hi"
    `,
    hidden: text`
      from h11._receivebuffer import ReceiveBuffer
      buffer = ReceiveBuffer()
      def feed(data): return buffer.__iadd__(data).maybe_extract_next_line()
      assert feed(b"") is None
      assert feed(b"one\\r\\ntwo\\r\\nth") == b"one\\r\\n"
      assert feed(b"") == b"two\\r\\n"
      assert feed(b"ree\\n") is None
      assert bytes(buffer) == b"three\\n"
      assert feed(b"\\r") is None
      assert feed(b"\\n") == b"three\\n\\r\\n"
      assert feed(b"\\r\\nrest") == b"\\r\\n"
      assert bytes(buffer) == b"rest"
    `,
  }),
  packageBug({
    source: { registry: "PyPI", name: "cachetools", version: "5.3.3" },
    file: "cachetools/keys.py",
    fault: { from: "for _, v in sorted(kwargs.items())", to: "for v, _ in sorted(kwargs.items())" },
    report:
      "`typedkey(size=1)` and `typedkey(size=1.0)` are equal, so a typed cache mixes the two calls up. The keys should differ.",
    test: text`
      from cachetools.keys import typedkey

      assert typedkey(size=1) != typedkey(size=1.0)
    `,
    hidden: text`
      from cachetools.keys import hashkey
      assert typedkey(1, a=2, b=True) != typedkey(1, a=2, b=1)
      assert typedkey(1) != typedkey(1.0)
      assert typedkey(1) != typedkey(2)
      assert typedkey(a=1) != typedkey(b=1)
      assert typedkey(a=1) != typedkey(a=2)
      assert typedkey(a=1, b="x") == typedkey(b="x", a=1)
      assert hash(typedkey(1, a=2)) == hash(typedkey(1, a=2))
      assert typedkey() == ()
      assert hashkey(size=1) == hashkey(size=1.0)
    `,
  }),
  packageBug({
    source: { registry: "PyPI", name: "packaging", version: "24.1" },
    file: "packaging/utils.py",
    fault: { from: 'file_stem.rpartition("-")', to: 'file_stem.partition("-")' },
    report:
      '`parse_sdist_filename("my-tool-1.2.tar.gz")` raises InvalidSdistFilename. It should give the name `my-tool` and the version 1.2.',
    test: text`
      from packaging.utils import parse_sdist_filename
      from packaging.version import Version

      assert parse_sdist_filename("my-tool-1.2.tar.gz") == ("my-tool", Version("1.2"))
    `,
    hidden: text`
      from packaging.utils import InvalidSdistFilename
      def refusal(filename):
          try: parse_sdist_filename(filename)
          except InvalidSdistFilename as error: return str(error)
          return "accepted"
      assert parse_sdist_filename("a-b-c-2.0rc1.zip") == ("a-b-c", Version("2.0rc1"))
      assert parse_sdist_filename("tool-1.0.tar.gz") == ("tool", Version("1.0"))
      assert parse_sdist_filename("My_Big.Tool-3.zip") == ("my-big-tool", Version("3"))
      assert "extension must be" in refusal("tool-1.0.tar.bz2")
      assert refusal("tool.zip") == "Invalid sdist filename: tool.zip"
      assert "invalid version" in refusal("tool-latest.zip")
    `,
  }),
  packageBug({
    source: { registry: "PyPI", name: "tomli-w", version: "1.0.0" },
    file: "tomli_w/_writer.py",
    fault: {
      from: "format_literal(item, ctx, nest_level=nest_level + 1)",
      to: "format_literal(item, ctx, nest_level=nest_level)",
    },
    report:
      '`dumps({"grid": [[1]]})` is indented wrongly. The 1 should be indented by eight spaces, and the brackets around it by four.',
    test: text`
      from tomli_w import dumps

      written = dumps({"grid": [[1]]})
      assert written == "grid = [\\n    [\\n        1,\\n    ],\\n]\\n", written
    `,
    hidden: text`
      def indents(value): return [len(l) - len(l.lstrip()) for l in dumps({"a": value}).splitlines()]
      assert indents([[[1]], 2]) == [0, 4, 8, 12, 8, 4, 4, 0]
      assert dumps({"a": []}) == "a = []\\n"
      assert dumps({"a": [[]]}) == "a = [\\n    [],\\n]\\n"
      assert dumps({"a": (True, "x")}) == 'a = [\\n    true,\\n    "x",\\n]\\n'
      assert dumps({"a": [{"b": 1}]}) == "a = [\\n    { b = 1 },\\n]\\n"
      assert '"""' in dumps({"a": ["x\\ny"]}, multiline_strings=True)
    `,
  }),
  packageBug({
    source: { registry: "PyPI", name: "sqlparse", version: "0.5.1" },
    file: "sqlparse/filters/tokens.py",
    fault: { from: "len(inner) > self.width", to: "len(value) > self.width" },
    report:
      "`sqlparse.format(\"select 'abcd'\", truncate_strings=5)` adds `[...]` to the string. It should leave the statement as it is.",
    test: text`
      import sqlparse

      formatted = sqlparse.format("select 'abcd'", truncate_strings=5)
      assert formatted == "select 'abcd'", formatted
    `,
    hidden: text`
      def cut(sql, **options): return sqlparse.format(sql, truncate_strings=3, **options)
      assert cut("select 'abc'") == "select 'abc'"
      assert cut("select 'abcd'") == "select 'abc[...]'"
      assert cut("select 'abcdef', 'x'", truncate_char="~") == "select 'abc~', 'x'"
      assert cut('select "abcdef", longname, 123456') == 'select "abcdef", longname, 123456'
      assert cut("select '''abcdef'''") == "select '''ab[...]''"
      assert cut("select '''a'''") == "select '''a'''"
      assert cut("select ''") == "select ''"
    `,
  }),
  packageBug({
    source: { registry: "PyPI", name: "itsdangerous", version: "2.2.0" },
    file: "itsdangerous/url_safe.py",
    fault: { from: 'base64d = b"." + base64d', to: 'base64d = base64d + b"."' },
    report:
      'A `URLSafeSerializer` cannot read some of its own tokens. `s.loads(s.dumps("a" * 100))` raises BadPayload, but it should give the text back.',
    test: text`
      from itsdangerous import URLSafeSerializer

      s = URLSafeSerializer("secret")
      assert s.loads(s.dumps("a" * 100)) == "a" * 100
    `,
    hidden: text`
      import zlib
      from itsdangerous import URLSafeTimedSerializer, base64_decode, base64_encode
      assert s.dump_payload({"id": 5}) == b"eyJpZCI6NX0"
      assert s.loads(s.dumps(None)) is None
      payload = s.dump_payload("b" * 200)
      assert payload.startswith(b".") and payload.count(b".") == 1
      assert zlib.decompress(base64_decode(payload[1:])) == b'"' + b"b" * 200 + b'"'
      assert s.load_payload(b"." + base64_encode(zlib.compress(b"[1]"))) == [1]
      for size in range(30):
          plain = b'"' + b"a" * size + b'"'
          saved = len(plain) - len(zlib.compress(plain))
          assert s.dump_payload("a" * size).startswith(b".") == (saved > 1)
      timed = URLSafeTimedSerializer("secret")
      assert timed.loads(timed.dumps([0] * 99)) == [0] * 99
    `,
  }),
];
