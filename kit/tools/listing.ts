// Lists files for the model. If there are too many, it shows as many levels of the tree as fit.
import { lstatSync } from "node:fs";
import { statOf } from "../files/index.ts";
import { OBSERVATION_BYTES } from "../protocol/index.ts";

const MAX_BYTES = OBSERVATION_BYTES - 1000;
const SHORT_BYTES = 4000; // A folded tree is only an overview, so it is kept short.

export function describeListing(folder: string, prefix: string, names: string[]): string {
  const fits = (lines: string[], maxBytes: number) =>
    Buffer.byteLength(lines.join(`\n${prefix}`)) <= maxBytes;
  const withPrefix = (lines: string[]) => lines.map((line) => `${prefix}${line}\n`).join("");
  if (fits(names, MAX_BYTES)) {
    // git also lists a tracked file that has been deleted.
    const exists = (name: string) => statOf(`${folder}/${name}`, lstatSync);
    return withPrefix(names.filter(exists));
  }
  let lines = foldBelow(1, names);
  for (let depth = 2; fits(foldBelow(depth, names), SHORT_BYTES); depth++) {
    lines = foldBelow(depth, names);
  }
  const all = lines.length;
  while (!fits(lines, MAX_BYTES)) lines = lines.slice(0, lines.length * 0.9);
  const cut = lines.length < all ? `, cut after ${lines.length} of ${all} lines` : "";
  const advice = "Give a folder or a glob as path.";
  return `${withPrefix(lines)}[The top of a tree of ${names.length} files${cut}. ${advice}]`;
}

// Each folder at this depth becomes one line. Shallow lines come first, and folders before files.
function foldBelow(depth: number, names: string[]): string[] {
  const counts = new Map<string, number>();
  const plainFiles: string[] = [];
  for (const name of names) {
    const parts = name.split("/");
    const folder = parts.slice(0, depth).join("/");
    if (parts.length > depth) counts.set(folder, (counts.get(folder) ?? 0) + 1);
    else plainFiles.push(name);
  }
  const folders = [...counts].map(([folder, count]) => `${folder}/ (${count} files)`);
  const depthOf = (line: string) => line.replace("/ (", "").split("/").length;
  return [...folders, ...plainFiles].sort((a, b) => depthOf(a) - depthOf(b));
}
