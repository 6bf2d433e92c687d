// Checks every link and image in the built website. VitePress's own check ignores anchors.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listFiles } from "../../../lab/harness/course.ts";

const ORIGIN = "https://site.invalid"; // This is only used to resolve relative addresses.
const ADDRESS = /<(?:a|img)\b[^>]*? (?:href|src)="([^"]*)"/g;
const ID = /<\w[^>]*? id="([^"]*)"/g;

// Returns one line for each dead link.
export function findDeadLinks(folder: string, base: string): string[] {
  const files = listFiles(folder);
  const pages = files.filter((file) => file.endsWith(".html"));
  const findAll = (pattern: RegExp, page: string) =>
    [...readFileSync(join(folder, page), "utf8").matchAll(pattern)].map((match) => match[1]);
  const anchors = new Map(pages.map((page) => [page, findAll(ID, page)]));

  function isAlive(url: URL): boolean {
    if (url.origin !== ORIGIN) return true; // The build does not contact other hosts.
    if (!url.pathname.startsWith(base)) return false;
    const file = decodeURIComponent(url.pathname.replace(/\/$/, "/index.html").slice(base.length));
    if (!url.hash) return files.includes(file);
    return anchors.get(file)?.includes(decodeURIComponent(url.hash.slice(1))) ?? false;
  }

  return pages.flatMap((page) =>
    findAll(ADDRESS, page)
      .filter((address) => !isAlive(new URL(address, ORIGIN + base + page)))
      .map((address) => `${page} links to ${address}`),
  );
}
