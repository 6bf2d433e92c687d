// Which of the files that a task names are read before the first step.
import assert from "node:assert/strict";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { filesNamedIn } from "../../kit/memory/index.ts";
import { scratchFolder } from "../harness/course.ts";

const home = scratchFolder();
const root = join(home, "work");
after(() => fs.rmSync(home, { recursive: true }));
const FILES = {
  "a.txt": "a",
  "a.txt.bak": "a",
  "my notes.md": "a",
  "通知.txt": "a",
  "src/gcd.py": "a",
  "src/twin.js": 'import a from "../types/twin.js";',
  "types/twin.js": "a",
  "test/all.js": 'require("../src/twin"); require("../.env"); require("../../outside.txt");',
  "src/gcd_test.py": "import os\nfrom gcd import gcd",
  "main.js": 'require("./src/twin");',
  "half.md": "a".repeat(4000),
  "rest.md": "a".repeat(4000),
  "big.md": "a".repeat(50_000),
  "image.png": "\0",
  ".env": "KEY=1",
  "../outside.txt": "a",
};
for (const [name, text] of Object.entries(FILES)) {
  fs.mkdirSync(dirname(join(root, name)), { recursive: true });
  fs.writeFileSync(join(root, name), text);
}
fs.symlinkSync("../outside.txt", join(root, "link.txt"));

const attached = (task) => filesNamedIn(task, root);

test("after an @, the longest path that exists is attached, whatever its size", () => {
  assert.deepEqual(attached("请看@big.md然后修改@通知.txt吧"), ["big.md", "通知.txt"]);
  assert.deepEqual(attached("See @big.md:1, (@a.txt.bak) and @src."), [
    "big.md",
    "a.txt.bak",
    "src",
  ]);
  assert.deepEqual(attached("@my notes.md's title"), ["my notes.md"]);
  assert.deepEqual(attached("@types/node, me@big.md, @big.mdx"), []);
});

test("a small file that is named as a whole word is attached once", () => {
  assert.deepEqual(attached("Fix `gcd.py`, as a.txt says. See ./a.txt."), ["src/gcd.py", "a.txt"]);
  assert.deepEqual(attached("把 通知.txt 和a.txt改好"), ["通知.txt", "a.txt"]);
  assert.deepEqual(attached("@a.txt is a.txt"), ["a.txt"]);
  assert.deepEqual(attached("data.txt, a.txts, other/a.txt, twin.js and src"), []);
});

test("a named file is left if reading it is not free, or is over the budget", () => {
  assert.deepEqual(attached(".env ../outside.txt link.txt image.png big.md"), []);
  assert.deepEqual(attached("half.md rest.md a.txt"), ["half.md", "a.txt"]);
});

test("only files that the task names are attached, and none that they import", () => {
  assert.deepEqual(attached("test/all.js fails"), ["test/all.js"]);
  assert.deepEqual(attached("CI is red"), []);
});
