// npm run play: you are the model. You see what it would see, and type its replies.
import { styleText } from "node:util";
import { isAgentFolder, readDay, readFolder, refuse } from "../harness/course.ts";
import { type Request, serve } from "../harness/scripted.ts";
import { programFor } from "../harness/stage.ts";
import { startAgent } from "../play/agent.ts";
import { SEND, say, takeSeat } from "../play/seat.ts";

const USAGE = `npm run play -- [DAY] [DIR] ["TASK"] [the agent's flags], or npm run play -- --port 8000`;
const NO_QUESTIONS =
  "The agent works in a copy of the sample, with --yes. It cannot ask, so it refuses all that is risky.";
const FINAL = /<final>(.*)<\/final>/s; // Day 2 prints the tags too.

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

// A model sees nothing of the person's screen, so only what follows its last reply is shown.
function answer(request: Request): Promise<string> {
  agent?.takeOutput();
  return seat.answer(request);
}

async function playDay(day: number): Promise<number> {
  const hasFolder = words.length > 1 || isAgentFolder(words[0]);
  const program = await programFor(day, hasFolder ? readFolder(words[0]) : undefined);
  const given = words[hasFolder ? 1 : 0];
  const usual =
    day < 3 ? "Do I need an umbrella in Oslo tomorrow?" : "The tests fail. Fix the bug.";
  const flags = day >= 3 ? ["--yes"] : [];
  // Day 5's own task is one turn under the gate, which there checks even an answer with no work.
  if (day === 5 && !given) flags.push("--verify", "npm test", "-p", usual);
  flags.push(...ownFlags);
  if (day >= 3) say(NO_QUESTIONS);
  agent = startAgent([...program, ...flags], endpoint.url);

  const isOneTurn = flags.includes("-p") || flags.includes("--print");
  let line = isOneTurn ? undefined : (given ?? usual);
  while (line !== undefined && (await agent.send(line))) {
    showScreen();
    if (process.stdin.isTTY)
      say("Now you are the person. Type a message or a /command, or Ctrl+D:");
    line = await seat.readLine();
  }
  agent.endInput();
  const code = await agent.exited;
  showScreen();
  return code;
}

function showScreen(): void {
  const { stdout = "", stderr = "" } = agent?.takeOutput() ?? {};
  if (stderr.trim()) console.log(styleText("dim", `\n${stderr.trim()}`));
  if (!stdout.trim()) return;
  say("\nThe person who asked sees:");
  console.log((FINAL.exec(stdout)?.[1] ?? stdout).trim());
}
