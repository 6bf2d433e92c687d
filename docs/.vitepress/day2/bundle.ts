// Bundles the real day 2 for the browser. Only its setup.ts and its model.ts are replaced.
import { join } from "node:path";
import { dayFolder } from "../../../lab/harness/course.ts";
// Vite installs an older esbuild in docs/. The path chooses the one that the course itself uses.
import { build, type Plugin } from "../../../node_modules/esbuild/lib/main.js";
import { SITE } from "../paths.ts";
import { standInFor } from "./node.ts";

const HERE = join(SITE, "day2");

const replacements: Plugin = {
  name: "replacements",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/(setup|model)\.ts$/ }, ({ path, resolveDir }) => {
      return resolveDir === dayFolder(2) ? { path: join(HERE, path) } : undefined;
    });
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "stand-in" }));
    bundler.onLoad({ filter: /./, namespace: "stand-in" }, async ({ path }) => {
      return { contents: await standInFor(path) };
    });
  },
};

export async function bundleDay2(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(HERE, "index.ts")],
    bundle: true,
    format: "esm",
    inject: [join(HERE, "buffer.ts")],
    plugins: [replacements],
    write: false,
    logLevel: "error",
  });
  return outputFiles[0].text;
}
