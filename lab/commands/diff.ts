// npm run diff -- 2 3 [FILE…]: a summary by file, then the diff, in reading order.
// Either side may be a learner's own folder.
import { basename } from "node:path";
import { styleText } from "node:util";
import { compareFolders, totals } from "../drift/compare.ts";
import { dayFolder, isAgentFolder, readDay, readFolder, refuse } from "../harness/course.ts";

const USAGE = "npm run diff -- 2 3, or npm run diff -- 2 my-agent";
const COLOURS: Record<string, "green" | "red" | "cyan"> = { "+": "green", "-": "red", "@": "cyan" };

const folderOf = (side?: string) =>
  side && isAgentFolder(side) ? readFolder(side) : dayFolder(readDay(side, USAGE));
// In "4 5 DIR", the learner's folder is compared with the later day.
const words = process.argv.slice(2);
if (isAgentFolder(words[2]) && words[2] !== "index.ts") words.shift();
const folders = [folderOf(words[0]), folderOf(words[1])];
const [from, to] = folders.map((folder) => basename(folder));
const wanted = words.slice(2);
const isWanted = ({ name }: { name: string }) => wanted.length === 0 || wanted.includes(name);
const files = compareFolders(folders[0], folders[1]).filter(isWanted);
if (files.length === 0)
  refuse(`${from} and ${to} do not differ${wanted.length > 0 ? " there" : ""}.`);

const row = (name: string, { added = 0, removed = 0 }, note = "") =>
  `${name.padEnd(24)}${`+${added}`.padStart(6)}${`-${removed}`.padStart(6)}  ${note}`.trimEnd();

process.stdout.on("error", () => process.exit()); // the pager has quit
for (const file of files) console.log(row(file.name, file, file.isNew ? "new" : ""));
console.log(styleText("bold", row("in all", totals(files))));
for (const { name, lines } of files) {
  console.log(styleText("bold", `\n=== ${from}/${name} -> ${to}/${name}`));
  console.log(lines.map((line) => styleText(COLOURS[line[0]] ?? [], line)).join("\n"));
}
