// Rates how risky it is to read or write a path.
import { relative } from "node:path";
import type { Request, Risk } from "./request.ts";

// `named` is the path as the model wrote it, `real` has its symlinks resolved, and `shown` is for
// the user. A "lent" path is outside the workspace but may be read, such as a skill's folder.
export type Place = {
  named: string;
  real: string;
  shown: string;
  where: "inside" | "lent" | "outside";
};

const SECRETS = [
  /(^|\/)\.env(rc|[.*_-][^/]*)?$/i,
  /(?<!^process|^import\.meta)\.env$/i,
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)|\.npmrc|\.netrc|\.pypirc|\.git-credentials)$/i,
  /(^|\/)\.(ssh|aws|gnupg)(\/|$)/i,
  /[\w*\P{ASCII}]\.(pem|key|p12|pfx)$/iu,
];
const TEMPLATE =
  /[._-](example|sample|template|tmpl|dist)$|(^|[/._-])(example|sample|template)\.env$/i;
const DISK = /^\/dev\/(r?disk|[shv]d[a-z]|xvd|nvme|mmcblk|mapper\/)/;
const IN_GIT = /(^|\/)\.git(\/|$)/i;

export function isSecret(path: string): boolean {
  return SECRETS.some((secret) => secret.test(path)) && !TEMPLATE.test(path);
}

// A test with startsWith would take /code/app-secrets to be inside /code/app.
export function isInside(root: string, path: string): boolean {
  return relative(root, path).split("/")[0] !== "..";
}

export function writeRisk(path: string): Risk | undefined {
  if (DISK.test(path)) return { level: "forbidden", why: "it writes to a disk device" };
  if (IN_GIT.test(path)) return { level: "risky", why: "it writes inside .git" };
}

export function ratePath(place: Place, verb: "Read" | "Write"): Request {
  return { ...riskOf(place, verb), verb, subject: place.shown };
}

function riskOf({ named, shown, where }: Place, verb: "Read" | "Write"): Risk {
  if (DISK.test(shown)) return { level: "forbidden", why: "it is a disk device" };
  const risk = verb === "Write" ? writeRisk(shown) : undefined;
  if (risk) return risk;
  const isOutside = where === "outside" || (where === "lent" && verb === "Write");
  if (isOutside) return { level: "risky", why: "it is outside the workspace" };
  if (isSecret(named) || isSecret(shown)) return { level: "risky", why: "it may hold secrets" };
  return { level: verb === "Read" ? "free" : "ordinary" };
}
