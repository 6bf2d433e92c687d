// Converts lists of paths into bubblewrap's mount arguments. For nested paths, the deepest wins.
import fs from "node:fs";
import { dirname } from "node:path";
import { isInside } from "../../guard/index.ts";

// `visible` paths are mounted read-only, even if they are inside a hidden folder or /tmp.
type Layout = {
  visible: string[];
  writable: string[];
  readOnly: string[];
  hidden: string[];
  readable: string[]; // The user has asked for these, so they are shown even if they are `hidden`.
  temporary: string; // This folder takes the place of /tmp.
  standInFor: (path: string) => string; // This returns an empty file to show for a hidden one.
};
type Kind = "visible" | "writable" | "hidden" | "temporary";

// Other programs keep their sockets and their secrets in these.
const SHARED_FOLDERS = ["/run", "/var/tmp"];

export function planMounts(layout: Layout) {
  const mounts = new Map<string, Kind>([["/", "visible"]]);
  function kindAt(path: string): Kind {
    return mounts.get(path) ?? kindAt(dirname(path));
  }
  const isOfHost = (path: string) => ["visible", "writable"].includes(kindAt(path));

  mounts.set("/tmp", "temporary");
  for (const path of realPaths(SHARED_FOLDERS)) mounts.set(path, "hidden");
  for (const path of realPaths(layout.writable)) mounts.set(path, "writable");
  for (const path of realPaths(layout.readable)) {
    if (kindAt(path) !== "writable") mounts.set(path, "visible");
  }
  // These paths can be nested in each other, so we handle parents before their children.
  const hidden = realPaths(layout.hidden);
  for (const path of realPaths([...hidden, ...layout.visible])) {
    if (mounts.has(path)) continue;
    if (hidden.includes(path) && isOfHost(path)) mounts.set(path, "hidden");
    if (!hidden.includes(path) && !isOfHost(path)) mounts.set(path, "visible");
  }
  // We remount only writable paths. Otherwise a symlink to a hidden secret would make it visible.
  for (const path of realPaths(layout.readOnly)) {
    if (kindAt(path) === "writable") mounts.set(path, "visible");
  }

  // A command could rename a mount's parent folder and create another in its place. A mount point
  // cannot be renamed, so we mount the parents too.
  for (const path of mounts.keys()) {
    const parent = dirname(path);
    if (mounts.has(parent)) continue;
    if (kindAt(parent) === "writable") mounts.set(parent, "writable");
    if (kindAt(parent) === "temporary") mounts.set(parent, "hidden");
  }
  const isHidden = (path: string) => realPaths([path]).some((real) => !isOfHost(real));
  return { args: toArguments(mounts, layout), isHidden };
}

function toArguments(mounts: Map<string, Kind>, { temporary, standInFor }: Layout): string[] {
  const args: string[] = [];
  const atTheEnd: string[] = []; // A hidden folder turns read-only after the mounts inside it.
  const parentsFirst = [...mounts].sort(([a], [b]) => a.length - b.length);
  for (const [path, kind] of parentsFirst) {
    if (kind === "visible") args.push("--ro-bind", path, path);
    else if (kind === "writable") args.push("--bind", path, path);
    else if (kind === "temporary") args.push("--bind", temporary, path);
    else if (!fs.statSync(path).isDirectory()) args.push("--ro-bind", standInFor(path), path);
    else {
      args.push("--tmpfs", path);
      atTheEnd.push("--remount-ro", path);
    }
    if (path === "/") args.push("--dev", "/dev", "--proc", "/proc");
  }
  return [...args, ...atTheEnd];
}

// Resolves symlinks, drops the paths that do not exist, and sorts parents before their children.
function realPaths(paths: string[]): string[] {
  const real = paths.filter((path) => fs.existsSync(path)).map((path) => fs.realpathSync(path));
  return real.sort((a, b) => a.length - b.length);
}

export function isInAny(folders: string[], path: string): boolean {
  const [real = path] = realPaths([path]);
  return folders.some((folder) => isInside(folder, real) || isInside(folder, path));
}
