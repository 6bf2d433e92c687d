// Makes one JavaScript file of a day and the kit, which starts several times faster than through tsx.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { ROOT } from "../harness/course.ts";

// Importing one of Node's modules loads all that it could need. Asking for it loads only itself.
const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^(node:.*|fs|os|path|url|child_process)$/ }, ({ path, kind }) => {
      return { path, namespace: kind === "require-call" ? "required" : "imported" };
    });
    bundler.onLoad({ filter: /./, namespace: "required" }, ({ path }) => {
      return { contents: `module.exports = process.getBuiltinModule("${path}");` };
    });
    bundler.onLoad({ filter: /./, namespace: "imported" }, ({ path }) => {
      return { contents: exportEachName(path) };
    });
  },
};

// Given `module.exports`, esbuild would copy the whole module at each start, once for every import.
// The PURE mark lets it drop the names that nothing imports.
function exportEachName(builtin: string): string {
  const names = Object.keys(process.getBuiltinModule(builtin) ?? {});
  return [
    `const builtin = process.getBuiltinModule("${builtin}");`,
    "export default builtin;",
    ...names.map(
      (name) => `export const ${name} = /* @__PURE__ */ Reflect.get(builtin, "${name}");`,
    ),
  ].join("\n");
}

// The kit looks for the package's own files two folders up, so `out` must lie one folder down.
export async function bundle(folder: string, out: string): Promise<string> {
  const outfile = join(out, "bundle/index.js");
  const licence = readFileSync(join(ROOT, "node_modules/dotenv/LICENSE"), "utf8");
  await build({
    entryPoints: [join(folder, "index.ts")],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    plugins: [lazyBuiltins],
    banner: { js: readFileSync(join(ROOT, "lab/launcher/quick-start.js"), "utf8") },
    footer: { js: `/* This file includes dotenv, under this licence:\n\n${licence}*/` },
    logLevel: "error",
  });
  return outfile;
}
