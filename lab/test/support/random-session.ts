// Plays one random session: random features, a model that acts at random, and a user who saves files.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../harness/course.ts";
import { png } from "../../harness/pictures.ts";
import { action, call } from "../../harness/tags.ts";
import { killAt } from "./kill.ts";

export const KEY = "sk-secret-1234567890";
export const VERIFY = "sh tests/check.sh";
const HAS_SANDBOX =
  spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;
export const PICTURE = png(280, 280);
const SUBAGENT_TASK = "Look around.";

// A command waits here while the test, as the user, saves a file or kills the program.
const PAUSE = "touch sync/paused; while test -e sync/paused; do sleep 0.01; done";
const CHECK = `grep -q right a f.js && test $(( $(grep -c saved notes) % 2 )) = 0; result=$?
if test -e sync/armed; then rm sync/armed; ${PAUSE}; fi
exit $result`;

// The model never removes a line that the user has saved, so only a rollback could lose one.
// biome-ignore format: the table has one row a line.
const ACTIONS = [
  () => ["edit_file", { path: "a", old: "start", new: "right" }],
  () => ["edit_file", { path: "a", old: "start", new: "wrong" }],
  () => ["bash", { command: "sed -i 's/wrong/right/; s/start/right/' a" }],
  () => ["bash", { command: `sed -i 's/right/start/' a; ${PAUSE}` }],
  (n) => ["bash", { command: `echo ${n} ${KEY} >> b; ${PAUSE}; mkdir -p deep; touch deep/${n}` }],
  () => ["bash", { command: "mv b moved || mv moved b" }],
  () => ["bash", { command: "rm -f b; mkdir -p dist; cp a dist" }],
  (n) => ["write_file", { path: `new/${n}`, content: KEY }],
  () => ["write_file", { path: "tests/added", content: "x" }],
  () => ["bash", { command: "echo '# more' >> tests/check.sh" }],
  () => ["read_file", { path: "long" }],
  () => ["read_file", { path: "shot.png" }],
  (n, attempt) => ["save_memory", { name: `note-${n}`, text: `Attempt ${attempt}, ${KEY}` }],
  () => ["todo", { items: "- [ ] More" }],
  () => ["own__append", { file: "b" }],
  () => ["delegate", { task: SUBAGENT_TASK }],
  // This server holds a lock while it runs, and leaves when the test removes the workspace.
  (n, attempt) => ["bash", { command: `exec 9> sync/lock-${attempt}-${n}; flock 9; ${n % 2 ? "setsid" : ""} sh -c 'while test -e sync; do sleep 0.2; done' > /dev/null 2>&1 &` }],
];

export function setUp(trial) {
  const server = {
    command: process.execPath,
    args: [join(ROOT, "lab/test/support/append-server.js")],
  };
  trial.write({
    "../mcp.json": JSON.stringify({ mcpServers: { own: server } }),
    ".gitignore": "sync/\ndist/\n",
    outside: "",
    "pkg/a": "start\n",
    "pkg/b": "bee\n",
    "pkg/f.js": "// Above.\nconst f = () => 'start';\n// Below.\n",
    "pkg/shot.png": PICTURE,
    "pkg/notes": "",
    "pkg/long": "a line of words\n".repeat(200),
    "pkg/tests/check.sh": CHECK,
    "pkg/sync/keep": "",
  });
  trial.commit();
}

function drawFlags(random) {
  const features = [
    HAS_SANDBOX ? ["--sandbox"] : [],
    random.below(2) ? ["--native"] : ["--rewrite"],
    ["--memory"],
    ["--mcp", "../mcp.json"],
    ["--subagents"],
    ["--protect", "tests"],
    ["--context-window", "3500"],
  ];
  const usual = ["--cwd", "pkg", "--yes", "--json", "--verify", VERIFY];
  const cap = ["--max-steps", String(1 + random.below(5))];
  return [...usual, ...cap, ...features.filter(() => random.below(2) === 0).flat()];
}

// Returns the runs, what the user saved, and the story to print if an assertion fails.
export async function playSession(trial, random) {
  const flags = drawFlags(random);
  const isTextOnly = random.below(3) === 0;
  const task = `Fix f.js, with ${KEY}. ${random.pick(["", "@shot.png"])}`;
  const session = {
    flags,
    runs: [],
    saves: [],
    story: [`${flags.join(" ")} -p ${task}`],
    attempt: 0,
  };

  function save() {
    const file = random.pick(["pkg/notes", "pkg/notes", "pkg/mine", "outside", "pkg/a"]);
    const line = `saved ${session.saves.length}.`;
    fs.appendFileSync(trial.path(file), `${line}\n`);
    session.saves.push({ file, line });
    session.story.push(`The user adds "${line}" to ${file}.`);
  }

  let n = 0;
  function reply({ messages, raw }) {
    if (isTextOnly && raw.includes("image_url")) return { status: 400, body: "No images." };
    n++;
    if (/summar/i.test(messages[0].content)) return random.pick(["Some steps.", ""]);
    if (String(messages[1].content).startsWith(SUBAGENT_TASK)) return "Nothing here.";
    if (messages.length === 2) session.attempt++;
    if (random.below(6) === 0) save();
    if (random.below(4) === 0) trial.write({ "pkg/sync/armed": "" });
    if (random.below(4) === 0) return `Done with ${KEY}.`;
    if (random.below(30) === 0) return { status: 401, body: "No." };
    if (messages[0].content.includes("code block") && random.below(4) > 0) {
      const code = `function f() { return '${random.pick(["right", "wrong"])} ${n}'; }`;
      session.story.push(code);
      return `\`\`\`js\n${code}\n\`\`\``;
    }
    const [tool, args] = random.pick(ACTIONS)(
      n,
      session.runs.length === 0 ? session.attempt : "later",
    );
    session.story.push(`${tool} ${JSON.stringify(args)}`);
    return flags.includes("--native") ? call(`id${n}`, tool, args) : action(tool, args);
  }

  async function run(moreFlags, kill) {
    session.story.push(`A run with ${moreFlags}, killed: ${kill}`);
    const preload = kill === "at a record" ? killAt(2 + random.below(40), random.below(2)) : "";
    const env = { OPENAI_API_KEY: KEY, TMPDIR: trial.home }; // A killed run leaves its temporary files.
    const isResumed = moreFlags.includes("--continue"); // --rewrite cannot go on with a session.
    const own = flags.filter((flag) => !isResumed || flag !== "--rewrite");
    const all = ["-p", task, ...own, ...moreFlags];
    const running = await trial.start(reply, all, { env, preload });
    const isPaused = () => trial.exists("pkg/sync/paused");
    while (running.code === undefined) {
      await running.until(() => isPaused() || running.code !== undefined);
      if (running.code !== undefined) break;
      save();
      if (kill === "in a command") running.child.kill("SIGKILL");
      if (kill === "in a command") await running.closed;
      else fs.rmSync(trial.path("pkg/sync/paused"));
    }
    // A killed program's command is ended by its watchdog, which takes a moment.
    if (!running.stdout) await new Promise((resolve) => setTimeout(resolve, 400));
    for (const name of ["paused", "armed"])
      fs.rmSync(trial.path(`pkg/sync/${name}`), { force: true });
    session.story.push(running.stderr, running.stdout);
    session.runs.push(running);
    return running;
  }

  const attempts = random.below(3) > 0 ? ["--attempts", "3"] : [];
  const first = await run(attempts, random.pick(["no", "no", "at a record", "in a command"]));
  if (!first.stdout) await run(["--continue"], "no");
  return session;
}
