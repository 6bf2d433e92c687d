// The features in random combinations, with kills and with a user who saves files meanwhile.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { relative } from "node:path";
import { describe, it } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { seeded } from "../harness/random.ts";
import { bundleDays } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";
import { seeds } from "./support/cases.ts";
import { changedOn, pageOf } from "./support/page.ts";
import { KEY, playSession, setUp, VERIFY } from "./support/random-session.ts";
import { treeOf } from "./support/repository.ts";

const programOf = await bundleDays();
const skip = spawnSync("flock", ["-V"]).error ? "flock is not installed" : false;
const IGNORED = /^pkg\/(sync|dist)\//;

function nothingSavedIsLost(trial, { saves, runs }) {
  const said = runs.map(({ stderr }) => stderr).join("\n");
  const copies = [...treeOf(trial.path("../.tagloop/undone"))];
  for (const { file, line } of saves) {
    if (trial.exists(file) && trial.read(file).includes(line)) continue;
    assert(file !== "outside", "A file outside the workspace was rolled back.");
    const [copy] = copies.find(([, { text }]) => text?.includes(line)) ?? [];
    assert(copy, `"${line}" is lost.`);
    const [folder, name] = copy.split("/");
    const isNamed = new RegExp(`Rolled back:.*\\b${name}\\b.*\\n.*${folder}`).test(said);
    // A kill can come in the middle of a rollback. The start has said where the copies go.
    const wasKilled = runs.length > 1 && said.includes(trial.path("../.tagloop/undone"));
    assert(isNamed || wasKilled, `The rollback of "${line}" was not named.`);
  }
}

function verifiedIsTrue(trial, report, code) {
  const passes = spawnSync("sh", ["-c", VERIFY], { cwd: trial.path("pkg") }).status === 0;
  const isTampered = trial.git("status", "--porcelain", "pkg/tests") !== "";
  const hasNoResult = report.verified === null && (isTampered || report.steps === 0);
  if (!hasNoResult) assert.equal(report.verified, passes, "verified is not what the check gives.");
  if (code === 0) assert(passes, "The exit code is 0, and the check fails.");
}

// A file that only the user has saved need not be listed.
function listAgreesWithTree(trial, listed, before, { saves }) {
  const after = treeOf(trial.cwd);
  const differing = [...new Set([...before.keys(), ...after.keys()])].filter((name) => {
    const isFile = (before.get(name) ?? after.get(name)).text !== undefined;
    return isFile && !IGNORED.test(name) && !isDeepStrictEqual(before.get(name), after.get(name));
  });
  const names = listed.map((path) =>
    relative(trial.cwd, trial.path(path.replace(/^(?!\/)/, "pkg/"))),
  );
  for (const name of names)
    assert(differing.includes(name), `${name} is listed, but is as it was.`);
  for (const name of differing) {
    const isSaved = saves.some(({ file }) => file === name);
    assert(isSaved || names.includes(name), `${name} has changed, and is not listed.`);
  }
}

function rolledBackServersAreGone(trial, { runs }) {
  const rolledBack =
    runs[0].stderr.match(/^Attempt \d.* did not pass.*\n.*(starts|Starting)/gm) ?? [];
  for (const name of fs.readdirSync(trial.path("pkg/sync"))) {
    const attempt = Number(/^lock-(\d+)/.exec(name)?.[1]);
    if (!(attempt <= rolledBack.length)) continue;
    const { status } = spawnSync("flock", ["-n", trial.path(`pkg/sync/${name}`), "true"]);
    assert.equal(status, 0, `A server of attempt ${attempt} is still running.`);
  }
}

function keyIsNowhere(trial, page, { runs }) {
  const logs = [...treeOf(trial.path("../.tagloop/sessions")).values()].map(({ text }) => text);
  for (const text of [page, ...logs, ...runs.map(({ screen }) => screen)]) {
    assert(!text.includes(KEY.slice(0, 10)), "The key is in a log, the page or the output.");
  }
}

async function play(trial, seed) {
  setUp(trial);
  const before = treeOf(trial.cwd);
  const session = await playSession(trial, seeded(seed));
  try {
    const { stdout, code } = session.runs.at(-1);
    const report = JSON.parse(stdout);
    const page = await pageOf(trial, "last", ["--cwd", "pkg"]);
    nothingSavedIsLost(trial, session);
    verifiedIsTrue(trial, report, code);
    listAgreesWithTree(trial, changedOn(page.top), before, session);
    if (session.runs.length === 1)
      assert.deepEqual(report.changedFiles.sort(), changedOn(page.top));
    const [, lastEnding] = page.top.match(/.*class="ending[^>]*>([^<]*)/s);
    assert.equal(lastEnding.includes("the check passed"), report.verified === true, lastEnding);
    rolledBackServersAreGone(trial, session);
    keyIsNowhere(trial, page.whole, session);
  } catch (error) {
    assert.fail(`${error.message}\n${session.story.join("\n")}`);
  }
}

describe("a random session loses nothing, and is reported truly", { concurrency: 4, skip }, () => {
  for (const seed of seeds(8)) {
    it(`SEED=${seed}`, () => withTrial(programOf(5), (trial) => play(trial, seed)));
  }
});
