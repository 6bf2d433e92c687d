// npm run play: you are the model. You see what it would see, and type its replies.
import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { styleText } from "node:util";
import { asSeen } from "../../kit/shell/redraws.ts";
import { CALLER, readDay, refuse } from "../harness/course.ts";
import { findAgent, readAgent } from "../harness/learner.ts";
import { type Request, serve } from "../harness/scripted.ts";
import { programFor } from "../harness/stage.ts";
import { startAgent } from "../play/agent.ts";
import { SEND, say, takeSeat } from "../play/seat.ts";

const USAGE = `npm run play -- [DAY] [my-agent.ts] ["TASK"] [the agent's flags], or npm run play -- --port 8000`;
const IN_A_COPY = "The agent works in a temporary copy of the sample project.";
const NO_QUESTIONS =
  "It runs with --yes. Nobody can answer its questions, so it refuses risky actions.";
const FINAL = /<final>(.*)<\/final>/s; // Day 2 prints the tags too.
const MODEL_HEADING = /^\[model\]\n?/gm; // The reply below it goes to stdout, which is shown separately.
const LOOKS_LIKE_PATH = /^\S*([/_-]\S*|\.ts)$/; // As in "my-agent", "day2/" and "agent.ts".

const args = process.argv
  .slice(2)
  .flatMap((arg) => (arg.startsWith("--port=") ? arg.split("=") : arg));
const firstFlag = [...args, "-"].findIndex((arg) => arg.startsWith("-"));
const [dayWord = "2", ...words] = args.slice(0, firstFlag);
const ownFlags = args.slice(firstFlag);
const port = ownFlags[0] === "--port" ? Number(ownFlags[1]) : undefined;
if (words.length > 2 || Number.isNaN(port)) refuse(`Usage: ${USAGE}`);

const seat = takeSeat();
let agent: ReturnType<typeof startAgent> | undefined;
const endpoint = await serve(answer, { port }).catch((error) =>
  refuse(`Cannot listen on that port: ${error.message}`),
);
say(`You are the model. Type a reply, then a line with only "${SEND}" to send it.`);
if (port === undefined) process.exit(await playDay(readDay(dayWord, USAGE)));
say(`Point any day at --base-url ${endpoint.url} --model you`);

// A model sees nothing of the user's screen, so only what follows its last reply is shown.
function answer(request: Request): Promise<string> {
  agent?.takeOutput();
  return seat.answer(request);
}

async function playDay(day: number): Promise<number> {
  const hasAgent = words.length > 1 || namesAgent(words[0]);
  const entry = hasAgent ? readAgent(words[0]) : undefined;
  const given = words[hasAgent ? 1 : 0];
  const usual =
    day < 3 ? "Do I need an umbrella in Oslo tomorrow?" : "The tests fail. Fix the bug.";
  // Lines that are piped in were written in advance, so they cannot answer a question.
  const canAsk = day >= 3 && Boolean(process.stdin.isTTY);
  const flags = day >= 3 && !canAsk ? ["--yes"] : [];
  // Day 5's own task is one turn with -p, where the gate checks even an answer that did no work.
  if (day === 5 && !given) flags.push("--verify", "npm test", "-p", usual);
  flags.push(...ownFlags);
  say(`Running ${entry ? relative(CALLER, entry) : `day${day}/index.ts`}.`);
  if (day >= 3) say(canAsk ? IN_A_COPY : `${IN_A_COPY} ${NO_QUESTIONS}`);
  const isOneTurn = flags.includes("-p") || flags.includes("--print");
  const program = await programFor(day, entry);
  agent = startAgent([...program, ...flags], endpoint.url, { canAsk, isOneTurn });

  let isWaiting = isOneTurn ? canAsk && (await agent.waits()) : await agent.send(given ?? usual);
  while (isWaiting) {
    showScreen();
    if (process.stdin.isTTY) say("Now you are the user. Type a line, or press Ctrl+D to leave:");
    const line = await seat.readLine();
    isWaiting = line !== undefined && (await agent.send(line));
  }
  agent.endInput();
  const code = await agent.exited;
  showScreen();
  return code;
}

// A mistyped name must not be taken for the task, or the day's own agent would run in its place.
function namesAgent(word = ""): boolean {
  if (findAgent(word) || LOOKS_LIKE_PATH.test(word)) return true;
  return word !== "" && existsSync(resolve(CALLER, word));
}

function showScreen(): void {
  const { stdout = "", stderr = "" } = agent?.takeOutput() ?? {};
  const notes = asSeen(stderr).replace(MODEL_HEADING, "").replaceAll("\r", "").trim();
  if (notes) console.log(styleText("dim", `\n${notes}`));
  if (!stdout.trim()) return;
  say("\nThe user sees:");
  console.log((FINAL.exec(stdout)?.[1] ?? stdout).trim());
}
