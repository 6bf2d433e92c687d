// Each idea is plain code in its day, and really runs: break it, and a core check fails. Take out the
// kit's call beside it, and the core checks of that day still pass.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { chooseSplit } from "../../day4/split.ts";
import { CHECKS } from "../checks/index.ts";
import { DAYS } from "../harness/course.ts";
import { alteredDay } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";

const WATCH = "const stream = wire.watchStream(response, reply, endpoint, onPiece);";

// biome-ignore format: each change has a line of its own.
const IDEAS = {
  "reading the stream": {
    day: 1,
    broken: ["model.ts", 'line.startsWith("data:")', 'line.startsWith("text:")'],
    fails: "prints the streamed answer",
    withoutKit: [
      ["model.ts", WATCH, ""],
      ["model.ts", "stream.body", "response.body"],
      ["model.ts", "stream.check(JSON.parse(data))", "JSON.parse(data)"],
    ],
  },
  "finding actions": {
    day: 2,
    broken: ["tags.ts", "const ACTION = /<action", "const ACTION = /<x"],
    fails: "runs an action and sends back its observation",
    withoutKit: [["agent.ts", "reply = protocol.tidy(reply, tools);", ""]],
  },
  "the one-match rule": {
    day: 3,
    broken: ["files.ts", "before.includes(old, start + 1)", "false"],
    fails: "edits the one exact match",
    withoutKit: [["files.ts", "edit = files.tidyEdit(edit, before, args.all);", ""]],
  },
  "logging an action before it runs": {
    day: 4,
    broken: ["actions.ts", 'remember({ type: "action", tool: action.tool, args });', ""],
    fails: "logs an action before it runs",
    withoutKit: [["actions.ts", "protocol.inSafeOrder(run, actions, tools)", "run"]],
  },
  "counting tokens": {
    day: 4,
    broken: ["window.ts", "return bytes / BYTES_PER_TOKEN;", "return messages.length;"],
    fails: "summarises before the endpoint refuses",
    withoutKit: [
      ["window.ts", "window.withCounting(ask)", "ask"],
      ["window.ts", "window.withOverflowRecovery(askWithView)", "askWithView"],
      ["window.ts", "NEARLY_FULL * window.size()", "NEARLY_FULL * settings.contextWindow"],
      ["window.ts", "KEPT_SHARE * window.size()", "KEPT_SHARE * settings.contextWindow"],
    ],
  },
  "choosing the split": {
    day: 4,
    broken: ["split.ts", "if (size > room && kept > 0) break;", ""],
    fails: "keeps a long task inside the window",
    withoutKit: [
      ["window.ts", "window.inPieces(askForSummary, transcript, split.older, signal)", "askForSummary(transcript, () => {})"],
    ],
  },
  "what stays": {
    day: 4,
    broken: ["split.ts", " || i >= blocks.length - kept", ""],
    fails: "summarises before the endpoint refuses",
    withoutKit: [["split.ts", "else stays.push(...memory.quotesIn(block));", ""]],
  },
  "rules and skills in the prompt": {
    day: 4,
    broken: ["prompt.ts", "of project.skills)", "of [])"],
    fails: "puts rules and an index of skills in the prompt",
    withoutKit: [["actions.ts", "project.rulesFor(action, view, tools)", "[]"]],
  },
  "comparing protected files": {
    day: 5,
    broken: ["protect.ts", "before.files[path] !== now.files[path]", "false"],
    fails: "rejects an answer while a protected file differs",
    withoutKit: [
      ["protect.ts", "before = protection.withoutLeftovers(before, view);", ""],
      ["protect.ts", "protection.describe(differing)", "differing"],
    ],
  },
};

const coreChecksOf = (day) => CHECKS[day].filter(({ needs }) => needs);

describe("the ideas", { concurrency: 4 }, () => {
  for (const [idea, { day, broken, fails }] of Object.entries(IDEAS)) {
    it(`day ${day} fails a core check when ${idea} is broken`, async () => {
      const { run } = coreChecksOf(day).find(({ name }) => name === fails);
      await assert.rejects(withTrial(await alteredDay(day, broken), run), /Expected/);
    });
  }

  // A day's calls are all taken out at once, so that none can stand in for another.
  for (const day of DAYS) {
    const ideas = Object.entries(IDEAS).filter(([, idea]) => idea.day === day);
    const names = ideas.map(([name]) => name).join("; ");
    it(`day ${day} passes its core checks without the kit's calls beside: ${names}`, async () => {
      const program = await alteredDay(day, ...ideas.flatMap(([, idea]) => idea.withoutKit));
      for (const { run } of coreChecksOf(day)) await withTrial(program, run);
    });
  }

  it("choosing the split measures each event a fixed number of times", () => {
    const step = [{ type: "reply" }, { type: "observation" }];
    const view = [{ type: "task", text: "" }, ...Array(5000).fill(step).flat()];
    let measured = 0;
    const sizeOf = (events) => {
      measured += events.length;
      return events.length;
    };
    assert.equal(chooseSplit(view, 4001, sizeOf).kept, 2000);
    assert(measured <= view.length);
  });
});
