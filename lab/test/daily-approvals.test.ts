// Approvals that save a daily user from answering the same question again.
import { describe, it } from "node:test";
import { ERROR, has, lacks, same } from "../checks/check.ts";
import { bash } from "../checks/day3.ts";
import { TICKETS, withServers } from "../checks/extra-mcp.ts";
import { bundleDays } from "../harness/stage.ts";
import { action, final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));
const DONE = final("Done.");
const TICKET = "should give 9";
const ticket = (server) => action(`${server}__get-ticket`, { id: 7 });
const twoServers = (t) => withServers(t, { a: TICKETS, a__b: TICKETS });
const FILE = "../.tagloop/approvals.json";
const saved = (t) =>
  Object.values(JSON.parse(t.read(FILE)).workspaces)
    .flat()
    .sort();
const questionsIn = (run) => run.stderr.split("Allow? ").length - 1;

async function answer(run, count, keys) {
  await run.until(() => questionsIn(run) >= count);
  run.type(`${keys}\r`);
}

describe("approvals for MCP tools", { concurrency: 4 }, () => {
  for (const name of ["a__get-ticket", "a__*"]) {
    check(`--allow-tool ${name} approves no other server, and no command`, async (t) => {
      const calls = [ticket("a"), ticket("a__b"), bash("a__get-ticket")];
      const told = await t.act(calls, [...twoServers(t), "--allow-tool", name]);
      has(told[0], TICKET);
      for (const text of told.slice(1)) has(text, ERROR, "approv");
    });
  }

  check("an approval does not reach a server with a similar name", async (t) => {
    const servers = withServers(t, { 文档: TICKETS, 生产: TICKETS, "a.b": TICKETS, a_b: TICKETS });
    const calls = [ticket("u6587u6863"), ticket("u751fu4ea7")];
    const told = await t.act(calls, [...servers, "--allow-tool", "文档__*"]);
    has(told[0], TICKET);
    has(told[1], ERROR, "approv");
    has(t.stderr(), "left out a_b. Another server");
  });

  check("--allow-tool says which of its names match no tool", async (t) => {
    const names = ["a__get-ticket", "a__b__*", "a__get-tikket", "b__*"];
    const flags = names.flatMap((name) => ["--allow-tool", name]);
    await t.act([ticket("a")], [...twoServers(t), ...flags]);
    same("the notices", t.stderr().match(/^.*matches no tool.*$/gm), [
      "MCP: --allow-tool a__get-tikket matches no tool.",
      "MCP: --allow-tool b__* matches no tool.",
    ]);
  });

  for (const flag of ["--allow", "--allow-prefix"]) {
    check(`${flag} approves no tool, and points to --allow-tool`, async (t) => {
      const [told] = await t.act([ticket("a")], [...twoServers(t), flag, "a__get-ticket"]);
      lacks(told, TICKET);
      has(t.stderr(), "approve it with --allow-tool");
    });
  }

  check("/allow and /revoke handle a tool, beside a released file's prefixes", async (t) => {
    t.write({ [FILE]: `\uFEFF${JSON.stringify({ version: 1, workspaces: { [t.cwd]: ["ls"] } })}` });
    const script = [ticket("a"), bash("ls .."), DONE, ticket("a"), DONE];
    const lines = ["/allow a__get-ticket", "go", "/revoke a__get-ticket", "again"];
    const run = await t.chat(script, lines, twoServers(t));
    has(run.told(1), TICKET);
    has(run.told(2), "servers.json");
    lacks(run.told(4), TICKET);
    same("what is saved", saved(t), ["ls"]);
  });

  check("the question offers the whole server, and saves a tool or a server", async (t) => {
    const script = [ticket("a"), ticket("a"), ticket("a__b"), ticket("a__b"), DONE];
    const run = await t.start(script, [...twoServers(t), "go"], { terminal: true });
    await answer(run, 1, "w");
    await answer(run, 2, "s");
    await run.until(/Done\./);
    same("the questions", questionsIn(run), 2);
    same("what is saved", saved(t), ["a__b__get-ticket"]);

    const next = await t.start(script, [...twoServers(t), "go"], { terminal: true });
    await answer(next, 1, "sw");
    await next.until(/Done\./);
    same("the questions next time", questionsIn(next), 1);
    same("what is saved", saved(t), ["a__*", "a__b__get-ticket"]);
  });
});

describe("approvals for commands", { concurrency: 4 }, () => {
  check("a cd to the workspace is covered, and a cd elsewhere is not", async (t) => {
    t.write({ "sub/file": "" });
    const lines = [t.cwd, ".", "sub", `${t.cwd}/..`].map((to) => bash(`cd ${to} && echo ran`));
    for (const flag of ["--allow", "--allow-prefix"]) {
      const told = await t.act(lines, [flag, "echo ran"]);
      const refused = told.map((text) => text.includes(ERROR));
      same("which were refused", refused, [false, false, true, true]);
    }
  });

  check("the offered prefix includes the variables, and covers no other value", async (t) => {
    const lines = ["X=src echo one a", "X=src echo one b", "X=other echo one"];
    const run = await t.start([...lines.map((line) => bash(line)), DONE], ["go"], {
      terminal: true,
    });
    await answer(run, 1, "p");
    await answer(run, 2, "n");
    await run.until(/Done\./);
    has(run.stderr, ": X=src echo one\n");
    has(run.told(2), "one b");
    has(run.told(3), ERROR);
  });

  check("processes that save at the same time lose nothing", async (t) => {
    const lists = ["a", "b", "c"].map((name) => [...Array(30).keys()].map((i) => `${name} ${i}`));
    const save = (list) => list.map((prefix) => `/allow ${prefix}`);
    await Promise.all(lists.map((list) => t.chat([DONE], save(list))));
    same("what is saved", saved(t), lists.flat().sort());
  });
});
