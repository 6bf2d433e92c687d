// Turns lists of paths into bubblewrap's mounts. Of two that hold a path, the deeper one decides.
import fs from "node:fs";
import { dirname } from "node:path";
import { isInside } from "../../guard/index.ts";

// `visible` paths are shown, read-only, though they lie in a folder that is replaced or hidden.
export type Layout = {
  visible: string[];
  writable: string[];
  readOnly: string[];
  hidden: string[];
  readable: string[]; // The user has asked for these, so they are shown even if they are `hidden`.
  temporary: string; // This folder takes the place of /tmp.
  standInFor: (path: string) => string; // This gives the file that takes a hidden file's place.
};
type Mount = { path: string; kind: "visible" | "writable" | "hidden" | "temporary" };

// Other programs keep their sockets and their secrets in these.
const SHARED_FOLDERS = ["/run", "/var/tmp"];

export function planMounts(layout: Layout) {
  const mounts = new Map<string, Mount["kind"]>([["/", "visible"]]);
  function kindAt(path: string): Mount["kind"] {
    return mounts.get(path) ?? kindAt(dirname(path));
  }
  const isOfHost = (path: string) => ["visible", "writable"].includes(kindAt(path));

  mounts.set("/tmp", "temporary");
  for (const path of realPaths(SHARED_FOLDERS)) mounts.set(path, "hidden");
  for (const path of realPaths(layout.writable)) mounts.set(path, "writable");
  for (const path of realPaths(layout.readable)) {
    if (kindAt(path) !== "writable") mounts.set(path, "visible");
  }
  // Each of these may lie inside one of the others, so they are taken from the top down.
  const hidden = realPaths(layout.hidden);
  for (const path of realPaths([...hidden, ...layout.visible])) {
    if (mounts.has(path)) continue;
    if (hidden.includes(path) && isOfHost(path)) mounts.set(path, "hidden");
    if (!hidden.includes(path) && !isOfHost(path)) mounts.set(path, "visible");
  }
  // Only what could be written is mounted, so a link to a secret cannot bring that into sight.
  for (const path of realPaths(layout.readOnly)) {
    if (kindAt(path) === "writable") mounts.set(path, "visible");
  }

  // A folder above a mount could be renamed, and another put in its place. A mount cannot.
  for (const path of mounts.keys()) {
    const parent = dirname(path);
    if (mounts.has(parent)) continue;
    if (kindAt(parent) === "writable") mounts.set(parent, "writable");
    if (kindAt(parent) === "temporary") mounts.set(parent, "hidden");
  }
  const inOrder = [...mounts].sort(([a], [b]) => a.length - b.length);
  const list = inOrder.map(([path, kind]) => ({ path, kind }));
  const isHidden = (path: string) => realPaths([path]).some((real) => !isOfHost(real));
  return { args: toArguments(list, layout), isHidden };
}

function toArguments(mounts: Mount[], { temporary, standInFor }: Layout): string[] {
  const args: string[] = [];
  const atTheEnd: string[] = []; // An empty folder stays writable until all below it is mounted.
  for (const { path, kind } of mounts) {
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

// Leaves out the paths that lead nowhere. The shallow ones come first.
function realPaths(paths: string[]): string[] {
  const real = paths.filter((path) => fs.existsSync(path)).map((path) => fs.realpathSync(path));
  return real.sort((a, b) => a.length - b.length);
}

export function isInAny(folders: string[], path: string): boolean {
  const [real = path] = realPaths([path]);
  return folders.some((folder) => isInside(folder, real) || isInside(folder, path));
}
