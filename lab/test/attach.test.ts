// Which of the files that a task names are read before the first step.
import assert from "node:assert/strict";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { attachments } from "../../kit/memory/index.ts";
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

const attached = (task, settings = {}) =>
  attachments({ root, ...settings }, task).map(({ body }) => JSON.parse(body).path);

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

test("a named test brings along the code that it imports, on the same terms", () => {
  assert.deepEqual(attached("test/all.js fails"), ["test/all.js", "src/twin.js", "types/twin.js"]);
  assert.deepEqual(attached("gcd_test.py fails"), ["src/gcd_test.py", "src/gcd.py"]);
  assert.deepEqual(attached("main.js"), ["main.js"]);
});

test("a checked task that names no file gets the code that the tests import", () => {
  const checked = (task, verify) => attached(task, { task, verify });
  assert.deepEqual(checked("It fails.", "node test/all.js"), ["src/twin.js"]);
  assert.deepEqual(checked("It fails.", "make check").sort(), ["src/gcd.py", "src/twin.js"]);
  assert.deepEqual(checked("a.txt is wrong.", "make check"), ["a.txt"]);
  assert.deepEqual(checked("It fails.", ""), []);
  assert.deepEqual(attached("This is a conversation.", { verify: "make check" }), []);

  for (const name of ["b.js", "c.js"]) fs.writeFileSync(join(root, "test", name), "");
  assert.deepEqual(checked("It fails.", "make check"), []);
  assert.deepEqual(checked("It fails.", "python src/gcd_test.py"), ["src/gcd.py"]);
});
