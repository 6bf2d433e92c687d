// How risky it is to read or write a path.
import { relative } from "node:path";
import type { Risk } from "./permit.ts";

const SECRETS = [
  /(^|\/)\.env(rc|[.*-][^/]*)?$/i,
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)|\.npmrc|\.netrc|\.pypirc|\.git-credentials)$/i,
  /(^|\/)\.(ssh|aws|gnupg)(\/|$)/i,
  /[\w*]\.(pem|key|p12|pfx)$/i,
];
const TEMPLATE = /\.(example|sample|template)$/i;
const DISK = /^\/dev\/(r?disk|[shv]d[a-z]|xvd|nvme|mmcblk|mapper\/)/;
const IN_GIT = /(^|\/)\.git(\/|$)/i;

export function isSecret(path: string): boolean {
  return SECRETS.some((secret) => secret.test(path)) && !TEMPLATE.test(path);
}

// Not startsWith(root): that would take /code/app-secrets to be inside /code/app.
export function isInside(root: string, path: string): boolean {
  return relative(root, path).split("/")[0] !== "..";
}

export function writeRisk(path: string): Risk | undefined {
  if (DISK.test(path)) return { level: "forbidden", why: "it writes to a disk device" };
  if (IN_GIT.test(path)) return { level: "risky", why: "it writes inside .git" };
}

export function pathLevel(root: string, name: string, real: string, use: "read" | "write"): Risk {
  const outside = !isInside(root, real);
  const path = outside ? real : relative(root, real);
  const risk = use === "write" && writeRisk(path);
  if (risk) return risk;
  if (outside) return { level: "risky", why: "it is outside the workspace" };
  if (isSecret(name) || isSecret(path)) return { level: "risky", why: "it may hold secrets" };
  return { level: use === "read" ? "free" : "ordinary" };
}
