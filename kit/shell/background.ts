// Keeps track of the processes that commands leave running in the background.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { RUN_VARIABLE } from "../settings/index.ts";
import type { Listener } from "../turn/index.ts";
import { killAll, sendSignal } from "./wait.ts";
import { WRAPPER } from "./watchdog.ts";

const PS_COLUMNS = ["pid=", "ppid=", "pgid=", "stat=", "args="].flatMap((name) => ["-o", name]);
const PS_LINE = /^ *(\d+) +(\d+) +(\d+) +(\S+) +(.*)$/gm;
const COMMAND_CHARS = 70;
const KILL_WAIT_MS = 20;
const KILL_TRIES = 100;

export function watchBackground(show: Listener) {
  let groups: number[] = [];
  // A server can leave its process group with `setsid`, but we can still find it by this variable.
  const mark = { [RUN_VARIABLE]: `${process.pid}-${Date.now()}` };

  process.on("exit", () => {
    const running = listProcesses(groups.filter(exists));
    if (running.length === 0) return;
    const lines = running.map(({ pid, command }) => `  ${pid}  ${command.slice(0, COMMAND_CHARS)}`);
    show({ type: "notice", text: ["Still running in the background:", ...lines].join("\n") });
  });

  // We forget a group that has ended, because the system may reuse its id for another program.
  function add(group: number): void {
    groups = [...groups.filter(exists), group];
  }

  // Ends every process that our commands have started, and waits until they are gone. If one
  // survives, this returns a sentence that names it.
  async function endAll(): Promise<string | undefined> {
    let pids: number[] = [];
    for (let tries = 0; tries < KILL_TRIES; tries++) {
      groups = groups.filter(exists);
      for (const group of groups) killAll(group);
      const inGroups = listProcesses(groups).map(({ pid }) => Number(pid));
      pids = [...inGroups, ...processesWith(`${RUN_VARIABLE}=${mark[RUN_VARIABLE]}\0`)];
      if (pids.length === 0) return undefined;
      for (const pid of pids) sendSignal(pid, "SIGKILL");
      await sleep(KILL_WAIT_MS);
    }
    return `its background process ${pids[0]} could not be killed.`;
  }

  return { mark, add, endAll };
}

function exists(group: number): boolean {
  return sendSignal(-group, 0); // Signal 0 does nothing, but fails if there is no such group.
}

// Only Linux has /proc, where each process has a folder named after its id.
function processesWith(variable: string): number[] {
  const pids = fs.existsSync("/proc") ? fs.readdirSync("/proc").map(Number).filter(Boolean) : [];
  return pids.filter((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/environ`).includes(variable);
    } catch {
      return false; // It has ended, or it belongs to another user.
    }
  });
}

function listProcesses(groups: number[]): { pid: string; command: string }[] {
  if (groups.length === 0) return [];
  const { stdout } = spawnSync("ps", ["-A", "-ww", ...PS_COLUMNS], { encoding: "utf8" });
  const members = [...(stdout ?? "").matchAll(PS_LINE)]
    .map(([, pid, parent, group, state, command]) => ({ pid, parent, group, state, command }))
    .filter(({ group, state }) => groups.includes(Number(group)) && !state.startsWith("Z"));
  const ours = members.filter(({ command }) => command.includes(WRAPPER)).map(({ pid }) => pid);
  return members.filter(({ pid, parent }) => !ours.includes(pid) && !ours.includes(parent));
}
