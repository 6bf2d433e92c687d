// Reads --sandbox and the flags that adjust it.
import { existsSync, realpathSync } from "node:fs";
import { UsageError } from "../turn/index.ts";
import type { Given } from "./flags.ts";
import { type LookUp, toSwitch } from "./lookup.ts";

// Returns undefined if the sandbox is off.
export function readSandbox(lookUp: LookUp, given: Given) {
  if (!toSwitch(lookUp("sandbox"))) {
    const stray = ["writable", "readable", "sandbox-network"].find((name) => given[name]);
    if (stray) throw new UsageError(`--${stray} only works with the sandbox on. Add --sandbox.`);
    return undefined;
  }
  return {
    hasNetwork: Boolean(given["sandbox-network"]),
    writable: existingPaths(given, "writable"),
    readable: existingPaths(given, "readable"),
    userPath: process.env.PATH ?? "", // The program later removes untrusted folders from PATH.
  };
}

function existingPaths(given: Given, flag: string): string[] {
  return (given[flag] ?? []).map(String).map((path) => {
    if (existsSync(path)) return realpathSync(path);
    throw new UsageError(`--${flag} ${path} does not exist. Create it first.`);
  });
}
