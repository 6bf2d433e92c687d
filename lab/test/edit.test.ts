// An edit forgives what can only mean one thing, and explains any other miss.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { findEdit } from "../../kit/files/index.ts";

function edited(text, old, fresh, all) {
  const file = Buffer.from(text);
  const { start, end, replacement, note } = findEdit(file, { old, new: fresh, all });
  const after = Buffer.concat([file.subarray(0, start), replacement, file.subarray(end)]);
  return { text: String(after), note };
}

const CODE = "# 汉\ndef f(n):\n    if n == 1:\n        return 1\n\n    return n\n";
const FIXED = CODE.replace("n == 1", "n <= 1").replace("return 1", "return 0");

// biome-ignore format: the table has one row a line.
const LOOSE = {
  "a literal \\n": ["if n == 1:\\n        return 1", "if n <= 1:\\n        return 0", /line break/],
  "too little indentation": ["if n == 1:\n    return 1\n\nreturn n\n", "if n <= 1:\n    return 0\n\nreturn n\n", /indentation/],
  "too much indentation": ["      if n == 1:\n          return 1\n  ", "      if n <= 1:\n          return 0\n  ", /indentation/],
  "both at once": ["if n == 1:\\n    return 1", "if n <= 1:\\n    return 0", /line break and .*indentation/],
};
for (const [name, [old, fresh, says]] of Object.entries(LOOSE)) {
  test(`an edit with ${name} applies, and says so`, () => {
    const { text, note } = edited(CODE, old, fresh);
    assert.equal(text, FIXED);
    assert.match(note, says);
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    assert.equal(edited(crlf(CODE), old, fresh).text, crlf(FIXED));
  });
}

test("a line break before the closing tag need not be in the file", () => {
  const { text, note } = edited("a = b - c; // sum", "b - c\n", "b + c\n");
  assert.equal(text, "a = b + c; // sum");
  assert.match(note, /last line break/);
});

test("old with its lines run together matches, if new has lines of its own", () => {
  const old = "if n == 1: return 1";
  assert.equal(edited(CODE, old, "if n <= 1:\n        return 0").text, FIXED);
  assert.throws(() => edited(CODE + CODE, old, "a\nb"), /not in the file/);
  assert.equal(edited("a\nvoilà\n", "a voilà", "b\nvoilà").text, "b\nvoilà\n");
});

test("if new is run together too, it may change one line, and the line breaks stay", () => {
  const text = "else:\r\n\tn = 0\r\n\r\n\tgo(n)\r\n";
  const old = "else: n = 0 go(n)";
  assert.equal(edited(text, old, "else: n = 1 go(n)").text, text.replace("0", "1"));
  assert.equal(edited(text, old, "elif a: n = 0 go(n)").text, text.replace("else", "elif a"));
  assert.equal(edited(text, old, "else: n = 0 go(à)").text, text.replace("(n)", "(à)"));
  // The first changes two lines. In the second, "+ 1" could end one line or start the next.
  for (const fresh of ["else: n = 1 go(m)", "else: n = 0 + 1 go(n)", "else: go(n)", ""]) {
    assert.throws(() => edited(text, old, fresh), /not in the file/);
  }
});

test("an exact match wins, and a \\n in quotes stays", () => {
  assert.equal(edited("a\\nb a\nb", "a\\nb", "c\\nd").text, "c\\nd a\nb");
  const { text } = edited('a\nprint("x\\n")\n', 'a\\nprint("x\\n")', 'b\\nprint("y\\n")');
  assert.equal(text, 'b\nprint("y\\n")\n');
});

test("a loose match in two places, or with another shape, is a miss", () => {
  assert.throws(() => edited(CODE + CODE, "if n == 1:\n    return 1", "x"), /not in the file/);
  assert.throws(() => edited(CODE + CODE, "f(n):\\n    if", "x"), /not in the file/);
  assert.throws(() => edited(CODE, "  if n == 1:\n  return 1", "x"), /not in the file/);
});

test("an edit that is sent again is told that it may be done", () => {
  assert.throws(
    () => edited(FIXED, "if n == 1:\n    return 1", "if n <= 1:\n    return 0"),
    /already/,
  );
  assert.throws(() => edited(FIXED, "return 1", "return 0"), /file\. Copy/);
});

test("all replaces every match, and says how many", () => {
  const { text, note } = edited("aa\r\n汉 aaa\r\naa\n", "aa", "b\nc", "true");
  assert.equal(text, "b\r\nc\r\n汉 b\r\nca\r\nb\nc\n");
  assert.match(note, /3 matches/);
  assert.throws(() => edited("a a", "a", "b", "false"), /<all>/);
  assert.throws(() => edited("a a", "a", "b", "some"), /true or false/);
});

test("a miss names a difference that cannot be seen, and a habit that can", () => {
  const misses = [
    [
      "x\nlet a\u00a0= 1",
      "let a = 1",
      /Line 2 has a no-break space \(U\+00A0\) where old has a space/,
    ],
    ["if a:\n\tb\n", "if a:\n    b", /a tab where old has a space/],
    ["\tb = 1\n", "    b = 1", /a tab where old has a space/],
    ["a = 1 \nb\n", "a = 1\nb", /a space where old has a line break/],
    ["say “hi”", '"hi"', /U\+201C.*U\+0022/],
    ["to\u200btal", "total", /U\+200B/],
    ["cafe\u0301", "caf\u00e9", /U\+00E9/],
    [CODE, "def f(n):...", /dots/],
    ["a && b", "a &amp;&amp; b", /raw/],
  ];
  for (const [text, old, says] of misses) assert.throws(() => edited(text, old, "x"), says);
});

// Quadratic work would take minutes here, so the limit is a watchdog, not a measurement.
test("a miss in a 10 MB file quotes the right lines", () => {
  const lines = Array.from({ length: 300_000 }, (_, n) => `  const value${n} = f(a, b) + 1;`);
  const old = lines.slice(250_000, 250_012).join("\n").replaceAll("+ 1", "+ 2");
  const work = () => edited(lines.join("\n"), old, "x");
  const run = () => runInNewContext("work()", { work }, { timeout: 10_000 });
  assert.throws(run, /from line 250000:\n {2}const value249999 /);
});

test("an edit that changes nothing is not told to go on changing a finished file", () => {
  assert.throws(() => edited(CODE, "n == 1", "n == 1"), /earlier edit.*<final>.*If not/);
});

test("a line that holds several matches is listed once", () => {
  assert.throws(() => edited("a a\nb\na a a\n", "a", "c"), /more than once, at lines 1, 3\./);
  assert.throws(() => edited("b\na a", "a", "c"), /more than once, at line 2\./);
});
