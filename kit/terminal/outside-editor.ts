// Lets the user write a message in their own editor (Ctrl+G).
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SIGNAL_MS = 100;

// Returns the text that the user saved. Throws if the editor fails.
export function editOutside(draft: string): string {
  const editor = process.env.VISUAL || process.env.EDITOR;
  if (!editor) throw new Error("Ctrl+G needs $VISUAL or $EDITOR. Set one in your shell.");
  const folder = fs.mkdtempSync(join(tmpdir(), "tagloop-"));
  const path = join(folder, "message.md");
  // Ctrl+C in the editor also signals us, and Node handles that signal after the editor exits.
  const ignore = () => {};
  process.on("SIGINT", ignore);
  try {
    fs.writeFileSync(path, draft);
    process.stdin.setRawMode(false);
    // The variable may include flags, as in "code --wait". The editor draws on stderr, as we do.
    const { status } = spawnSync("sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: [0, 2, 2] });
    if (status !== 0) throw new Error(`${editor} failed, so your message is unchanged.`);
    return fs.readFileSync(path, "utf8").replaceAll("\r\n", "\n").trimEnd();
  } finally {
    setTimeout(() => process.off("SIGINT", ignore), SIGNAL_MS).unref();
    process.stdin.setRawMode(true);
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
