// npm run site [-- --port N]: serves the website, and updates a page when you save its Markdown.
import { existsSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createServer } from "vitepress";
import { ROOT, writeFiles } from "../../../lab/harness/course.ts";
import { makePages } from "../pages/pages.ts";
import { DOCS, GENERATED } from "../paths.ts";
import { generate } from "./generate.ts";

const { values } = parseArgs({ options: { port: { type: "string", default: "5173" } } });

await generate();
const server = await createServer(DOCS, { port: Number(values.port) });
await server.listen();
server.printUrls();

for (const folder of [ROOT, DOCS, join(DOCS, "zh")]) {
  watch(folder, (_event, name) => {
    if (name?.endsWith(".md")) updatePages();
  });
}

function updatePages(): void {
  try {
    for (const [name, text] of Object.entries(makePages())) {
      const path = join(GENERATED, name);
      const isUnchanged = existsSync(path) && readFileSync(path, "utf8") === text;
      if (!isUnchanged) writeFiles(GENERATED, { [name]: text });
    }
  } catch (error) {
    console.error((error as Error).message); // A half-typed link must not stop the server.
  }
}
