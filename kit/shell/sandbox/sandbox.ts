// Runs commands under bubblewrap, so that the kernel keeps limits which no list of words could.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { folderUntilExit, isGlob, statOf, takeFingerprints } from "../../files/index.ts";
import type { Settings } from "../../settings/index.ts";
import { UsageError } from "../../turn/index.ts";
import { openSockets, secretsInHome } from "./hidden.ts";
import { isInAny, mountArguments } from "./mounts.ts";
import { splitPath } from "./path.ts";
import { findParts } from "./repository.ts";

const CONFINED = ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent"];
const MAX_PROTECTED_MOUNTS = 500;
const NOT_LINUX =
  "bubblewrap runs only on Linux. Run tagloop in a Linux container or virtual machine.";
const MISSING = "bubblewrap is not installed. Install it: sudo apt install bubblewrap";
const NO_NAMESPACES = `It needs user namespaces. On Ubuntu 24.04 or newer, give bwrap an AppArmor \
profile with userns, or set kernel.apparmor_restrict_unprivileged_userns=0. A container must allow them.`;

// Gives undefined if none was asked for, and throws if it cannot start.
export function openSandbox(settings: Settings) {
  if (!settings.sandbox) return undefined;
  if (process.platform !== "linux") throw cannotStart(NOT_LINUX);
  const { root, home, file } = settings;
  const { hasNetwork, writable } = settings.sandbox;

  const isTrusted = (path: string) => isAbsolute(path) && !isInAny([root, ...writable], path);
  const { ownPath, innerPath, programs } = splitPath(isTrusted);

  const repository = findParts(root);
  const readOnly = [...repository.readOnly, ...protectedPaths(settings)];
  const gitSettings = join(homedir(), ".config/git");
  const scratch = folderUntilExit()();
  const [temporary, emptyFile] = [join(scratch, "tmp"), join(scratch, "empty")];
  fs.mkdirSync(temporary);
  fs.writeFileSync(emptyFile, "");

  // The mounts are worked out for each command, since sockets and secrets come and go.
  function prefix(): string[] {
    const mounts = mountArguments({
      visible: [...repository.visible, gitSettings, "/etc/resolv.conf", ...programs].filter(
        isTrusted,
      ),
      writable: [root, ...writable, ...repository.writable],
      hidden: [
        ...secretsInHome(),
        ...openSockets(),
        home,
        statOf(file)?.isFile() ? file : "",
        scratch,
      ],
      readOnly,
      temporary,
      emptyFile,
    });
    const network = hasNetwork ? ["--share-net"] : [];
    const variables = ["--setenv", "PATH", innerPath, "--setenv", "TMPDIR", "/tmp"];
    return ["bwrap", ...CONFINED, ...network, ...mounts, ...variables, "--chdir", root];
  }

  function afterCommand(): void {
    const { mustNotAppear } = repository;
    if (mustNotAppear) fs.rmSync(mustNotAppear, { recursive: true, force: true });
  }

  const [program, ...args] = prefix();
  const { error, status, stderr } = spawnSync(program, [...args, "true"], { encoding: "utf8" });
  if (error) throw cannotStart(error.message.includes("ENOENT") ? MISSING : error.message);
  if (status !== 0) throw cannotStart(`${stderr.trim()}\n${NO_NAMESPACES}`);

  const places = ["the workspace", ...writable].join(", ");
  const limits = `It runs in a sandbox, with ${hasNetwork ? "the" : "no"} network. It can write only in \
${places} and a /tmp that only commands can see. A background process ends with its command.`;
  return { prefix, afterCommand, limits, unconfined: ["env", `PATH=${ownPath}`] };
}

function protectedPaths({ root, protect }: Settings): string[] {
  const paths = protect.flatMap((pattern) => {
    const path = resolve(root, pattern);
    const isOnePath = fs.existsSync(path) || !isGlob(pattern);
    return isOnePath ? [path] : [...takeFingerprints(root, [pattern]).keys()];
  });
  if (paths.length <= MAX_PROTECTED_MOUNTS) return paths;
  throw cannotStart(`--protect matches over ${MAX_PROTECTED_MOUNTS} paths. Name their folders.`);
}

function cannotStart(why: string): UsageError {
  return new UsageError(`--sandbox cannot start, so nothing ran. ${why}`);
}
