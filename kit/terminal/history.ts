// Saves what the user typed, so that the Up key can recall it after a restart.
import fs from "node:fs";
import { join } from "node:path";

const RECALLED_LINES = 500;

// The newest line comes first, as readline wants it.
export function readHistory(home: string): string[] {
  const path = join(home, "history");
  if (!fs.existsSync(path)) return [];
  const lines = fs.readFileSync(path, "utf8").split("\n").filter(Boolean);
  return lines.slice(-RECALLED_LINES).reverse();
}

export function addToHistory(home: string, line: string): void {
  try {
    fs.mkdirSync(home, { recursive: true, mode: 0o700 });
    fs.appendFileSync(join(home, "history"), `${line}\n`, { mode: 0o600 });
  } catch {
    // The history is not essential. The session log is in the same folder, and reports the error.
  }
}
