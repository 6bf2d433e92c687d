// Day 4's hardening: what the person and the project have said reaches the model, and stays.
import fs from "node:fs";
import type { Reply, Request } from "../harness/scripted.ts";
import { final } from "../harness/tags.ts";
import { atMost, ERROR, hardening, has, lacks, same, validHistory } from "./check.ts";
import { bash, read, write } from "./day3.ts";
import { numbered } from "./day3-work.ts";
import { longTask } from "./day4.ts";

const isSummary = ({ messages }: Request) => /summar/i.test(messages[0].content);
const skill = (name: string, description: string) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nBODY of ${name}`;

export const day4Project = [
  hardening("shows every line of a long file in a small window", async (t) => {
    t.write({ a: numbered(1000), b: numbered(400) });
    const seen = new Set<string>();
    const run = await t.print(
      (request, i) => {
        if (isSummary(request)) return "Reading.";
        const told = request.messages[request.messages.length - 1].content;
        const [first] = told.split("</observation>");
        for (const line of first.match(/^line \d+ of the file$/gm) ?? []) seen.add(line);
        const offset = i === 0 ? "1" : /offset (\d+)/.exec(first)?.[1];
        if (offset) return read("a", { offset }) + read("b");
        return told.includes("have not seen") ? final("Done.") : write("b", "x");
      },
      ["--yes", "--context-window", "8192"],
    );
    same("the lines seen, and the answer", [seen.size, run.stdout], [1000, "Done.\n"]);
    same("the file that was never shown whole", t.read("b"), numbered(400));
  }),
  hardening(
    "keeps the person's messages word for word, whatever the summariser does",
    async (t) => {
      const summaries: Reply[] = [
        { status: 503, body: "Down.", headers: { "retry-after-ms": "1" } },
        { text: "HALF A SUMM", cutByLimit: true },
        "A summary that forgets the rule.",
      ];
      for (const summary of summaries) {
        const pages = longTask(t, 20, Infinity) as (request: Request) => Reply;
        const lines = ["never touch vendor/", `a long paste ${"x".repeat(1600)}`, "work"];
        const run = await t.chat(
          (request, i) => {
            if (isSummary(request)) return summary;
            return i < 2 ? "Noted." : pages(request);
          },
          lines,
          ["--context-window", "4000"],
        );
        const { raw, messages } = run.requests[run.requests.length - 1];
        has(raw, "<summary>", "never touch vendor/", "PAGE-20.");
        lacks(raw, "HALF", "a long paste");
        validHistory(messages);
      }
    },
  ),
  hardening("summarises in pieces a session that is larger than the window", async (t) => {
    await t.print(longTask(t, 40, Infinity));
    const run = await t.print(
      (request, i) => (isSummary(request) ? `GIST-${i}.` : "Hi."),
      ["--continue", "--context-window", "4000"],
    );
    const pages = run.requests.flatMap(({ raw }) => raw.match(/PAGE-\d+/g) ?? []);
    same("the pages that a request held", new Set(pages).size, 40);
    has(run.requests[1].raw, "GIST-0.");
    for (const { messages } of run.requests)
      atMost(
        "a request",
        Buffer.byteLength(messages.map(({ content }) => content).join("")),
        12_000,
      );
  }),
  hardening("knows after --continue that a file has changed since it was read", async (t) => {
    t.write({ a: "one\n", b: "one\n" });
    await t.act([read("a") + read("b")]);
    fs.appendFileSync(t.path("a"), "mine\n");
    const told = await t.act([write("a", "two\n"), write("b", "two\n")], ["--yes", "--continue"]);
    has(told[0], ERROR, "changed since");
    lacks(told[1], ERROR);
  }),
  hardening(
    "loads rules from home, then from the repository's top down, and names them",
    async (t) => {
      t.write({
        "../.tagloop/AGENTS.md": "HOME",
        "../AGENTS.md": "ABOVE",
        "AGENTS.md": "TOP",
        "CLAUDE.md": "SHADOWED",
      });
      t.write({
        "a/CLAUDE.md": "MIDDLE",
        "a/b/AGENTS.md": "HERE",
        "a/b/c/AGENTS.md": "DEEP",
        "a/b/c/d/x": "",
        "a/b/e/CLAUDE.md": "OTHER",
      });
      t.commit();
      const script = [read("c/d/x"), read("c/d/x"), bash("ls e"), "Done."];
      const run = await t.print(script, ["--cwd", "a/b", "--yes"]);
      has(run.requests[0].raw, /HOME.*TOP.*MIDDLE.*HERE/);
      lacks(run.requests[0].raw, "ABOVE", "SHADOWED", "DEEP");
      has(
        run.stderr,
        /Rules: .*\.tagloop\/AGENTS\.md, .*work\/AGENTS\.md, .*a\/CLAUDE\.md, AGENTS\.md/,
      );
      has(run.told(1), "c/AGENTS.md", "DEEP");
      lacks(run.told(2), "DEEP");
      has(run.told(3), "OTHER");
    },
  ),
  hardening(
    "finds skills at the repository's top and at home, and lets them be read",
    async (t) => {
      t.write({
        "sub/.agents/skills/a/SKILL.md": skill(
          "ship",
          ">-\n  First half.\n\n  Second half.\nlicense: none",
        ),
        ".agents/skills/b/SKILL.md": skill("ship", "SHADOWED"),
        ".agents/skills/c/SKILL.md": skill("lint", "From the top."),
        "../.agents/skills/d/SKILL.md": skill("mine", "From home."),
        "../.agents/other": "",
      });
      t.commit();
      const mine = t.path("../.agents/skills/d/SKILL.md");
      const run = await t.print(
        [read(mine), write(mine, "x"), read("../../.agents/other"), "Done."],
        ["--cwd", "sub", "--yes"],
      );
      has(
        run.requests[0].messages[0].content,
        ": First half. Second half.\n",
        "From the top.",
        `mine (${mine}): From home.`,
      );
      has(run.stderr, "Skills: ship, lint, mine", /Left out .*b\/SKILL\.md.*same name/);
      has(run.told(1), "BODY of mine");
      for (const i of [2, 3]) has(run.told(i), ERROR, "outside");
    },
  ),
  hardening("keeps every skill's name in a small window, or says which it left out", async (t) => {
    const names = Array.from({ length: 60 }, (_, i) => `skill-${i + 10}`);
    const add = (name: string) =>
      t.write({ [`.agents/skills/${name}/SKILL.md`]: skill(name, "word ".repeat(100)) });
    names.slice(0, 10).forEach(add);
    has(
      (await t.print(["Hi."], ["--context-window", "8192"])).requests[0].raw,
      ...names.slice(0, 10),
    );
    names.forEach(add);
    has((await t.print(["Hi."], ["--context-window", "8192"])).stderr, /left out.*skill-69/);
  }),
];
