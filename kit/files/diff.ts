// Compares two versions of a file with git, and counts the added and removed lines.
import fs from "node:fs";
import { join } from "node:path";
import { git } from "./git.ts";
import { makePrivateFolder } from "./scratch.ts";

export type Diff = { text: string; added: number; removed: number };

const OPTIONS = ["--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "-U2"];
// These stop the user's git settings from converting line endings or running a filter.
const AS_THEY_ARE = ["-c", "core.autocrlf=false", "-c", "core.attributesFile=/dev/null"];
const DIFFERENT = 1; // This is git's exit code for two files that differ.

export function diff(before: Buffer, after: Buffer): Diff {
  const hasBothSides = before.length > 0 && after.length > 0;
  const hunks = hasBothSides ? hunksFromGit(before, after) : undefined;
  const lines = hunks ?? [...marked("-", before), ...marked("+", after)];
  const count = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  return { text: lines.join("\n"), added: count("+"), removed: count("-") };
}

// Returns undefined if git or the temporary folder fails. Every line is then shown as replaced.
function hunksFromGit(before: Buffer, after: Buffer): string[] | undefined {
  let folder: string | undefined;
  try {
    folder = makePrivateFolder();
    fs.writeFileSync(join(folder, "a"), before);
    fs.writeFileSync(join(folder, "b"), after);
    const { status, stdout } = git(folder, [...AS_THEY_ARE, "diff", ...OPTIONS, "a", "b"]);
    if (status === 0) return [];
    if (status !== DIFFERENT) return undefined;
    return linesOf(stdout.subarray(stdout.indexOf("\n@@") + 1));
  } catch {
    return undefined;
  } finally {
    if (folder) fs.rmSync(folder, { recursive: true });
  }
}

function marked(sign: string, bytes: Buffer): string[] {
  return linesOf(bytes).map((line) => sign + line);
}

function linesOf(bytes: Buffer): string[] {
  return bytes.length === 0 ? [] : bytes.toString().replace(/\n$/, "").split("\n");
}
