// The steps in which each lesson builds its one-file version. The lessons print them, and a test
// uses them to prove that each file is the one before it plus that day's idea.

// `parts` names the paragraphs of the file that this step adds or changes.
// `edits` are this step's changes to a paragraph that an earlier step of the same day has shown.
// Each maps a piece of the finished text to what stood there before. With "", the line is new.
// To try the step, the learner runs the `check` whose name contains that text, or else a `line`.
export type Step = {
  parts: string[];
  edits?: Record<string, string>;
  check?: string;
  line?: string;
};

// biome-ignore format: each step stays together.
export const STEPS: Record<number, Step[]> = {
  1: [
    { parts: ["Message", "post"], line: 'console.log(await post([{ role: "user", content: "Hello" }]));' },
    { parts: ["ask"], line: 'console.log(await ask("Be brief.", [{ role: "user", content: "Hello" }]));' },
    { parts: ["history", "respond"], line: 'await respond("I am Mei."); await respond("Who am I?");' },
    { parts: ["import", "flags", "input", "readLine", "main", "await"], check: "" },
  ],
  2: [
    { parts: ["Args", "tools", "tools.get_time", "tools.get_weather", "systemPrompt"], line: "console.log(systemPrompt());" },
    { parts: ["ACTION", "readArgs", "runActions"], line: `console.log(await runActions('<action tool="get_weather">{"city":"Oslo"}</action>'));` },
    { parts: ["flags", "FINAL", "showAnswer", "giveUp", "respond"], check: "observation" },
  ],
  3: [
    { parts: ["import", "CHILD", "readArgs", "tools.read_file"], check: "reads a file" },
    { parts: ["tools.write_file", "tools.edit_file"], check: "exact match" },
    { parts: ["runShell", "tools.bash"], check: "sample's bug" },
    { parts: ["flags", "askPermission", "askIfOutside", "main"], edits: { "await askIfOutside(": "", "if (!flags.yes)": "" }, check: "asks before it acts" },
  ],
  4: [
    { parts: ["import", "SESSIONS", "newLogFile", "startNewSession", "remember", "respond", "main"], check: "logs every step" },
    { parts: ["flags", "resume"], edits: { "if (flags.continue)": "" }, check: "with --continue" },
    { parts: ["Entry", "addToHistory", "KEPT_MESSAGES", "compactIfNearlyFull"], edits: { "await compactIfNearlyFull": "", '"context-window": {': "", "message: Entry": "message: Message", "addToHistory(message)": "history.push(message)", "addToHistory(JSON": "history.push(JSON" }, check: "long task" },
    { parts: ["describeProject", "systemPrompt"], check: "index of skills" },
  ],
  5: [
    { parts: ["flags", "MAX_REJECTIONS", "gate", "respond"], check: "evidence" },
    { parts: ["protectedBefore", "fingerprint"], edits: { "protect: {": "", "protectedBefore = fingerprint()": "", "!== protectedBefore": "" }, check: "protected file" },
    { parts: ["openTodos", "tools.todo"], edits: { "  openTodos = [];": "", "openTodos.length": "" }, check: "open todos" },
  ],
};

// Each day's file removes this many lines of the day before. If a fix is made in one file and not
// copied to the later ones, the number changes.
export const REMOVED_LINES: Record<number, number> = { 1: 0, 2: 3, 3: 1, 4: 5, 5: 1 };
