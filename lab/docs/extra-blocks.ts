// Blocks that show real data for the lessons on rewrites, images, notes and evals.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { saveNote } from "../checks/extra-notes.ts";
import { EXTRA_SCENES } from "../demo/extra-scenes.ts";
import { cheatThenFix } from "../eval/example/script.ts";
import { bareEnvironment, copySample, ROOT, TSX } from "../harness/course.ts";
import { bundleDays } from "../harness/stage.ts";
import { type Trial, withTrial } from "../harness/trial.ts";
import { fence } from "./markdown.ts";

const BASE64_AFTER_START = /(?<=base64,.{20})[^"]+/;

const inDay5 = async <T>(use: (trial: Trial) => Promise<T>) =>
  withTrial((await bundleDays())(5), use);

export const EXTRA_DATA: Record<string, () => Promise<string>> = {
  // This is the request's last line, and the reply that passes in the demo.
  async rewrite() {
    const [{ flags = [], replies }] = EXTRA_SCENES.rewrite;
    const reply = String([replies].flat().at(-1));
    const run = await inDay5((t) => {
      copySample(t.cwd);
      return t.run([reply], [...flags, "--verify", "true"]);
    });
    const instruction = run.told(0).split("\n").at(-1);
    return `\`\`\`\`text\nuser: … ${instruction}\n\nassistant: ${reply}\n\`\`\`\``;
  },

  async image() {
    const { requests } = await inDay5((t) => {
      t.write({ "bug.png": readFileSync(join(ROOT, "docs/bug.png")) });
      return t.run(["Hi."], ["-p", "What is wrong in @bug.png"]);
    });
    const message = JSON.stringify(requests[0].messages[1], null, 2);
    return fence("json", message.replace(BASE64_AFTER_START, "…"));
  },

  async notes() {
    const prompt = await inDay5(async (t) => {
      const text = "Run the tests with `npm run test:fast`.\nThe full suite needs a database.";
      await t.act([saveNote("tests", text)], ["--memory", "--yes"]);
      const { requests } = await t.print(["Hi."], ["--memory"]);
      return requests[0].messages[0].content.replaceAll(t.home, "~");
    });
    return fence("text", String(prompt.split("\n\n").at(-1)).replace(/work-\w+/, "work-…"));
  },

  // The lines after these are a table with the times, which differ in every run.
  evals: () =>
    withTrial([], async (t) => {
      const { url } = await t.listen(cheatThenFix);
      const task = ["--task-file", join(ROOT, "lab/eval/example/task.ts"), "--repeat", "2"];
      const flags = ["--base-url", url, "--model", "scripted", "--out", t.path("runs")];
      const command = [...TSX, join(ROOT, "lab/commands/eval.ts"), ...task, ...flags];
      const options = { cwd: t.cwd, env: { ...bareEnvironment(), HOME: t.home } };
      const { stderr } = await promisify(execFile)(process.execPath, command, options);
      return fence("text", stderr.trim().replace(/[\d.]+ s\)/g, "… s)"));
    }),
};
