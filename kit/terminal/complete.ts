// Lists the completions for Tab: a command at the start of the line, or an @path anywhere in it.
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";

// This is readline's format. Each candidate replaces the whole of `typed`.
export type Completions = [candidates: string[], typed: string];

const COMMAND = /^\/\S*$/;
const AT_PATH = /(?<![\w@])@(?<quote>")?(?<path>(?<=")[^"]*|[^\s"]*)$/;

export function complete(line: string, commandNames: string[], root: string): Completions {
  if (COMMAND.test(line)) return [commandNames.filter((name) => name.startsWith(line)), line];
  const match = AT_PATH.exec(line);
  if (!match?.groups) return [[], line];
  const { quote = "", path } = match.groups;
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const start = path.slice(folder.length);
  const wanted = (name: string) =>
    name.startsWith(start) && (start !== "" || !name.startsWith("."));
  const candidates = namesIn(resolve(root, folder.replace(/^~/, homedir))).filter(wanted);
  return [candidates.map((name) => spell(folder + name, quote !== "")), match[0]];
}

// A path with a space needs quotes, which stay open after a folder.
function spell(path: string, isQuoted: boolean): string {
  if (!isQuoted && !path.includes(" ")) return `@${path}`;
  return path.endsWith("/") ? `@"${path}` : `@"${path}"`;
}

function namesIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name));
  } catch {
    return []; // There is no such folder, so there is nothing to offer.
  }
}
