import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { clip } from "../../day3/clip.ts";
import { replaceOnce } from "../../day3/files/replace.ts";
import { parse } from "../../day3/parse.ts";
import { writeFile } from "../../day3/tools/write-file.ts";
import { scratchFolder } from "../course.ts";
import { seeded } from "../random.ts";
import { jsonAction } from "../tags.ts";

const PIECES = [
  "a",
  " ",
  "\n",
  "\r\n",
  "\r",
  "\0",
  "\ufeff",
  "汉",
  "😀",
  "$&",
  "\\",
  '"',
  "</content>",
  "</action>",
];

test("any text comes through write_file byte for byte", async (t) => {
  const root = scratchFolder();
  t.after(() => fs.rmSync(root, { recursive: true }));
  const tool = writeFile({ root, permit: async () => {} });
  const random = seeded(1);
  for (let i = 0; i < 300; i++) {
    const content = random.text(PIECES, 12);
    await tool.run(
      parse(jsonAction("write_file", { path: `${i}`, content }), [tool]).actions[0].args,
    );
    assert.deepEqual(fs.readFileSync(join(root, `${i}`)), Buffer.from(content));
  }
});

test("an edit leaves any bytes around it as they were", () => {
  const random = seeded(2);
  const noise = () =>
    Buffer.from(
      Array.from({ length: 20 }, () => random.pick([10, 13, 97, random.below(128) + 128])),
    );
  for (let i = 0; i < 1000; i++) {
    const [before, after] = [noise(), noise()];
    const file = (middle) => Buffer.concat([before, Buffer.from(middle), after]);
    assert.deepEqual(replaceOnce(file("(old)"), "(old)", "$&"), file("$&"));
  }
});

test("a clipped text fits, says so, and breaks no character", () => {
  const random = seeded(3);
  for (let i = 0; i < 500; i++) {
    const limit = 100 + random.below(50);
    const clipped = clip(
      `${random.text(PIECES, 9)}${"😀汉".repeat(40)}${random.text(PIECES, 9)}`,
      limit,
    );
    assert(Buffer.byteLength(clipped) <= limit);
    assert.match(clipped, /^[^\ufffd]*bytes cut[^\ufffd]*$/);
  }
});
