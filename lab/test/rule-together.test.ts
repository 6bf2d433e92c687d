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
import { KEY, PICTURE, playSession, setUp, VERIFY } from "./support/random-session.ts";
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

function textsIn(trial, folder) {
  return [...treeOf(trial.path(`../.tagloop/${folder}`)).values()].flatMap(
    ({ text }) => text ?? [],
  );
}

// Each note says which attempt saved it.
function notesAreOfKeptAttempts(trial, { runs }) {
  const rollbacks = runs[0].stderr.match(/^Rolled back: /gm)?.length ?? 0;
  const texts = textsIn(trial, "notes-v1");
  for (const text of texts) {
    const attempt = Number(/^Attempt (\d+)/.exec(text)?.[1]);
    assert(!(attempt <= rollbacks), `A rolled-back attempt saved "${text}".`);
  }
  const told = runs.flatMap(({ stderr }) => stderr.match(/^Saved the note/gm) ?? []);
  assert(texts.length >= told.length, "A saved note is missing.");
}

function imagesAreWholeAndStoredOnce(trial, page, { runs }) {
  const base64 = PICTURE.toString("base64");
  for (const text of [page, ...runs.flatMap(({ requests }) => requests.map(({ raw }) => raw))]) {
    for (const [, data] of text.matchAll(/;base64,([^"]*)/g)) assert.equal(data, base64);
  }
  for (const { stdout } of runs)
    assert(!stdout.includes("No images."), "A refused image ended a turn.");
  assert(textsIn(trial, "sessions/images-v1").length <= 1, "The image is stored twice.");
  assert(!textsIn(trial, "sessions").join().includes(base64), "The image is in a log.");
}

function rewriteStaysOnlyIfItPassed(trial, report, { flags, runs }) {
  const text = trial.read("pkg/f.js");
  assert.match(text, /^\/\/ Above.\nconst f = .*;\n\/\/ Below.\n$/);
  if (!flags.includes("--rewrite") || runs.length > 1) return;
  const isKept = !text.includes("start");
  if (isKept)
    assert.match(String(report.answer), /Rewrote f in f.js/, "A failed rewrite has stayed.");
}

function keyIsNowhere(trial, page, { runs }) {
  const logs = textsIn(trial, "sessions");
  for (const text of [
    page,
    ...logs,
    ...textsIn(trial, "notes-v1"),
    ...runs.map(({ screen }) => screen),
  ]) {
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
    notesAreOfKeptAttempts(trial, session);
    imagesAreWholeAndStoredOnce(trial, page.whole, session);
    rewriteStaysOnlyIfItPassed(trial, report, session);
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
