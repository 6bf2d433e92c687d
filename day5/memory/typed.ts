// Keeps what the person typed, so that the Up key finds it after a restart.
import fs from "node:fs";
import { join } from "node:path";

export type Typed = { lines: string[]; save: (line: string) => void };

const KEPT_LINES = 500;

export function loadTyped(home: string): Typed {
  const path = join(home, "history");
  const lines = fs.existsSync(path) ? fs.readFileSync(path, "utf8").split("\n") : [];
  function save(line: string): void {
    try {
      fs.mkdirSync(home, { recursive: true, mode: 0o700 });
      fs.appendFileSync(path, `${line}\n`, { mode: 0o600 });
    } catch {} // the log is in the same folder, and will say what is wrong with it
  }
  return { lines: lines.filter(Boolean).slice(-KEPT_LINES).reverse(), save };
}
