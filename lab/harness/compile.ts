// Compiles the lab's own programs ahead of time. Through tsx, each would take a second to start.
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { ROOT } from "./course.ts";
import { createStage } from "./stage.ts";

// Every file that asks where it is lies two folders down, and only wants to find the course.
const TWO_FOLDERS_DOWN = pathToFileURL(join(ROOT, "lab/test/index.ts"));

// Gives a JavaScript file for each TypeScript one. Run it with --enable-source-maps.
export async function compile(files: string[]): Promise<string[]> {
  const stage = createStage();
  await build({
    entryPoints: files,
    outdir: stage,
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "node",
    sourcemap: true,
    sourcesContent: false,
    define: { "import.meta.url": JSON.stringify(TWO_FOLDERS_DOWN) },
    logLevel: "error",
  });
  return files.map((file) => join(stage, `${basename(file, ".ts")}.js`));
}
