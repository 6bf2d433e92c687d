// Reads what the person has asked of the sandbox.
import { existsSync, realpathSync } from "node:fs";
import { UsageError } from "../turn/index.ts";
import type { Given } from "./flags.ts";
import { type LookUp, toSwitch } from "./lookup.ts";

export type SandboxSettings = { hasNetwork: boolean; writable: string[] };

// Gives undefined if there is to be none.
export function readSandbox(lookUp: LookUp, given: Given): SandboxSettings | undefined {
  if (!toSwitch(lookUp("sandbox"))) {
    const stray = ["writable", "sandbox-network"].find((name) => given[name]);
    if (stray) throw new UsageError(`--${stray} confines nothing by itself. Add --sandbox.`);
    return undefined;
  }
  const writable = (given.writable ?? []).map(String).map((path) => {
    if (existsSync(path)) return realpathSync(path);
    throw new UsageError(`--writable ${path} does not exist. Create it first.`);
  });
  return { hasNetwork: Boolean(given["sandbox-network"]), writable };
}
