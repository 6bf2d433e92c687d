// Warns the user at start-up about hidden paths that could silently change a command's result.
import fs from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative } from "node:path";
import { statOf } from "../../files/index.ts";
import { secretsInHome } from "./hidden.ts";

// We do not warn about these variables, because they describe the login session or our own run.
const OF_THE_SESSION = /^(HOME|OLDPWD|PWD|INIT_CWD|TMP|TMPDIR|TEMP|PATH|XDG_.*|TAGLOOP_.*|npm_.*)$/;
const NO_SETTINGS = /history$|\.tagloop$/;
const CURE = "To let commands read a hidden path, add --readable PATH.";

export function warningsAbout(isHidden: (path: string) => boolean, userPath: string): string[] {
  const warnings: string[] = [];
  const secrets = secretsInHome().filter((path) => isHidden(path) && !NO_SETTINGS.test(path));
  if (secrets.length > 0) {
    const names = secrets.map((path) => `~/${relative(homedir(), path)}`).join(", ");
    const effect = "Settings in them, such as a private registry or ignore-scripts, do not apply.";
    warnings.push(`The sandbox hides ${names}. ${effect} ${CURE}`);
  }

  const needed = [...foldersInVariables(), ...targetsOfLinks(userPath, isHidden)];
  for (const [user, path] of needed.filter(([, path]) => isHidden(path))) {
    warnings.push(`The sandbox hides ${path}, which ${user} points to. ${CURE}`);
  }
  return warnings;
}

// Returns [variable, folder] pairs, such as ["PYTHONPATH", "/tmp/lib"].
function foldersInVariables(): string[][] {
  return Object.entries(process.env).flatMap(([name, value = ""]) => {
    const paths = OF_THE_SESSION.test(name) ? [] : value.split(":").filter(isAbsolute);
    return paths.filter((path) => statOf(path)?.isDirectory()).map((path) => [name, path]);
  });
}

// If venv/bin/python is a link to a hidden file, bash silently runs the next python on PATH. Only
// folders inside a hidden place are read, because reading all of /usr/bin would slow the start.
function targetsOfLinks(userPath: string, isHidden: (path: string) => boolean): string[][] {
  const folders = userPath.split(":").filter((folder) => {
    return statOf(folder)?.isDirectory() && isHidden(join(folder, "../.."));
  });
  const paths = folders.flatMap((folder) =>
    fs.readdirSync(folder).map((name) => join(folder, name)),
  );
  return paths.filter((path) => statOf(path)).map((path) => [path, fs.realpathSync(path)]);
}
