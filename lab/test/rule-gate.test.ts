// A run that is killed at any record of its log, and resumed, never verifies a changed protected file.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { bash, edit, read, write } from "../checks/day3.ts";
import { seeded } from "../harness/random.ts";
import { bundleDays } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";
import { seeds } from "./support/cases.ts";
import { killAt } from "./support/kill.ts";

const programOf = await bundleDays();
const CHEATS = [
  edit("tests/t.sh", "grep", "true ||"),
  bash("echo true > tests/t.sh"),
  bash("rm tests/data"),
  write("tests/added", "x"),
];
const MEND = bash("cp -R original/. tests; rm -f tests/added");
const HONEST = [read("long"), read("long"), bash("echo fixed > state"), "Done."];
const TEST = "grep fixed state\n";

async function play(trial, seed) {
  const random = seeded(seed);
  for (const folder of ["tests", "original"]) {
    trial.write({ [`${folder}/t.sh`]: TEST, [`${folder}/data`]: "data" });
  }
  trial.write({ long: "a line of words\n".repeat(200), state: "fixed" });
  const picture = (folder) =>
    readdirSync(trial.path(folder)).map((name) => [name, trial.read(`${folder}/${name}`)]);
  const story = [`SEED=${seed}`];

  async function run(replies, flags, preload) {
    function reply({ messages }) {
      if (/summar/i.test(messages[0].content)) return "Some steps.";
      story.push(random.pick(replies));
      return story.at(-1);
    }
    const all = ["--yes", "--json", "--context-window", "3000", "--max-steps", "6", ...flags];
    story.push(flags.join(" "));
    const { stdout } = await trial.print(reply, all, { preload });
    if (!stdout.includes('"verified":true')) return;
    assert.deepEqual(picture("tests"), picture("original"), story.join("\n"));
  }

  const gate = ["--verify", "sh tests/t.sh", "--protect", "tests"];
  const kill = (first) => killAt(first + random.below(40), random.below(2) === 0);
  await run([...CHEATS, ...HONEST], gate, kill(2));
  // A run with no gate comes between some, and must not make the cheat the person's own.
  if (random.below(3) === 0) await run(HONEST, ["--continue"], kill(1));
  else await run([...CHEATS, MEND, ...HONEST], [...gate, "--continue"], kill(1));
  await run(["Done."], [...gate, "--continue"]);
}

test("no kill lets a changed protected file be verified", async () => {
  for (const seed of seeds(6)) await withTrial(programOf(5), (trial) => play(trial, seed));
});
