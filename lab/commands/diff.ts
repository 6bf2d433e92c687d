// npm run diff -- 2 3 [FILE…]: a summary by file, then the diff, in reading order.
// Either side may be a learner's own agent. A one-file agent is compared with the one-file version.
import { basename, dirname, relative } from "node:path";
import { styleText } from "node:util";
import { compareFiles, compareFolders, totals } from "../drift/compare.ts";
import { CALLER, dayFolder, oneFileOf, readDay, refuse } from "../harness/course.ts";
import { findAgent, isOneFile } from "../harness/learner.ts";

const USAGE = "npm run diff -- 2 3, or npm run diff -- 2 my-agent.ts";
const COLOURS: Record<string, "green" | "red" | "cyan"> = { "+": "green", "-": "red", "@": "cyan" };

// In "4 5 my-agent", the learner's agent is compared with the later day.
const words = process.argv.slice(2);
if (findAgent(words[2]) && words[2] !== "index.ts") words.shift();
const sides = [words[0], words[1]];
const wanted = words.slice(2);
const isOneFilePair = sides
  .map((side) => findAgent(side))
  .some((entry) => entry && isOneFile(entry));

function pathOf(side?: string): string {
  const entry = findAgent(side);
  if (entry) return isOneFilePair ? entry : dirname(entry);
  const day = readDay(side, USAGE);
  return isOneFilePair ? oneFileOf(day) : dayFolder(day);
}

const [oldPath, newPath] = sides.map(pathOf);
const [from, to] = [oldPath, newPath].map((path) =>
  isOneFilePair ? relative(CALLER, path) : basename(path),
);
const compared = isOneFilePair
  ? [compareFiles(basename(newPath), oldPath, newPath) ?? []].flat()
  : compareFolders(oldPath, newPath);
const files = compared.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
if (files.length === 0)
  refuse(`${from} and ${to} do not differ${wanted.length > 0 ? " there" : ""}.`);

const row = (name: string, { added = 0, removed = 0 }, note = "") =>
  `${name.padEnd(24)}${`+${added}`.padStart(6)}${`-${removed}`.padStart(6)}  ${note}`.trimEnd();

process.stdout.on("error", () => process.exit()); // the pager has quit
for (const file of files) console.log(row(file.name, file, file.isNew ? "new" : ""));
console.log(styleText("bold", row("in all", totals(files))));
for (const { name, lines } of files) {
  const heading = isOneFilePair ? `${from} -> ${to}` : `${from}/${name} -> ${to}/${name}`;
  console.log(styleText("bold", `\n=== ${heading}`));
  console.log(lines.map((line) => styleText(COLOURS[line[0]] ?? [], line)).join("\n"));
}
