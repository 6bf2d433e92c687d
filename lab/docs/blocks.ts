// The kinds of generated block. Each takes the words that follow its name in the marker.
import { join } from "node:path";
import { FLAGS, TASK } from "../../kit/settings/flags.ts";
import { PROVIDERS } from "../../kit/settings/providers.ts";
import { CHECKS, EXTRA_CHECKS } from "../checks/index.ts";
import { compareDays, totals } from "../drift/compare.ts";
import { DAYS, listFiles, ROOT } from "../harness/course.ts";
import { bundleDays } from "../harness/stage.ts";
import { type Run, withTrial } from "../harness/trial.ts";
import { BREAKS, type Break, runBreak, WITHOUT_KIT } from "./breaks.ts";
import { CHECKS_IN_CHINESE } from "./checks-zh.ts";
import { declaration, piece, readSource } from "./source.ts";
import { transcript } from "./transcript.ts";

// biome-ignore format: the table has one row a line.
const IDEAS = [
  { en: ["Talk", "A model remembers nothing, so each request carries the whole conversation"], zh: ["对话", "模型什么都不记得，所以每次请求都要带上整段对话"] },
  { en: ["Act", "An agent is a loop: ask, parse, run, append the result"], zh: ["行动", "智能体就是一个循环：提问、解析、执行、追加结果"] },
  { en: ["Work", "Files, a shell and the web, behind permissions"], zh: ["干活", "文件、shell 和网页，都要先过权限这一关"] },
  { en: ["Remember", "The log is complete, and the model sees a bounded view of it"], zh: ["记忆", "日志是完整的，模型只看到其中有限的视图"] },
  { en: ["Finish", "An answer is a claim, and a gate checks it"], zh: ["收尾", "模型说做完了不算数，关卡查过才算"] },
];

export const BLOCKS: Record<string, (...args: string[]) => string | Promise<string>> = {
  code(path, ...names) {
    const parts =
      names.length > 0 ? names.map((name) => declaration(path, name)) : [readSource(path)];
    return fence(
      `ts title="${path}"`,
      parts.join(parts.every((part) => !part.includes("\n")) ? "\n" : "\n\n"),
    );
  },

  piece: (path, from, to) => fence(`ts title="${path}"`, piece(path, from, to)),

  diff(day, name) {
    const file = compareDays(Number(day) - 1, Number(day)).find((file) => file.name === name);
    if (!file) throw new Error(`Day ${day} does not change ${name}.`);
    const lines = file.lines.map((line) => line.replace(/^@@.*/, "@@").trimEnd());
    return fence(`diff title="day${day}/${name}"`, lines.join("\n"));
  },

  demo: async (...args) => fence("text", await transcript(...args)),

  kit(language) {
    const total = linesIn("kit").toLocaleString("en");
    if (language === "zh")
      return `五天的代码共用一个 ${total} 行的[工具包](../kit.md)，上表的行数不包括它。`;
    return `All five days call one shared [kit](docs/kit.md) of ${total} lines, which those counts leave out.`;
  },

  days(language) {
    const isChinese = language === "zh";
    const rows = DAYS.map((day) => {
      const [name, idea] = IDEAS[day - 1][isChinese ? "zh" : "en"];
      const link = `[${day}. ${name}](${isChinese ? "" : "docs/"}day${day}.md)`;
      const { added, removed } = totals(compareDays(day - 1, day));
      return [link, idea, `+${added} −${removed}`, linesIn(`day${day}`)];
    });
    const head = isChinese
      ? ["课程", "核心想法", "差异", "总行数"]
      : ["Lesson", "The idea", "Diff", "Lines in all"];
    return table(head, rows);
  },

  checks(day, language) {
    const items = (EXTRA_CHECKS[day] ?? CHECKS[Number(day)]).flatMap(({ name, needs }, i) => {
      if (!needs) return [];
      if (language !== "zh") return `${i + 1}. **It ${name}.** ${needs}`;
      if (!CHECKS_IN_CHINESE[name])
        throw new Error(`Translate "${name}" in lab/docs/checks-zh.ts.`);
      const [title, demands] = CHECKS_IN_CHINESE[name];
      return `${i + 1}. **${title}**（${name.replace("<", "&lt;")}）。${demands}`;
    });
    return items.join("\n");
  },

  break: (day) => experiment(Number(day), BREAKS[Number(day)]),

  without: (day) => experiment(Number(day), WITHOUT_KIT[Number(day)]),

  async prompt(day) {
    const { requests } = await runDay(Number(day), "Hi.");
    const { content } = requests[0].messages[0];
    return fence("text", content.replace(/^(Workspace|System|Date): .*/gm, "$1: …"));
  },

  async commands() {
    const { stderr } = await runDay(5, "/help");
    return fence("text", stderr.slice(stderr.indexOf("\n/") + 1).trim());
  },

  records(...types) {
    const lines = readSource("lab/test/fixtures/session-v1.jsonl").split("\n");
    const firsts = types.map((type) => lines.find((line) => JSON.parse(line).type === type));
    if (firsts.includes(undefined)) throw new Error(`The sample log lacks one of ${types}.`);
    return fence("json", firsts.join("\n"));
  },

  settings() {
    const rows = FLAGS.map(({ name, value = "", variable, fallback, help }) => {
      const spelling = name === TASK ? `"${TASK}"` : `--${name} ${value}`.trim();
      return [code(spelling), code(variable), code(fallback), help];
    });
    return table(["Flag", "Variable", "Default", "Meaning"], rows);
  },

  providers() {
    const rows = PROVIDERS.map(({ name, url, keyVariable, api }) =>
      [name, url, keyVariable, api].map(code),
    );
    return table(["`--provider`", "Base URL", "Key variable", "`--api`"], rows);
  },
};

async function experiment(day: number, row: Break): Promise<string> {
  return [
    fence("sh", `rm -rf broken; cp -r day${day} broken`),
    fence("diff", `--- broken/${row.file}\n-${row.line}`),
    fence("text", `$ npm run check -- ${day} broken ${row.word}\n${await runBreak(day, row)}`),
  ].join("\n\n");
}

function linesIn(folder: string): number {
  const texts = listFiles(join(ROOT, folder)).map((name) => readSource(join(folder, name)));
  return texts.join("\n").split("\n").length;
}

async function runDay(day: number, line: string): Promise<Run> {
  const programOf = await bundleDays();
  return withTrial(programOf(day), (trial) => trial.chat(["Hi."], [line]));
}

function fence(language: string, text: string): string {
  const ticks = text.includes("```") ? "````" : "```";
  return `${ticks}${language}\n${text}\n${ticks}`;
}

function code(text = ""): string {
  return text && `\`${text}\``;
}

function table(head: string[], rows: unknown[][]): string {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
