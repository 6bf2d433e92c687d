// Day 3's hardening: reading, searching and changing files without harm.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { ROOT } from "../harness/course.ts";
import { action, jsonAction } from "../harness/tags.ts";
import { atMost, ERROR, hardening, has, lacks, same } from "./check.ts";
import { bash, edit, read, write } from "./day3.ts";

export const PEAK = `import fs from "node:fs"; process.on("exit", () => fs.writeFileSync("peak", String(process.resourceUsage().maxRSS / 1024)));`;
const search = (args: Record<string, string>) => action("search", args);
const latin1 = (text: string) => Buffer.from(text, "latin1");

export const day3Files = [
  hardening("takes $& in new text literally", async (t) => {
    t.write({ "a.js": "price = 0;\n" });
    await t.act([edit("a.js", "0", '"$& $1 $$"')]);
    same("the file", t.read("a.js"), 'price = "$& $1 $$";\n');
  }),
  hardening("edits LF text into a CRLF file", async (t) => {
    t.write({ a: "\ufeffone\r\ntwo\r\nend", mixed: "a\r\nb\r\nc\nd\r\n" });
    await t.act([
      edit("a", "one\ntwo", "1\n2") + edit("a", "end", "3\n4") + edit("mixed", "c", "x\ny"),
    ]);
    same("the CRLF file", t.read("a"), "\ufeff1\r\n2\r\n3\r\n4");
    t.write({ cr: "a\rb\rc" });
    await t.act([edit("cr", "a\nb", "1\n2")]);
    same("the CR file", t.read("cr"), "1\r2\rc");
    same("the mixed file", t.read("mixed"), "a\r\nb\r\nx\ny\nd\r\n");
  }),
  hardening("edits beside GBK and Latin-1 bytes, or refuses", async (t) => {
    // In GBK, d6d0 is 中, and 8141 is one character whose second byte looks like "A".
    t.write({ gbk: latin1("\xd6\xd0x=1 \x81A\n"), latin: latin1("caf\xe9 = 1\n") });
    const told = await t.act([
      edit("gbk", "x=1", "x=2") + edit("latin", "= 1", "= 2"),
      edit("gbk", "A", "B"),
      edit("gbk", "x=2", "中"),
      read("latin"),
      write("latin", "caf\ufffd = 3\n"),
    ]);
    same("the GBK file", t.read("gbk", "latin1"), "\xd6\xd0x=2 \x81A\n");
    same("the Latin-1 file", t.read("latin", "latin1"), "caf\xe9 = 2\n");
    for (const text of told.slice(1)) has(text, "not UTF-8");
  }),
  hardening(
    "shows the nearest lines for a miss, and line numbers for several matches",
    async (t) => {
      t.write({ a: `${"x = 1;\n".repeat(2)}${"\n".repeat(9)}\treturn total + tax;\n` });
      const [miss, several] = await t.act([
        edit("a", "  return total+tax;", ""),
        edit("a", "x = 1", ""),
      ]);
      has(miss, "\treturn total + tax;");
      has(several, "lines 1, 2");
    },
  ),
  hardening("keeps the mode, link, BOM and line ends of a file that it replaces", async (t) => {
    t.write({ real: "\ufeffold\r\n" });
    fs.chmodSync(t.path("real"), 0o777);
    fs.symlinkSync("real", t.path("link"));
    await t.act([read("link"), write("link", "a\nb\n")]);
    same("the file", t.read("real"), "\ufeffa\r\nb\r\n");
    same("its mode", fs.statSync(t.path("real")).mode & 0o777, 0o777);
    same("the link", fs.readlinkSync(t.path("link")), "real");
    same("the folder", fs.readdirSync(t.cwd), ["link", "real"]);
  }),
  hardening("rewrites its own parser and the lesson about it, byte for byte", async (t) => {
    const names = [
      "kit/protocol/scan.ts",
      "kit/protocol/problems.ts",
      "kit/protocol/action.ts",
      "kit/protocol/child-tags.ts",
      "day3/tags.ts",
      "day3/prompt.ts",
      "docs/day2.md",
      "docs/day3.md",
      "docs/protocol.md",
    ];
    const texts = names.map((name) => fs.readFileSync(join(ROOT, name), "utf8"));
    const replies = texts.flatMap((content, i) => [
      write(`tags${i}`, `\n${content}`),
      jsonAction("write_file", { path: `json${i}`, content }),
    ]);
    const told = await t.act(replies);
    for (const [i, text] of texts.entries()) {
      same(`${names[i]} as JSON`, t.read(`json${i}`), text);
      if (t.exists(`tags${i}`)) same(`${names[i]} in tags`, t.read(`tags${i}`), text);
      else has(told[2 * i], "JSON");
    }
  }),
  hardening("pages a long file, and says how to go on", async (t) => {
    const lines = Array.from({ length: 9000 }, (_, i) => `第${i + 1}行\n`);
    t.write({ long: lines.join(""), wide: `${"😀".repeat(30_000)}\nnext\n`, empty: "" });
    const told = await t.act([
      read("long"),
      read("long", { offset: 8000, limit: 2 }),
      read("long", { offset: 9001 }),
      read("wide"),
      read("empty"),
    ]);
    const next = Number(/offset (\d+)/.exec(told[0])?.[1]);
    has(told[0], `>\n${lines.slice(0, next - 1).join("")}\n[`);
    has(told[1], ">\n第8000行\n第8001行\n\n[", "offset 8002");
    has(told[2], ERROR, "9001");
    has(told[3], "cut", "offset 2");
    lacks(told[3], "\ufffd");
    has(told[4], "empty");
    for (const text of told) atMost("an observation's length", text.length, 16_200);
  }),
  hardening("reads a page of a 1 GB file in bounded memory", async (t) => {
    t.write({ log: "a line\n".repeat(20_000) });
    fs.truncateSync(t.path("log"), 2 ** 30); // sparse, so it takes no room on disk
    has((await t.act([read("log", { offset: 10_000 })], [], { preload: PEAK }))[0], "a line\n");
    atMost("peak memory in MiB", Number(t.read("peak")), 190);
  }),
  hardening("refuses what is not a text file, and says what it is", async (t) => {
    t.write({ binary: Buffer.of(1, 0, 2), wide: Buffer.from("\ufeffhi", "utf16le") });
    execFileSync("mkfifo", [t.path("fifo")]);
    const told = await t.act([
      read("binary"),
      read("wide"),
      read("fifo"),
      read("."),
      read("none"),
      write("fifo", "x"),
    ]);
    for (const [i, kind] of ["binary", "UTF-16", "pipe", "folder", "no such", "pipe"].entries())
      has(told[i], ERROR, kind);
  }),
  hardening("searches what git would not ignore, with no repository", async (t) => {
    const found = ["a.js", "keep.log", "src/b.js", "src/build/c.js", "src/gen/.keep"];
    const ignored = ["x.log", "build/d.js", "src/y.log", "src/gen/e.js", "node_modules/f.js"];
    t.write(Object.fromEntries([...found, ...ignored].map((name) => [name, "zero\r\nneedle\r\n"])));
    t.write({
      ".gitignore": "*.log\r\n!keep.log\r\n/build\r\n",
      "src/.gitignore": "gen/*\n!gen/.keep\n",
      bin: "needle\0",
    });
    const told = await t.act([
      search({ pattern: "ne+dle$" }),
      search({ path: "src" }),
      search({ pattern: "(" }),
    ]);
    same(
      "the matches",
      told[0].split("\n").slice(1, -1),
      found.map((name) => `${name}:2:needle`),
    );
    same("the list", told[1].split("\n").slice(1, -1), [
      "src/.gitignore",
      "src/b.js",
      "src/build/c.js",
      "src/gen/.keep",
    ]);
    has(told[2], ERROR);
  }),
  hardening("stops a runaway pattern, and announces a cut", async (t) => {
    t.write({ a: `${"a".repeat(60)}!\n`, many: "hit\n".repeat(9000) });
    const told = await t.act([search({ pattern: "(a+)+$" }), search({ pattern: "hit" })]);
    has(told[0], ERROR, "too long");
    has(told[1], "many:1:hit", /cut/i);
  }),
  hardening("keeps order, and skips the rest of a reply after a change fails", async (t) => {
    t.write({ a: "OLD" });
    const told = await t.act([
      read("none") + read("a") + edit("a", "OLD", "NEW") + read("a"),
      bash("false") + write("b", "x"),
    ]);
    has(told[0], /no such.*OLD.*Changed.*NEW/s);
    has(told[1], /exit code 1.*Skipped/s);
    same("whether b exists", t.exists("b"), false);
  }),
];
