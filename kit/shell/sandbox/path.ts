// Makes one PATH for the programs that we run outside the sandbox, and another for those inside.
import fs from "node:fs";
import { join } from "node:path";

// `ownPath` is the person's, as it was. `programs` are folders that must stay in sight.
export function splitPath(isTrusted: (folder: string) => boolean) {
  const ownPath = process.env.PATH ?? "";
  const folders = ownPath.split(":");
  const trusted = folders.filter(isTrusted);
  // We run bash and git outside. With node_modules/.bin on our PATH, a command could put its own
  // in their place.
  process.env.PATH = trusted.join(":");

  // A version manager may keep Node in a hidden folder, behind a link, with npm in the lib beside it.
  const realOf = (folder: string) =>
    isTrusted(folder) && fs.existsSync(folder) ? fs.realpathSync(folder) : folder;
  const inner = new Set(folders.flatMap((folder) => [folder, realOf(folder)]));
  const programs = trusted.map(realOf).flatMap((folder) => [folder, join(folder, "../lib")]);
  return { ownPath, innerPath: [...inner].join(":"), programs };
}
