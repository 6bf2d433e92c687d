// Runs commands under bubblewrap (--sandbox), so that the kernel limits their files and network.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { folderUntilExit, isGlob, statOf, takeFingerprints } from "../../files/index.ts";
import type { Settings } from "../../settings/index.ts";
import { type Listener, UsageError } from "../../turn/index.ts";
import { openSockets, secretsInHome } from "./hidden.ts";
import { planMounts } from "./mounts.ts";
import { isTrusted, pathInside } from "./path.ts";
import { findParts } from "./repository.ts";
import { warningsAbout } from "./warnings.ts";

const CONFINED = ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent"];
const MAX_PROTECTED_MOUNTS = 500;
const NOT_LINUX =
  "bubblewrap runs only on Linux. Run tagloop in a Linux container or virtual machine.";
const MISSING = "bubblewrap is not installed. Install it: sudo apt install bubblewrap";
const NO_NAMESPACES = `It needs user namespaces, so a container must allow those. On Ubuntu 24.04 or \
newer, give bwrap its AppArmor profile:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`;
// A hidden file looks empty. An empty file is invalid XML or JSON, so those get an empty document.
const EMPTY_TEXTS = { empty: "", "settings.xml": "<settings/>\n", ".json": "{}\n" };

// Returns undefined without --sandbox. Throws if the sandbox cannot start.
export function openSandbox(settings: Settings, show: Listener) {
  if (!settings.sandbox) return undefined;
  if (process.platform !== "linux") throw cannotStart(NOT_LINUX);
  const { root, home, file } = settings;
  const { hasNetwork, writable, readable, userPath } = settings.sandbox;
  const { innerPath, programs } = pathInside(settings);

  const repository = findParts(root);
  const readOnly = [...repository.readOnly, ...protectedPaths(settings)];
  const gitSettings = join(homedir(), ".config/git");
  const scratch = folderUntilExit()();
  const temporary = join(scratch, "tmp");
  fs.mkdirSync(temporary);
  for (const [name, text] of Object.entries(EMPTY_TEXTS))
    fs.writeFileSync(join(scratch, name), text);

  function standInFor(path: string): string {
    const name = Object.keys(EMPTY_TEXTS).find((ending) => basename(path).endsWith(ending));
    return join(scratch, name ?? "empty");
  }

  // The mounts are worked out for each command, since sockets and secrets come and go.
  function mounts() {
    const needed = [...repository.visible, gitSettings, "/etc/resolv.conf", ...programs];
    const ours = [home, statOf(file)?.isFile() ? file : "", scratch];
    return planMounts({
      visible: needed.filter((path) => isTrusted(path, settings)),
      writable: [root, ...writable, ...repository.writable],
      hidden: [...secretsInHome(), ...openSockets(), ...ours],
      readable,
      readOnly,
      temporary,
      standInFor,
    });
  }

  function prefix(): string[] {
    const network = hasNetwork ? ["--share-net"] : [];
    const variables = ["--setenv", "PATH", innerPath, "--setenv", "TMPDIR", "/tmp"];
    return ["bwrap", ...CONFINED, ...network, ...mounts().args, ...variables, "--chdir", root];
  }

  function afterCommand(): void {
    const { mustNotAppear } = repository;
    if (mustNotAppear) fs.rmSync(mustNotAppear, { recursive: true, force: true });
  }

  const [program, ...args] = prefix();
  const { error, status, stderr } = spawnSync(program, [...args, "true"], { encoding: "utf8" });
  if ((error as NodeJS.ErrnoException)?.code === "ENOENT") throw cannotStart(MISSING);
  if (error) throw cannotStart(error.message);
  if (status !== 0) throw cannotStart(`${stderr.trim()}\n${NO_NAMESPACES}`);
  for (const text of warningsAbout(mounts().isHidden, userPath)) show({ type: "notice", text });

  const places = ["the workspace", ...writable].join(", ");
  const limits = `It runs in a sandbox, with ${hasNetwork ? "the" : "no"} network. It can write only in \
${places} and a /tmp that only commands can see. A background process ends with its command.`;
  return { prefix, afterCommand, limits, unconfined: ["env", `PATH=${userPath}`] };
}

function protectedPaths({ root, protect }: Settings): string[] {
  const paths = protect.flatMap((pattern) => {
    const path = resolve(root, pattern);
    const isOnePath = fs.existsSync(path) || !isGlob(pattern);
    return isOnePath ? [path] : [...takeFingerprints(root, [pattern]).keys()];
  });
  if (paths.length <= MAX_PROTECTED_MOUNTS) return paths;
  throw cannotStart(
    `--protect matches over ${MAX_PROTECTED_MOUNTS} paths. Protect their folders instead.`,
  );
}

function cannotStart(why: string): UsageError {
  return new UsageError(`--sandbox cannot start, so nothing ran. ${why}`);
}
