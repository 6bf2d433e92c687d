// Changes a file safely: shows the diff, waits for approval, and writes all of it or nothing.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { MASK } from "../clip.ts";
import { pathLevel } from "../guard/paths.ts";
import { locate, type Workspace } from "../workspace.ts";
import { diff } from "./diff.ts";
import { expectFile, expectText } from "./text.ts";

export async function changeFile(
  { root, permit, onChange }: Workspace,
  path: string,
  transform: (before?: Buffer) => Buffer,
  signal: AbortSignal,
): Promise<string> {
  const { real, shown } = locate(root, path);
  const risk = pathLevel(root, path, real, "write");
  const request = { ...risk, verb: "Write", subject: shown } as const;
  // A missed edit quotes the file, so even looking at a risky one needs approval.
  const mustAskFirst =
    risk.level === "forbidden" || (risk.level === "risky" && fs.existsSync(real));
  if (mustAskFirst) await permit({ ...request, verb: "Read" }, signal);

  const before = readIfThere(real);
  if (before) expectText(before);
  const after = transform(before);
  if (before && after.includes(MASK) && !before.includes(MASK)) {
    throw new Error(`${MASK} is not the file's real text. Use edit_file, and leave that part out.`);
  }
  if (before?.equals(after)) return `${shown} already holds that text. Nothing changed.`;
  await permit({ ...request, detail: diff(String(before ?? ""), String(after)) }, signal);
  if (!sameBytes(before, readIfThere(real))) {
    throw new Error(`${shown} changed while the user was being asked. Read it again.`);
  }
  writeAtomically(real, after);
  onChange({ real, shown, before, after });
  return `${before ? "Changed" : "Created"} ${shown}.`;
}

export function readIfThere(path: string): Buffer | undefined {
  if (!fs.existsSync(path)) return undefined;
  expectFile(path);
  return fs.readFileSync(path);
}

export function sameBytes(a?: Buffer, b?: Buffer): boolean {
  return a && b ? a.equals(b) : a === b;
}

// A rename cannot be half done, so neither a crash nor a full disk leaves half a file.
export function writeAtomically(path: string, bytes: Buffer): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (old) fs.accessSync(path, fs.constants.W_OK); // a rename would ignore a read-only mode
  fs.mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.tagloop-${process.pid}-${Date.now()}.tmp`);
  try {
    fs.writeFileSync(temporary, bytes, { flag: "wx", mode: old?.mode });
    if (old && process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
    if (old) fs.chmodSync(temporary, old.mode);
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
