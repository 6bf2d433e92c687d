// The lab's own commands, run as a learner runs them.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bareEnvironment, ROOT, scratchFolder, TSX, writeFiles } from "../harness/course.ts";
import { serve } from "../harness/scripted.ts";
import { copyFolder, createStage } from "../harness/stage.ts";
import { action, final, jsonAction } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

// A copy of the course, which has no .env.
const clone = createStage();
for (const folder of ["lab", "day1", "day2", "day3", "day4"])
  copyFolder(join(ROOT, folder), join(clone, folder));

function run(command, args, input = "", env = {}) {
  const options = { cwd: clone, env: { ...bareEnvironment(), HOME: clone, ...env } };
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [...TSX, `lab/commands/${command}.ts`, ...args],
      options,
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    );
    child.stdin.end(input);
  });
}

test("dev plays the demo with no settings, but never for a task of one's own", async () => {
  const demo = await run("dev", ["day1/index.ts"]);
  assert.equal(demo.code, 0);
  assert.match(demo.output, /^\[demo\] .*scripted/);
  for (const own of [
    await run("dev", ["day1/index.ts", "-p", "Hi"]),
    await run("dev", ["day1/index.ts"], "Hi\n"),
  ]) {
    assert.equal(own.code, 2);
    assert.match(own.output, /^No model is set/);
  }
});

test("dev waits for a question that is slow to come down the pipe", () => {
  const dev = [process.execPath, ...TSX, "lab/commands/dev.ts", "day1/index.ts"];
  // The writer waits until dev has started to read, and then a little longer.
  const signal = `process.stdin.on("newListener", () => process.getBuiltinModule("fs").writeFileSync("reading", ""))`;
  dev.splice(1, 0, "--import", `data:text/javascript,${signal}`);
  const line = '(until test -e reading; do sleep 0.05; done; sleep 0.3; echo Hi) | "$@"';
  const env = { ...bareEnvironment(), HOME: clone };
  assert.equal(spawnSync("sh", ["-c", line, "-", ...dev], { cwd: clone, env }).status, 2);
});

test("play shows each request, and sends what is typed", async () => {
  const { code, output } = await run(
    "play",
    [],
    `${jsonAction("get_weather", { city: "Oslo" })}\n.\n${final("Yes.")}\n.\n`,
  );
  assert.match(
    output,
    /\[system\].*umbrella.*<observation tool="get_weather">\nOslo.*sees:\nYes\.\n$/s,
  );
  assert.equal(code, 0);
});

test("play holds a conversation, runs commands, and passes the learner's flags on", async () => {
  const typed = ["Hello.", ".", "/reset", "Second task.", "Hello again.", ".", ""].join("\n");
  const { code, output } = await run(
    "play",
    ["1", "First task.", "--wire", "--max-tokens", "7"],
    typed,
  );
  assert.match(
    output,
    /First task.*sees:\nHello\..*new conversation.*Second task.*sees:\nHello again/s,
  );
  assert.match(output, /data: /);
  assert.equal(code, 0);
  const unknown = await run("play", ["1", "--colour"]);
  assert.deepEqual([unknown.code, /--colour/.test(unknown.output)], [2, true]);
});

test("a flag that the kit does not know is explained, with the shape of its row", async () => {
  const source = 'import { readSettings } from "../kit/settings/index.ts";';
  writeFiles(clone, { "own/index.ts": `${source} await readSettings(["system"]);` });
  const { code, output } = await run("dev", ["own/index.ts"]);
  assert.deepEqual([code, output.split("\n").length], [2, 2]);
  assert.match(output, /\{ name: "system", value:/);
});

test("demo says so when an agent leaves the script", async () => {
  copyFolder(join(ROOT, "day2"), join(clone, "dry"));
  const tools = readFileSync(join(clone, "dry/tools.ts"), "utf8");
  writeFiles(clone, { "dry/tools.ts": tools.replace("[getTime, getWeather]", "[getTime]") });
  const { code, output } = await run("demo", ["2", "dry"]);
  assert.match(output, /did not go as the script expects.*get_weather failed: No such tool/);
  assert.equal(code, 1);
});

test("check fails an agent that a model could not use, and says that the check is new", async () => {
  copyFolder(join(ROOT, "lab/from-scratch"), join(clone, "mute"));
  const source = readFileSync(join(clone, "mute/index.ts"), "utf8")
    .replace(/\$\{usages.join\("\\n"\)\}/, "<action> get_time timezone")
    .replace("!process.stdin.isTTY", "true");
  writeFiles(clone, { "mute/index.ts": source });
  for (const [word, complaint] of [
    ["tells the model", /to name read_file.*check is new.*to name todo/s],
    ["asks before", /waited for an answer.*check is new/s],
  ]) {
    const { code, output } = await run("check", ["5", "mute", word]);
    assert.match(output, complaint);
    assert.equal(code, 1);
  }
});

test("diff starts with the loop", async () => {
  assert.match(
    (await run("diff", ["1", "2"])).output,
    /^agent\.ts .*in all.*\n\+ {2}for \(let step/s,
  );
});

test("check says what was expected, and where the lesson covers it", async () => {
  const body = 'JSON.stringify({ messages: [{ role: "system", content: "Be brief." }] })';
  const post = `await fetch(process.env.OPENAI_BASE_URL, { method: "POST", body: ${body} });`;
  writeFiles(clone, { "bare/index.ts": post });
  const { code, output } = await run("check", ["2", "bare", "teaches"]);
  assert.match(output, /not yet.*Expected "<action".*It needs.*step 1 in docs\/day2\.md/s);
  assert.equal(code, 1);
});

test("the test command fails when it would run nothing", async () => {
  assert.equal((await run("test", ["no-such-test"])).code, 2);
});

test("demo, play, diff and check take a folder anywhere, with the kit or without", async (t) => {
  const away = scratchFolder();
  t.after(() => rmSync(away, { recursive: true }));
  copyFolder(join(ROOT, "day1"), join(away, "mine"));
  const [mine, plain] = [join(away, "mine"), join(ROOT, "lab/from-scratch")];
  const [demo, play, diff, check] = await Promise.all([
    run("demo", ["3", plain]),
    run("play", ["2", plain, "Say hello."], "Hello.\n.\n"),
    run("diff", ["1", "2", mine]),
    run("check", ["1", mine, "remembers"]),
  ]);
  assert.deepEqual([demo.code, play.code, diff.code, check.code], [0, 0, 0, 0]);
  assert.match(demo.output, /tests pass/);
  assert.match(play.output, /Say hello.*sees:\nHello/s);
  assert.match(diff.output, /mine\/agent\.ts/);
});

test("dev, demo, play, diff and check take a one-file agent, and dev gives it the settings", async (t) => {
  const file = "lab/from-scratch/day1.ts";
  const endpoint = await serve(["Hello."]);
  t.after(endpoint.close);
  const settings = `OPENAI_BASE_URL=${endpoint.url}/\nOPENAI_MODEL=mine\nOPENAI_API_KEY=k`;
  writeFiles(clone, { "home/.env": settings });
  const [dev, demo, play, diff, check, noModel] = await Promise.all([
    run("dev", [file, "-p", "Hi"], "", { TAGLOOP_HOME: join(clone, "home") }),
    run("demo", ["1", file]),
    run("play", ["1", file, "Say hello."], "Hello.\n.\n"),
    run("diff", ["2", file]),
    run("check", ["1", file, "remembers"]),
    run("dev", [file, "-p", "Hi"]),
  ]);
  const codes = [dev, demo, play, diff, check, noModel].map(({ code }) => code);
  assert.deepEqual(codes, [0, 0, 0, 0, 0, 2]);
  const [{ path, body, headers }] = endpoint.requests;
  assert.deepEqual(
    [path, body.model, headers.authorization],
    ["/v1/chat/completions", "mine", "Bearer k"],
  );
  assert.match(diff.output, /=== lab\/from-scratch\/day2\.ts -> lab\/from-scratch\/day1\.ts/);
});

test("play refuses a mistyped agent, and warns of a folder that was copied into itself", async () => {
  const mistyped = await run("play", ["2", "my-agnet"]);
  assert.deepEqual([mistyped.code, /no agent at .*my-agnet/.test(mistyped.output)], [2, true]);
  for (const copy of ["twice", "twice/day2"]) copyFolder(join(ROOT, "day2"), join(clone, copy));
  const { output } = await run("play", ["2", "twice"], `${final("Yes.")}\n.\n`);
  assert.match(output, /twice contains a folder day2/);
  assert.doesNotMatch(output, /\[model\]/);
});

test("in a terminal, play lets you answer day 3's question as the user", async () => {
  await withTrial([...TSX, join(clone, "lab/commands/play.ts")], async (trial) => {
    const play = await trial.start([], ["3"], { preload: "process.stdin.isTTY = true;" });
    play.type(`${action("bash", { command: "echo $((6*7))" })}\n.\n`);
    await play.until(/Allow\?.*Now you are the user/s);
    assert.doesNotMatch(play.stdout, /\n42/);
    play.type("y\n");
    await play.until(/<observation tool="bash">\n42/);
    play.child.stdin.end();
    await play.closed;
  });
});
