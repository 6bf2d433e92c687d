// A scratch repository whose changes are tracked, and a picture of its tree to compare.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { trackChanges } from "../../../kit/files/index.ts";
import { scratchFolder } from "../../harness/course.ts";

process.env.GIT_CONFIG_GLOBAL = "/dev/null";
process.env.GIT_CONFIG_NOSYSTEM = "1";
process.setMaxListeners(0); // Each tracker cleans up at exit.

const NOBODY = 65534;
const INIT = "git init -q; git config user.name Test; git config user.email test@example.invalid";

export function repository(t, setup) {
  const home = scratchFolder();
  const remove = () => fs.rmSync(home, { recursive: true, force: true });
  t.after(remove);
  const root = join(home, "work");
  fs.mkdirSync(root);
  // With a socket for its input, bash may take itself for a remote shell, and read ~/.bashrc.
  const run = (command) =>
    spawnSync("bash", ["--norc", "-c", command], { cwd: root, encoding: "utf8" });
  const { status, stderr } = run(`set -e; ${INIT}; ${setup}; rm -f ../ran`);
  if (status !== 0) throw new Error(stderr);
  const changes = trackChanges({ root, home });
  const during = (command) =>
    changes.during(async () => run(command), new AbortController().signal);
  return { root, home, changes, during, run, remove };
}

// This maps every name outside .git to its mode and its text. It follows no link.
export function treeOf(folder, prefix = "", tree = new Map()) {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    if (name === ".git") continue;
    const path = join(folder, name);
    const stats = fs.lstatSync(path);
    const text = stats.isFile() ? fs.readFileSync(path, "utf8") : undefined;
    const link = stats.isSymbolicLink() ? fs.readlinkSync(path) : undefined;
    tree.set(prefix + name, { mode: stats.mode, text, link });
    if (stats.isDirectory()) treeOf(path, `${prefix}${name}/`, tree);
  }
  return tree;
}

// Nothing is closed to root, so root hands the folder to another user, and is that user for a while.
export function asOrdinaryUser(folder, work) {
  if (process.geteuid() !== 0) return work();
  spawnSync("chown", ["-R", String(NOBODY), folder]);
  process.seteuid(NOBODY);
  try {
    return work();
  } finally {
    process.seteuid(0);
    spawnSync("chown", ["-R", "0", folder]);
  }
}
