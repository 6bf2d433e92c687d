// Keeps learners' copies of earlier releases working. The current days use nothing in this file.
import type { Workspace } from "../files/index.ts";
import type { Action } from "../protocol/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Event, Listener, Summary } from "../turn/index.ts";
import type { Message } from "../wire/index.ts";
import { filesNamedIn } from "./attach.ts";
import type { ToMessages } from "./describe.ts";
import { toBlocks, whatStays } from "./released-blocks.ts";
import { SUMMARY_SHARE, type Summariser } from "./summary.ts";
import { watchWindow } from "./window.ts";

export { isForTheLog } from "./log.ts";
export { whatStays };

type Split = { older: Event[]; kept: number };

const isTask = ([opener]: Event[]) => opener.type === "task";
const estimate = (messages: Message[]) => Buffer.byteLength(JSON.stringify(messages)) / 3;

export function attachments({ root }: { root: string }, task: string): Action[] {
  const paths = filesNamedIn(task, root);
  return paths.map((path) => ({ tool: "read_file", body: JSON.stringify({ path }) }));
}

export function createWindow(tokens: number, files: Workspace, write: ToMessages, show: Listener) {
  const settings = { contextWindow: tokens, endpoint: { model: "" } } as Settings;
  const window = watchWindow(settings, estimate, { workspace: files }, show);
  const fullness = (events: Event[]) => estimate(write(events)) / window.size();

  function split(view: Event[], share: number): Split | undefined {
    const [preface, ...older] = toBlocks(view);
    const task = older.findLast(isTask);
    let room = share - SUMMARY_SHARE - fullness(whatStays(view, 0));
    let kept = 0;
    for (; older.length > 0; kept++) {
      room -= fullness(older[older.length - 1]) - fullness([]);
      if (room < 0 && kept > 0) break;
      older.pop();
    }
    if (older.some((block) => block !== task)) return { older: [preface, ...older].flat(), kept };
  }

  async function summariseInPieces({ older, kept }: Split, ask: Summariser, signal: AbortSignal) {
    const entries = write(older).map(({ role, content }) => `[${role}]\n${content}`);
    const written = await window.inPieces(ask, entries.slice(1).join("\n"), older, signal);
    return { type: "summary", kept, ...written } as Summary;
  }

  const describe = (view: Event[]) => window.describe(view, write);
  return { ...window, fullness, split, summariseInPieces, describe };
}
