// Finds and replaces functions in real source files, and compares the result with real parsers.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { transformSync } from "esbuild";
import { editsFor, functionsIn, tidyEdit } from "../../kit/files/index.ts";
import { listFiles, ROOT } from "../harness/course.ts";
import { seeded } from "../harness/random.ts";
import { seeds } from "./support/cases.ts";

const hasPython = spawnSync("python3", ["-V"]).status === 0;
const python = (script, input) => execFileSync("python3", ["-c", script], { input }).toString();
const filesIn = (folder, ending) =>
  listFiles(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

// This makes the edits as edit_file does.
function replaced(text, block, language, pick = (all, fresh) => all.find(isNamed(fresh))) {
  const [fresh] = functionsIn(block, language);
  const old = { ...pick(functionsIn(text, language), fresh), path: "file" };
  let bytes = Buffer.from(text);
  for (const args of editsFor([{ old, fresh }])) {
    const edit = tidyEdit(
      { old: Buffer.from(args.old), fresh: Buffer.from(args.new), note: "" },
      bytes,
    );
    const at = bytes.indexOf(edit.old);
    assert(at >= 0, edit.note);
    assert(!bytes.includes(edit.old, at + 1), "edit_file would refuse this edit.");
    bytes = Buffer.concat([
      bytes.subarray(0, at),
      edit.fresh,
      bytes.subarray(at + edit.old.length),
    ]);
  }
  return bytes.toString();
}
const isNamed = (fresh) => (old) => old.names.includes(fresh.names[0]);

// Replaces a random function, checks every other byte, and returns the text before and after.
function replaceAtRandom(random, paths, language, stubFor) {
  while (true) {
    const text = fs.readFileSync(random.pick(paths), "utf8").replaceAll("\r\n", "\n");
    const certain = functionsIn(text, language).filter(({ end }) => end !== undefined);
    if (certain.length === 0) continue;
    const old = random.pick(certain);
    const [mark, lineEnd] = [random.pick(["", "\ufeff"]), random.pick(["\n", "\r\n"])];
    const saved = (part) => part.replaceAll("\n", lineEnd);
    const after = replaced(mark + saved(text), stubFor(old), language, () => old);
    const [head, tail] = [mark + saved(text.slice(0, old.start)), saved(text.slice(old.end))];
    assert(after.startsWith(head) && after.endsWith(tail), `A byte outside ${old.names} changed.`);
    assert.match(after.slice(head.length, after.length - tail.length), /STUB/);
    return { text, old, after };
  }
}

describe("a replacement in a real file leaves every other byte as it was", () => {
  const scripts = [
    ...filesIn(join(ROOT, "kit"), ".ts"),
    ...["express", "ajv/lib", "qs/lib", "minimatch/dist/esm", "send"].flatMap((name) =>
      [".js", ".ts"].flatMap((ending) => filesIn(join(ROOT, "node_modules", name), ending)),
    ),
  ].filter((path) => !path.endsWith(".d.ts"));

  it("in JavaScript and TypeScript, where esbuild confirms the function's two ends", () => {
    const parse = (code) => transformSync(code, { loader: "ts", minifyWhitespace: true }).code;
    for (const seed of seeds(100)) {
      const stubFor = ({ names }) => `function ${names[0]}(a) {\n  return STUB;\n}`;
      const { text, old, after } = replaceAtRandom(seeded(seed), scripts, "javascript", stubFor);
      const removed = text.slice(old.start, old.end);
      // If the text were more or less than one function, it could not stand in these places.
      const member = old.form === "method" ? removed : `constructor() { [${removed}] }`;
      const alone = `class A extends B { ${member.replaceAll("#", "_")} }`;
      assert.doesNotThrow(() => parse(alone), `SEED=${seed}`);
      const isAccessor = /\b[gs]et $/.test(text.slice(0, old.start)); // It needs other parameters.
      if (!isAccessor) assert.doesNotThrow(() => parse(after), `SEED=${seed}`);
    }
  });

  it("in Python's own library, where Python confirms the lines", { skip: !hasPython }, () => {
    const library = python("import os; print(os.path.dirname(os.__file__))").trim();
    const paths = ["json", "logging", "email", "asyncio"].flatMap((name) =>
      filesIn(join(library, name), ".py"),
    );
    const cases = seeds(30).map((seed) => {
      const stubFor = ({ names }) => `def ${names[0]}(a):\n  if a:\n    return STUB`;
      const { text, old, after } = replaceAtRandom(seeded(seed), paths, "python", stubFor);
      const lines = [old.start, old.end].map((index) => text.slice(0, index).split("\n").length);
      return { seed, text, lines, after: after.replace("\ufeff", "") };
    });
    const wrongSeeds = python(
      `import ast, json, sys
for case in json.loads(sys.stdin.buffer.read()):
    ast.parse(case["after"])
    functions = [n for n in ast.walk(ast.parse(case["text"])) if "FunctionDef" in type(n).__name__]
    if case["lines"] not in [[n.lineno, n.end_lineno] for n in functions]: print(case["seed"])`,
      JSON.stringify(cases),
    );
    assert.equal(wrongSeeds, "");
  });
});

// Each row has a file, the model's code block, and the file afterwards.
// biome-ignore format: the table has one row a line.
const JAVASCRIPT = {
  "keeps export": ["export default async function f(a) {\n  x;\n}\n", "function f(b) {\n  y;\n}", "export default function f(b) {\n  y;\n}\n"],
  "writes a function as the file's method, with tabs": ["class A {\n\t@d\n\tstatic f() {\n\t\tx;\n\t}\n}", "async function f() {\n    if (y) {\n        z;\n    }\n}", "class A {\n\t@d\n\tstatic async f() {\n\t\tif (y) {\n\t\t\tz;\n\t\t}\n\t}\n}"],
  "writes a method as a prototype's function": ["A.prototype.f = function () {\n  x;\n};", "class A {\n  f(a) {\n    y;\n  }\n}", "A.prototype.f = function (a) {\n  y;\n};"],
  "knows a function by its own name": ["module.exports = function f() {\n  x;\n};", "const f = a => a + 1;", "module.exports = function f(a) { return a + 1; };"],
  "replaces an arrow with no semicolon": ["const f: F = (a) =>\n  a\n    .b()\nf(1)\n", "export function f<T>(a: T): { b: T } {\n  y;\n}", "const f: F = <T>(a: T): { b: T } => {\n  y;\n}\nf(1)\n"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the file contains a template literal.
  "is not misled by brackets in text": ["function f() {\n  // }\n  /[}']/.test(\"}\" + `\n}${{ a: `}` }}`) / 2;\n}\nafter();", "function f() {}", "function f() {}\nafter();"],
  "skips types, overloads and calls": ["type T = {\n  f: () => void;\n  f(): void;\n};\nfunction f(a: 1): void;\nfunction f(a) {\n  f(a);\n}", "function f() {}", "type T = {\n  f: () => void;\n  f(): void;\n};\nfunction f(a: 1): void;\nfunction f() {}"],
  "reads JSX": ["const f = () => {\n  return <p a={1} />;\n};\nconst g = () => <b>it's</b>;", "const f = () => 1", "const f = () => 1;\nconst g = () => <b>it's</b>;"],
  "does not indent inside a template": ["class A {\n  f() {\n    x;\n  }\n}", "f() {\n  return `a\nb`;\n}", "class A {\n  f() {\n    return `a\nb`;\n  }\n}"],
  "adds only the imports that are needed and missing": ['import { a } from "m";\nfunction f() {}', 'import { a, b, c } from "m";\nimport { f } from "./file";\nfunction f() { f(a, b); }\nc();', 'import { b } from "m";\nimport { a } from "m";\nfunction f() { f(a, b); }'],
  "reads a default import beside named ones": ['import R, {\n  a,\n} from "r";\nfunction f() {}', 'import R, { a } from "r";\nimport fs, { b as c } from "fs";\nfunction f() { R(a, fs, c); }', 'import fs from "fs";\nimport { b as c } from "fs";\nimport R, {\n  a,\n} from "r";\nfunction f() { R(a, fs, c); }'],
  "leaves a copy in a comment alone": ["// const f = () => 1;\nconst f = () => 1;", "const f = () => 2;", "// const f = () => 1;\nconst f = () => 2;"],
  "puts a require below the directive": ['#!/bin/node\n"use strict";\n/** Doc. */\nfunction f() {}', 'const fs = require("fs");\nfunction f() { fs; }', '#!/bin/node\n"use strict";\nconst fs = require("fs");\n/** Doc. */\nfunction f() { fs; }'],
  "puts no import inside a comment": ["/* A\n\n   B */\nfunction f() {}", 'import r from "r";\nfunction f() { r; }', '/* A\n\n   B */\nimport r from "r";\nfunction f() { r; }'],
};
// biome-ignore format: the table has one row a line.
const PYTHON = {
  "indents a method and its docstring, but no other string": ['class A:\n  @d\n  def f(self):\n    x\n\n  # About g.\n  def g(self): pass\n', 'def f(self):\n    """A\n    B."""\n    return """a\nb"""', 'class A:\n  @d\n  def f(self):\n    """A\n    B."""\n    return """a\nb"""\n\n  # About g.\n  def g(self): pass\n'],
  "reads past lines at the left edge": ['def f(\n    a,\n):\n    x = """\ndef g():\n"""\n# why\n    y = [\n1] + \\\n2\nz\n', "async def f(): pass", "async def f(): pass\nz\n"],
  "adds a sibling module, and one that only another function imports": ["from __future__ import (\n    a,\n)\nimport u.a\ndef g():\n    import re\ndef f(): pass", "import u.b\nimport re\ndef f(): u.b(re)", "from __future__ import (\n    a,\n)\nimport u.b\nimport re\nimport u.a\ndef g():\n    import re\ndef f(): u.b(re)"],
  "adds imports below the docstring and __future__": ['"""Doc."""\nfrom __future__ import annotations\nimport os\ndef f(): pass\n', "import os, re\nfrom file import f\nfrom t import A, B as C\ndef f(): f(os, re, C)", '"""Doc."""\nfrom __future__ import annotations\nfrom t import B as C\nimport re\nimport os\ndef f(): f(os, re, C)\n'],
};

for (const [language, rows] of Object.entries({ javascript: JAVASCRIPT, python: PYTHON })) {
  describe(`a replacement in ${language}`, () => {
    for (const [name, [before, block, after]] of Object.entries(rows)) {
      it(name, () => assert.equal(replaced(before, block, language), after));
    }
  });
}

it("gives no end to a function whose end is in doubt", () => {
  // biome-ignore format: the table has one row a line.
  const doubtful = [
    ["javascript", "function f() {\n  if (a) {\n}\n"],
    ["javascript", "function f() {\n  if (a) /}/.test(b);\n  if (a) /{/.test(b);\n}"],
    ["javascript", "function f() {\n  if (a) /{/.test(b);\n}\nfunction g() {\n  if (a) /}/.test(b);\n}"],
    ["javascript", "const f = () => new Map<A, B>();"],
    ["javascript", "const f = () => a +\nb;"],
    ["javascript", "const f = () => a\n.b();"],
    ["python", "def f():\n    x = (\ndef g():\n    pass"],
    ["python", "def f():\n    x = 'a\n"],
    ["python", "class A:\n    def f():\n\t\tpass"],
  ];
  for (const [language, text] of doubtful) {
    const [first] = functionsIn(text, language);
    assert.deepEqual([first.names, first.end], [["f"], undefined], text);
  }
});
