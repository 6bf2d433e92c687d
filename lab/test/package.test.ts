import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { SCENES } from "../demo/scenes.ts";
import { bareEnvironment, copySample, listFiles, ROOT, scratchFolder } from "../harness/course.ts";
import { serve } from "../harness/scripted.ts";

const run = promisify(execFile);

test("the packed command holds only what it needs, and fixes the sample without tsx", async (t) => {
  const folder = scratchFolder();
  const endpoint = await serve(SCENES[5][1].replies);
  t.after(() => [endpoint.close(), fs.rmSync(folder, { recursive: true })]);
  const places = ["--pack-destination", folder, "--cache", join(folder, "cache")];
  await run("npm", ["pack", "--offline", ...places], { cwd: ROOT });
  const tarball = fs.readdirSync(folder).find((name) => name.endsWith(".tgz"));
  await run("tar", ["xf", tarball], { cwd: folder });
  const installed = join(folder, "package");
  assert.deepEqual(listFiles(installed), [
    ".env.example",
    "LICENSE",
    "README.md",
    "dist/bundle/index.js",
    "lab/launcher/tagloop.js",
    "package.json",
  ]);

  const { bin, version, dependencies } = JSON.parse(
    fs.readFileSync(join(installed, "package.json"), "utf8"),
  );
  assert.equal(dependencies, undefined);
  const cwd = join(folder, "sample");
  copySample(cwd);
  fs.mkdirSync(join(folder, ".tagloop"));
  fs.writeFileSync(join(folder, ".tagloop/.env"), "OPENAI_MODEL=scripted-model\n");
  const env = { ...bareEnvironment(), HOME: folder, OPENAI_BASE_URL: endpoint.url };
  const tagloop = (...flags) => run(join(installed, bin.tagloop), flags, { cwd, env });

  assert.equal((await tagloop("--version")).stdout, `${version}\n`);
  const { stdout, stderr } = await tagloop(
    "-p",
    "Fix it.",
    "--yes",
    "--json",
    "--verify",
    "node test.js",
    "--protect",
    "test.js",
  );
  assert.equal(JSON.parse(stdout).verified, true);
  assert.doesNotMatch(stderr, /warning|flag/i);
  assert.match(fs.readFileSync(join(cwd, "src/stats.js"), "utf8"), /a - b/);
});
