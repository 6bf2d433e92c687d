// npm run site:build: writes the website to docs/.vitepress/dist, and fails if a link is dead.
import { build } from "vitepress";
import { findDeadLinks } from "../pages/dead-links.ts";
import { BASE, DIST, DOCS } from "../paths.ts";
import { generate } from "./generate.ts";

await generate();
await build(DOCS);

const deadLinks = findDeadLinks(DIST, BASE);
if (deadLinks.length > 0) {
  console.error(`The website has dead links:\n${deadLinks.join("\n")}`);
  process.exitCode = 1;
} else {
  console.log(`The website is in docs/.vitepress/dist. Serve that folder at the path ${BASE}`);
}
