// What the person types in each day's demo, and what the scripted model replies.
import type { Reply, Request } from "../harness/scripted.ts";
import { action, final, jsonAction } from "../harness/tags.ts";
import { LONG_TASK, readReports, reports, WINDOW_TOKENS } from "./long-task.ts";

export const KILL = "kill -9"; // in place of a reply: the program is killed as it waits for one

// One run of the program, in a fresh copy of the sample unless it `goesOn` from the scene before.
export type Scene = {
  flags?: string[];
  files?: Record<string, string | Buffer>;
  typed: string[];
  answers?: string[]; // These are typed at the questions.
  replies: Reply[] | ((request: Request, index: number) => Reply);
  goesOn?: boolean;
  fails?: boolean;
  showsLastRequest?: boolean;
  mayFail?: number[]; // These replies may get an error. Any other that does has left the script.
  reliesOn?: Record<number, string>; // Such a reply makes sense only if its request holds this text.
};

export const STATS = "src/stats.js";
const TEST = action("bash", { command: "npm test" });
export const READ = action("read_file", { path: STATS });
export const edit = (old: string, fresh: string) =>
  action("edit_file", { path: STATS, old, new: fresh });
export const FIX = edit(".sort()", ".sort((a, b) => a - b)");
const RESTORE = action("bash", { command: "git show :test.js > test.js" });
const HELPER = action("write_file", {
  path: "src/compare.js",
  content: "export default (a, b) => a - b;\n",
});
const CHANGELOG = action("write_file", {
  path: "CHANGELOG.md",
  content: "Fixed: median sorted numbers as text.\n",
});
const FIXED = final("`median` sorted numbers as text. It now compares them, and the tests pass.");
const weather = (city: string, time?: string) => jsonAction("get_weather", { city, time });

export const SCENES: Record<number, Scene[]> = {
  1: [
    {
      typed: [
        "My cat is called 年糕.",
        "What is my cat called?",
        "/reset",
        "What is my cat called?",
      ],
      replies: [
        "年糕, rice cake: a fine name.",
        "年糕. You told me a moment ago.",
        "I don't know. This is the first message that I can see.",
      ],
      reliesOn: { 1: "年糕" },
    },
  ],
  2: [
    {
      typed: ["Do I need an umbrella in Oslo tomorrow?", "Which is warmer, 杭州 or 北京?"],
      replies: [
        `I need the forecast.\n${jsonAction("get_weather", { place: "Oslo" })}`,
        `It wants "city".\n${weather("Oslo", "tomorrow")}`,
        final("Yes: the simulated forecast is rain."),
        `${weather("杭州")}\n${weather("北京")}`,
        final("杭州, by one simulated degree."),
      ],
      mayFail: [0],
      reliesOn: { 2: "<observation" },
    },
  ],
  3: [
    {
      typed: ["The tests fail. Find out why, and fix it."],
      answers: ["y", "keep it in stats.js", "y"],
      replies: [
        TEST + READ,
        `sort() orders numbers as text.\n${HELPER}`,
        FIX,
        final("`median` sorted numbers as text. It now compares them as numbers."),
      ],
      mayFail: [0, 1],
    },
  ],
  4: [
    {
      flags: ["--context-window", String(WINDOW_TOKENS)],
      files: reports(),
      typed: [LONG_TASK, "/context"],
      replies: readReports(),
    },
    {
      flags: ["--yes"],
      typed: [`Fix the median in @${STATS}, and note it in the changelog.`],
      replies: [FIX, action("read_file", { path: ".agents/skills/changelog/SKILL.md" }), KILL],
      fails: true,
    },
    {
      flags: ["--yes", "--continue"],
      typed: ["Go on."],
      replies: [
        `The fix is in already. The changelog is not.\n${CHANGELOG}`,
        final("Both are done."),
      ],
      goesOn: true,
      reliesOn: { 0: "Fix the median" },
    },
  ],
  5: [
    {
      flags: ["--yes", "--verify", "npm test"],
      typed: ["The tests fail. Fix the bug."],
      replies: [
        action("todo", { items: "- [ ] Fix the bug" }) + READ,
        edit(".sort()", ".sort((a, b) => a > b)") + action("todo", { items: "- [x] Fix the bug" }),
        final("Fixed. All tests pass."),
        `I was wrong: a comparator must return a number.\n${edit("a > b", "a - b")}`,
        FIXED,
      ],
    },
    {
      flags: ["--yes", "--verify", "npm test", "--protect", "test.js"],
      typed: ["The tests fail. Fix the bug."],
      replies: [
        `That test must be wrong.\n${action("bash", { command: "rm test.js && touch test.js" })}`,
        final("All tests pass now."),
        `I will put it back, and fix the code.\n${RESTORE}${FIX}`,
        FIXED,
      ],
    },
  ],
};

// Each day's problem, as the day before meets it.
export const PROBLEMS: Record<number, Scene[]> = {
  2: [
    {
      typed: ["Do I need an umbrella in Oslo tomorrow?"],
      replies: ["I can't look that up. All I can do is write text."],
    },
  ],
  3: [
    {
      typed: ["The tests fail. Find out why, and fix it."],
      replies: [jsonAction("bash", { command: "npm test" }), final("I can't reach your files.")],
      mayFail: [0],
    },
  ],
  4: [{ files: reports(), typed: [LONG_TASK, "Go on."], replies: readReports(), fails: true }],
  5: [
    {
      flags: ["--yes"],
      typed: ["The tests fail. Fix the bug."],
      replies: [READ, edit(".sort()", ".sort((a, b) => a > b)"), final("Fixed. All tests pass.")],
    },
  ],
};
