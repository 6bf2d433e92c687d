// Plays a day's demo: real code and tools, in a copy of the sample, on scripted replies.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { styleText } from "node:util";
import {
  bareEnvironment,
  CALLER,
  copySample,
  scratchFolder,
  writeFiles,
} from "../harness/course.ts";
import { type Request, serve } from "../harness/scripted.ts";
import { programFor } from "../harness/stage.ts";
import { EXTRA_SCENES } from "./extra-scenes.ts";
import { KILL, PROBLEMS, SCENES, type Scene } from "./scenes.ts";
import { findSurprise } from "./surprises.ts";
import { runWithTypist } from "./typist.ts";

// With `before`, the day before meets the problem. `entry` starts a learner's own agent.
export type Options = { before?: boolean; extra?: string; entry?: string; flags?: string[] };
type Place = { cwd: string; home: string; name: string; program: string[]; port?: number };

const CONNECT = "That model was scripted. To connect a real one, copy .env.example to .env.";
const OUT_OF_REPLIES = { status: 400, body: "The script has no more replies." };
const TYPING_MS = 25;
const CHUNK_CHARS = 16;
const MESSAGE_CHARS = 150;

export async function playDemo(
  day: number,
  { before, extra, entry, flags = [] }: Options = {},
): Promise<number> {
  const home = scratchFolder();
  process.once("SIGINT", () => process.exit(130));
  process.once("exit", () => rmSync(home, { recursive: true, force: true }));
  const playedDay = before ? day - 1 : day;
  const name = entry ? relative(CALLER, entry) : `day${playedDay}/index.ts`;
  const place = {
    cwd: join(home, "sample"),
    home,
    name,
    program: await programFor(playedDay, entry),
  };

  narrate("The model's replies are scripted. Everything else really runs.");
  let ok = true;
  const scenes = extra ? EXTRA_SCENES[extra] : (before ? PROBLEMS : SCENES)[day];
  for (const scene of scenes) {
    if (!scene.goesOn) {
      rmSync(place.cwd, { recursive: true, force: true });
      copySample(place.cwd);
      writeFiles(place.cwd, scene.files ?? {});
    }
    const played = entry ? forAnyAgent(scene) : scene;
    if (!(await playScene({ ...played, flags: [...(played.flags ?? []), ...flags] }, place)))
      ok = false;
  }
  if (day >= 3 && !(before && day === 4)) {
    const { status } = spawnSync(process.execPath, ["test.js"], { cwd: place.cwd });
    narrate(`The demo now runs the tests itself. The tests ${status === 0 ? "pass" : "FAIL"}.`);
    if (status !== 0 && !before) ok = false;
  }
  narrate(CONNECT);
  return ok ? 0 : 1;
}

// A learner's agent need have no /context, and the typist knows only the kit's own prompts.
function forAnyAgent({ answers, flags = [], typed, ...rest }: Scene): Scene {
  const known = typed.filter((line) => line !== "/context");
  return { ...rest, typed: known, flags: answers ? [...flags, "--yes"] : flags };
}

async function playScene(scene: Scene, place: Place): Promise<boolean> {
  const { cwd, home, name, program } = place;
  const { flags = [], typed, answers, replies } = scene;
  let kill = () => {};
  let lastReply: unknown;
  function reply(request: Request, index: number) {
    const next = Array.isArray(replies)
      ? (replies[index] ?? OUT_OF_REPLIES)
      : replies(request, index);
    lastReply = next;
    if (next !== KILL) return next;
    kill();
    return { text: "", ending: "hang" as const };
  }
  const delayMs = process.stdout.isTTY ? TYPING_MS : 0;
  // A resumed session would report a new port as a different server, so it gets the same port.
  const port = scene.goesOn ? place.port : undefined;
  const endpoint = await serve(reply, { delayMs, chunkChars: CHUNK_CHARS, port });
  place.port = Number(new URL(endpoint.url).port);
  narrate(["$", name, ...flags.map((flag) => (flag.includes(" ") ? `"${flag}"` : flag))].join(" "));

  const env = {
    ...bareEnvironment(),
    HOME: home,
    OPENAI_BASE_URL: endpoint.url,
    OPENAI_MODEL: "scripted-model",
  };
  const args = [...program, ...flags];
  let succeeded: boolean;
  if (answers) {
    succeeded = await runWithTypist(args, { cwd, env }, [...typed, ...answers]);
  } else {
    const child = spawn(process.execPath, args, {
      cwd,
      env,
      stdio: [typed.length > 0 ? "pipe" : "ignore", "inherit", "inherit"],
    });
    kill = () => child.kill("SIGKILL");
    child.stdin?.on("error", () => {}).end(`${typed.join("\n")}\n`);
    const [code, signal] = await once(child, "exit");
    if (signal === "SIGKILL")
      narrate("The program was killed with kill -9, in the middle of the turn.");
    succeeded = code === 0;
  }
  endpoint.close();
  if (scene.showsLastRequest) {
    narrate(
      "These are the last request's messages, after the system prompt. Long ones are shortened.",
    );
    for (const message of endpoint.requests.at(-1)?.messages.slice(1) ?? []) {
      console.log(JSON.stringify(message).slice(0, MESSAGE_CHARS));
    }
  }
  let surprise = findSurprise(scene, endpoint.requests, lastReply);
  if (!succeeded && !scene.fails) surprise ??= "the program did not exit with 0";
  if (surprise)
    narrate(`This did not go as the script expects, so do not trust its answer: ${surprise}`);
  return !surprise;
}

function narrate(text: string): void {
  console.log(styleText("yellow", `[demo] ${text}`));
}
