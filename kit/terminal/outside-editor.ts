// Lets the person write a message in their own editor.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SIGNAL_MS = 100;

// Gives the text as it was saved. If the editor fails, this throws.
export function editOutside(draft: string): string {
  const editor = process.env.VISUAL || process.env.EDITOR;
  if (!editor) throw new Error("Ctrl+G needs $VISUAL or $EDITOR. Set one in your shell.");
  const folder = fs.mkdtempSync(join(tmpdir(), "tagloop-"));
  const path = join(folder, "message.md");
  // Ctrl+C reaches us as well as the editor, and we hear of it only once the editor has gone.
  const ignore = () => {};
  process.on("SIGINT", ignore);
  try {
    fs.writeFileSync(path, draft);
    process.stdin.setRawMode(false);
    // The variable may hold flags, as in "code --wait". The editor draws where we do, on stderr.
    const { status } = spawnSync("sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: [0, 2, 2] });
    if (status !== 0) throw new Error(`${editor} failed, so the message is as it was.`);
    return fs.readFileSync(path, "utf8").replaceAll("\r\n", "\n").trimEnd();
  } finally {
    setTimeout(() => process.off("SIGINT", ignore), SIGNAL_MS).unref();
    process.stdin.setRawMode(true);
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
