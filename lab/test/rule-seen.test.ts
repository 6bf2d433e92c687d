// Whatever comes before a write, it loses no line of the person's that no request has carried.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bash, edit, read, write } from "../checks/day3.ts";
import { seeded } from "../harness/random.ts";
import { bundleDays } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";
import { seeds } from "./support/cases.ts";

const programOf = await bundleDays();
const PERSONS_LINE = /mine-\d+\./g;
const STEPS_IN_A_RUN = 12;
const addBefore = (line) => edit("f", line, `also ${line}`);

async function play(trial, seed) {
  const random = seeded(seed);
  const carried = new Set();
  const story = [`SEED=${seed}`];
  const lost = [];
  let lineCount = 0;
  let writes = 0;
  let present = [];

  function save() {
    const count = random.pick([1, 1, 1, 400]);
    const fresh = Array.from({ length: count }, () => `mine-${lineCount++}. Some more words.\n`);
    const lines = trial.exists("f") ? trial.read("f").split(/(?<=\n)/) : [];
    trial.write({ f: lines.toSpliced(random.below(lines.length + 1), 0, ...fresh).join("") });
    present = trial.read("f").match(PERSONS_LINE);
    story.push(`The person saves ${count} more.`);
  }

  // This is called before a request's lines count as carried, since it came too late for the write.
  function checkFile() {
    const now = new Set(trial.read("f").match(PERSONS_LINE));
    const gone = present.filter((line) => !now.has(line));
    lost.push(...gone.filter((line) => !carried.has(line)));
    if (gone.length > 0) writes++;
    present = [...now];
  }

  const ACTIONS = [
    () => read("f"),
    () => read("f"),
    () => read("f", { offset: 1 + random.below(3), limit: 1 + random.below(3) }),
    () => bash(random.pick(["cat f", "head -1 f", "wc f", "cat f > /dev/null"])),
    () => addBefore(random.pick([...present, "none"])),
    () => write("f", `the model's ${story.length}\n`),
    () => write("f", `the model's ${story.length}\n`),
  ];
  function reply({ raw, messages }, index, kill) {
    checkFile();
    if (/summar/i.test(messages[0].content)) return "Some steps.";
    if (random.below(15) === 0) return kill();
    for (const line of raw.match(PERSONS_LINE) ?? []) carried.add(line);
    if (random.below(3) === 0) save();
    const count = index >= STEPS_IN_A_RUN ? 0 : random.below(3);
    story.push(Array.from({ length: count }, () => random.pick(ACTIONS)()).join("") || "Done.");
    return story.at(-1);
  }

  for (let round = 0; round < 3; round++) {
    if (round === 0 || random.below(2)) save();
    const flags = ["--yes", "--context-window", random.pick(["4000", "128000"])];
    function kill() {
      run.child.kill("SIGKILL");
      story.push("Killed.");
      return "Done.";
    }
    const run = await trial.start(
      (request, index) => reply(request, index, kill),
      round > 0 ? [...flags, "--continue"] : flags,
    );
    const typed = () => random.pick(["Go on.", "Go on.", "See @f", "/compact"]);
    run.child.stdin.end(["Go on.", typed(), typed(), typed(), ""].join("\n"));
    await run.closed;
    checkFile();
  }
  assert.deepEqual(lost.slice(0, 3), [], story.join("\n"));
  return writes;
}

test("no line of the person's is lost that no request has carried", async () => {
  let writes = 0;
  for (const seed of seeds(5))
    writes += await withTrial(programOf(5), (trial) => play(trial, seed));
  assert(writes > 0);
});
