// Refreshing the docs plays every demo and runs every "break it" experiment, so those are tested.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { CHECKS } from "../checks/index.ts";
import { BLOCKS } from "../docs/blocks.ts";
import { findStale, GENERATED, pages, readPage, refresh } from "../docs/refresh.ts";
import { stampFor, TRANSLATIONS } from "../docs/translations.ts";
import { compareDays } from "../drift/compare.ts";
import { STEPS } from "../drift/steps.ts";
import { DAYS, EXTRAS, ROOT } from "../harness/course.ts";
import { readReply, toolOf } from "./support/replies.ts";

const prose = (name) => readPage(name).replace(GENERATED, "");
const onlyTranslated = (block, kind) => (kind === "checks" ? block : "");
const headings = (name) => [...readPage(name).matchAll(/^#+ (.*)/gm)].map(([, title]) => title);
const anchor = (title) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
// A Chinese page keeps the English anchors, with lines such as <a id="the-idea"></a>.
const anchorsOf = (name) => [
  ...headings(name).map(anchor),
  ...[...readPage(name).matchAll(/^<a id="([\w-]+)">/gm)].map(([, id]) => id),
];

// The tools as the reference page gives them, so that a wrong signature there fails too.
const tools = [...readPage("docs/tools.md").matchAll(/`(\w+)\(([\w?, ]+)\)`/g)].map(
  ([, name, list]) => toolOf(name, list.split(", ")),
);

function assertUsable(reply) {
  const { problem, actions } = readReply(reply, tools);
  assert.equal(problem, undefined, reply);
  for (const { refusal } of actions) assert.equal(refusal, undefined, reply);
}

test("each lesson holds every line that its day adds", () => {
  for (const day of DAYS) {
    const lesson = readPage(`docs/day${day}.md`) + (day === 5 ? readPage("docs/daily.md") : "");
    for (const { name, isNew, lines } of compareDays(day - 1, day)) {
      const fences = lesson.split(`title="day${day}/${name}"\n`).slice(1);
      const shown = fences.flatMap((text) => text.split("\n<!-- end -->")[0].split("\n"));
      for (const line of lines.filter((line) => line.startsWith("+") && line !== "+")) {
        assert(shown.includes(isNew ? line.slice(1) : line), `day${day}/${name}: ${line}`);
      }
    }
  }
});

test("each lesson builds its one-file version in all its steps, and shows at most 350 lines", () => {
  for (const day of DAYS) {
    const blocks = [...readPage(`docs/day${day}.md`).matchAll(GENERATED)];
    const shown = blocks.filter(([, kind]) => kind === "step" || kind === "try");
    assert.deepEqual(
      shown.map(([, kind, args]) => `${kind} ${args}`),
      STEPS[day].flatMap((_, i) => [`step ${day} ${i + 1}`, `try ${day} ${i + 1}`]),
    );
  }
  for (const name of [...DAYS.map((day) => `day${day}`), "daily", "evals", ...EXTRAS]) {
    const unfolded = readPage(`docs/${name}.md`).replace(
      /(?<=<\/summary>\n)\n.*?^<\/details>$/gms,
      "",
    );
    const lines = unfolded.split("\n").filter((line) => line.trim() && !line.startsWith("<!--"));
    assert(lines.length <= 350, `docs/${name}.md shows ${lines.length} lines.`);
  }
});

test("each extra's lesson holds its whole file", () => {
  for (const name of ["daily", ...EXTRAS]) {
    const lesson = readPage(`docs/${name}.md`).split("\n");
    for (const line of readPage(`extras/${name}.ts`).split("\n"))
      assert(lesson.includes(line), line);
  }
});

test("no generated block is stale (npm run docs refreshes them)", async () => {
  assert.deepEqual([...(await findStale()).keys()], []);
});

test("a stale excerpt is noticed, and so is one whose source has gone", async () => {
  const block = (name) => `<!-- code day1/agent.ts ${name} -->\nold\n<!-- end -->`;
  assert.match(await refresh(block("respond")), /function respond/);
  await assert.rejects(refresh(block("gone")), /does not declare/);
});

test("no code or transcript is pasted in, and every protocol example parses", () => {
  const fences = pages().flatMap((name) => [
    ...prose(name).matchAll(/^```(.*)\n([\s\S]*?)^```$/gm),
  ]);
  assert.deepEqual([...new Set(fences.map(([, language]) => language))].sort(), [
    "mermaid",
    "sh",
    "xml",
  ]);
  for (const [, language, text] of fences) if (language === "xml") assertUsable(text);
});

test("every example in a prompt parses", async () => {
  for (const day of DAYS.slice(1)) {
    const examples = (await BLOCKS.prompt(String(day))).match(
      /<action .*?<\/action>|<final>[^<]+<\/final>/gs,
    );
    assert(examples.length >= 4);
    for (const example of examples) assertUsable(example);
  }
});

test("each Chinese page is as new as its English one, and has the same blocks", () => {
  const blocksOf = (name) =>
    [...readPage(name).matchAll(GENERATED)].map(([, kind, args]) =>
      `${kind} ${args.replace("zh", "")}`.trim(),
    );
  for (const [chinese, english] of TRANSLATIONS) {
    const stamp = stampFor(readPage(english).replace(GENERATED, onlyTranslated));
    assert(
      readPage(chinese).includes(stamp),
      `Bring ${chinese} up to date with ${english}, and end it with ${stamp}`,
    );
    assert.deepEqual(blocksOf(chinese), blocksOf(english));
  }
});

test("no link is dead", () => {
  for (const name of pages()) {
    for (const [, path, part] of readPage(name).matchAll(
      /(?<!\w)\[[^[\]\n]+\]\((?!https:)([\w./-]*)(?:#([\w-]+))?\)/g,
    )) {
      const target = path ? join(dirname(name), path) : name;
      assert(existsSync(join(ROOT, target)), `${name} links to ${target}`);
      if (part) assert(anchorsOf(target).includes(part), `${name} links to ${target}#${part}`);
    }
  }
});

test("each lesson names only files that its day has, and has the sections that its checks cite", () => {
  for (const day of DAYS) {
    const lesson = `docs/day${day}.md`;
    for (const [, file] of prose(lesson).matchAll(/`((?!my-|lab\/|day\d\/)[\w/-]+\.ts)`/g)) {
      assert(existsSync(join(ROOT, `day${day}`, file)), `${lesson} names ${file}`);
    }
    for (const { section } of CHECKS[day].filter(({ needs }) => needs)) {
      const hasStep = headings(lesson).some((title) => title.toLowerCase().startsWith(section));
      assert(hasStep, `${lesson} has no ${section}.`);
    }
  }
});
