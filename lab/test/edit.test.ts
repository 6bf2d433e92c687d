// An edit forgives what can only mean one thing, and explains any other miss.
import assert from "node:assert/strict";
import { test } from "node:test";
import { findEdit } from "../../kit/files/index.ts";
import { unlessRunaway } from "./support/watchdog.ts";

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
  "too little indentation": ["if n == 1:\n    return 1\n\nreturn n\n", "if n <= 1:\n    return 0\n\nreturn n\n", /indentation/],
  "too much indentation": ["      if n == 1:\n          return 1\n  ", "      if n <= 1:\n          return 0\n  ", /indentation/],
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

// biome-ignore format: the table has one row a line.
const REFUSED = {
  "a last line that has grown": ["max_retries = 30\n", "retries = 3\n", "retries = 5\n"],
  "an edit sent twice": ["replicas: 10\n", "replicas: 1\n", "replicas: 10\n"],
  "an edit sent twice, with no line break": ["replicas: 10\n", "replicas: 1", "replicas: 10"],
  "an added line sent twice": ["import a\nimport b\n", "import a\n", "import a\nimport b\n"],
  "lines run together": ["# Warm the\ncache = load()\n", "the cache", "the store"],
  "two spaces for four": ["def f():\n    return 1\n", "def f():\n  return 1", "@cache\ndef f():\n  return 1"],
  "two spaces for four, at one depth": [CODE, "  return n", "  if n:\n    return n"],
  "two spaces for four, going out": [CODE, "  return n", "  return n\n\ndef g():\n  pass"],
  "a blank line that is not there": ['f(x)\n"""\n', "f(x)\n\n", "f(y)\n"],
  "a line break lost from new": ["a  \nb  \n", "  \n", "", "true"],
  "a line break lost before new": ["a\nb\n", "\nb", "c"],
  "later lines that may be shifted": [CODE, "return n", "n += 1\nreturn n"],
  "a block whose body may be shifted": [CODE, "return n", "if n:\n    return n"],
  "a first line that is indented in new alone": [CODE, "return n", "    n = 5\n    return n"],
  "a block with a comment": [CODE, "return n", "if n:  # why\n    return n"],
  "later lines that old does not bear out": ["if a:\n    x\n    y\n", "x\n    y", "x\nz\ny"],
  "a literal \\n": [CODE, "if n == 1:\\n        return 1", "if n <= 1:\\n        return 0"],
};
for (const [name, edit] of Object.entries(REFUSED)) {
  test(`an edit with ${name} is refused, with what to do`, () => {
    assert.throws(() => edited(...edit), /Copy it|whole lines|quote all|real line breaks|one line/);
  });
}

test("whole lines keep their last line break, and go with it when they are deleted", () => {
  assert.equal(edited("a\nb\nc", "b\n", "x").text, "a\nx\nc");
  assert.equal(edited("a\nb\nc", "c\n", "x\n").text, "a\nb\nx");
  assert.equal(edited("if a:\n    b\n    c\n", "b\n", "").text, "if a:\n    c\n");
});

test("an exact edit may start at a word, and indent its later lines as the file does", () => {
  const { text } = edited(CODE, "return n", "n += 1\n    return n");
  assert.equal(text, CODE.replace("return n", "n += 1\n    return n"));
  assert.equal(edited("a\\nb a\nb", "a\\nb", "c\\nd").text, "c\\nd a\nb");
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
    ["x\nlet a\u00a0= 1", "let a = 1", /U\+00A0.*from line 1/],
    ["if a:\n\tb\n", "if a:\n    b", /tabs/],
    ["\tb = 1\n", "    b = 1", /tabs/],
    ["a = 1 \nb\n", "a = 1\nb", /ends of lines/],
    ["say “hi”", '"hi"', /U\+201C/],
    ["to\u200btal", "total", /U\+200B/],
    ["cafe\u0301", "caf\u00e9", /U\+0301/],
    [CODE, "def f(n):...", /dots/],
    ["a && b", "a &amp;&amp; b", /raw/],
  ];
  for (const [text, old, says] of misses) assert.throws(() => edited(text, old, "x"), says);
});

test("a miss in a 10 MB file quotes the right lines", () => {
  const lines = Array.from({ length: 300_000 }, (_, n) => `  const value${n} = f(a, b) + 1;`);
  const old = lines.slice(250_000, 250_012).join("\n").replaceAll("+ 1", "+ 2");
  const work = () => edited(lines.join("\n"), old, "x");
  const run = () => unlessRunaway(work);
  assert.throws(run, /from line 250000:\n {2}const value249999 /);
});

test("an edit that changes nothing is not told to go on changing a finished file", () => {
  assert.throws(() => edited(CODE, "n == 1", "n == 1"), /earlier edit.*your answer.*If not/);
});

test("an edit that has lost its line breaks is told to quote one line, and no other miss is", () => {
  assert.throws(() => edited(CODE, "if n == 1:return 1", "x"), /joins several lines/);
  assert.throws(() => edited(CODE, "if n==1:", "x"), /Copy it exactly/);
  assert.throws(() => edited(CODE, "if n == 1:return 2", "x"), /Copy it exactly/);
});

test("a line that holds several matches is listed once", () => {
  assert.throws(
    () => edited("a a\nb\na a a\n", "a", "c"),
    /more than once\. It is at lines 1, 3\./,
  );
  assert.throws(() => edited("b\na a", "a", "c"), /more than once\. It is at line 2\./);
});
