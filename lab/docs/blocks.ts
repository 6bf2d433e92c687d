// The kinds of generated block. Each takes the words that follow its name in the marker.
import { join, relative } from "node:path";
import { FLAGS, TASK } from "../../kit/settings/flags.ts";
import { PROVIDERS } from "../../kit/settings/providers.ts";
import { CHECKS, EXTRA_CHECKS } from "../checks/index.ts";
import { compareDays } from "../drift/compare.ts";
import { DAYS, listFiles, oneFileOf, ROOT } from "../harness/course.ts";
import { bundleDays } from "../harness/stage.ts";
import { type Run, withTrial } from "../harness/trial.ts";
import { BREAKS, type Break, runBreak, WITHOUT_KIT } from "./breaks.ts";
import { CHECKS_IN_CHINESE } from "./checks-zh.ts";
import { DATA } from "./data-blocks.ts";
import { EXTRA_DATA } from "./extra-blocks.ts";
import { code, fence, table } from "./markdown.ts";
import { declaration, piece, readSource } from "./source.ts";
import { stepBlock, tryBlock } from "./step-blocks.ts";
import { briefly, transcript } from "./transcript.ts";

// biome-ignore format: the table has one row a line.
const IDEAS = [
  { en: ["Talk", "Call an LLM over HTTP, and keep the conversation history"], zh: ["对话", "通过 HTTP 调用大语言模型，并保存对话历史"] },
  { en: ["Act", "The agent loop (ReAct): the model asks for tools, and your program runs them"], zh: ["行动", "智能体循环（ReAct）：模型请求调用工具，程序负责执行"] },
  { en: ["Work", "Tools for files and the shell, with permission checks"], zh: ["干活", "读写文件和运行命令的工具，以及权限检查"] },
  { en: ["Remember", "Save conversations, and summarise them when they get too long for the model"], zh: ["记忆", "保存会话；对话太长时，把旧的内容压缩成摘要"] },
  { en: ["Finish", "Verification: run the tests before accepting the model's answer"], zh: ["收尾", "验证：先运行测试，再接受模型的回答"] },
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

  // This is one run of a demo, without the lines that do not matter to the story.
  brief: async (run, ...args) => fence("text", briefly(await transcript(...args), Number(run))),

  step: stepBlock,
  try: tryBlock,
  data: (name) => (DATA[name] ?? EXTRA_DATA[name])(),
  file: (path) => fence(`text title="${path}"`, readSource(path)),

  // The README shows the loop of the one-file version.
  loop: () => fence("ts", declaration("lab/from-scratch/day2.ts", "respond")),

  kit(language) {
    const total = linesIn("kit").toLocaleString("en");
    if (language === "zh")
      return `表中的行数不包括五天共用的[辅助库](kit.md) \`kit/\`，它有 ${total} 行。`;
    return `These counts do not include the shared helper library, [\`kit/\`](docs/kit.md), which has ${total} lines.`;
  },

  days(language) {
    const isChinese = language === "zh";
    const rows = DAYS.map((day) => {
      const [name, idea] = IDEAS[day - 1][isChinese ? "zh" : "en"];
      const link = `[${day}. ${name}](${isChinese ? "" : "docs/"}day${day}.md)`;
      const oneFile = relative(ROOT, oneFileOf(day));
      const lines = readSource(oneFile).split("\n").length;
      return [
        link,
        idea,
        `[${lines}](${isChinese ? "../../" : ""}${oneFile})`,
        linesIn(`day${day}`),
      ];
    });
    const head = isChinese
      ? ["课程", "内容", "单文件版行数", "文件夹版行数"]
      : ["Lesson", "What you add", "Lines in one file", "Lines in the folder"];
    return table(head, rows);
  },

  checks(day, language) {
    const items = (EXTRA_CHECKS[day] ?? CHECKS[Number(day)]).flatMap(({ name, needs }, i) => {
      if (!needs) return [];
      if (language !== "zh") return `${i + 1}. **It ${withTagsAsCode(name)}.** ${needs}`;
      if (!CHECKS_IN_CHINESE[name])
        throw new Error(`Translate "${name}" in lab/docs/checks-zh.ts.`);
      const [title, demands] = CHECKS_IN_CHINESE[name];
      return `${i + 1}. **${title}**（${withTagsAsCode(name)}）。${demands}`;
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

// Markdown would take a bare <final> for HTML, and hide it.
function withTagsAsCode(text: string): string {
  return text.replace(/<\w+>/g, code);
}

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
