// Detects a stuck turn: several unusable replies in a row, or the same steps again and again.
// It also advises a model whose answer the gate (the final verification) has rejected.
import { hash } from "node:crypto";
import { type Action, findTool, type Observation, type Tool } from "../protocol/index.ts";
import type { Reply } from "../wire/index.ts";
import { whyIncomplete } from "./outcome.ts";
import type { Totals } from "./tally.ts";

const MAX_UNUSABLE_REPLIES = 3;
const WARN_AT_REPEATS = 3;
const STOP_AT_REPEATS = 5;
const WARNING = `You keep repeating an action and getting the same result. Do something else: \
read a file that you have not seen, change the code, or say in your answer what stops you.`;
const STILL_FAILS = `You made that change before. It is there, and the check still fails, so it was \
not enough. Read the check's output, and make another change.`;
const POOR_FIT = `This model may be a poor fit for this way of calling tools. Try a larger or newer \
instruction-tuned one (--model). --trace shows what it writes.`;
const BE_BRIEF = "The token limit cut your reply short. Be brief, and act.";
const NOT_APPLIED = "Code in an answer changes no file.";
// Shown an example alone, a small model repeats its answer. We never ask it to write the whole file:
// its code may be one function, and the rest would be lost.
const ONLY_THIS = "Reply with only this, filled in:";

// These parts of a command's output differ from run to run, though nothing has changed.
const NOISE = [
  /\b\d+(\.\d+)? ?([nµum]?s|m|secs?|seconds?|milliseconds?)\b/g, // 0.003s, 12 ms
  /\b\d+m\d+(\.\d+)?s\b/g, // 0m0.012s
  /\b(duration|elapsed|time)\w{0,9}["=: ]{1,9}[\d.]+/gi, // duration_ms: 41.7
  /\d\d[:_]\d\d[:_]\d\d([.,_]\d+)?/g, // 12:30:59.123
  /\b0x[\da-f]{5,}/gi, // 0x7f3a2c
  /\b(pid|node|seed)[=: ]{1,3}\d+/gi, // (node:4711)
  /\boutput-\d+\.txt/g, // This is the file in which a long output is saved.
];
// This matches "sleep 5" as a command, at the start or after another.
const SLEEP = /(^|[>;&|(\n]|":"|\bdo |\bthen ) *sleep +(\$|[0.]*[1-9])/;

export function watchProgress(tools: Tool[] = [], tally?: Totals) {
  let unusable = 0;
  let repeats = 0;
  const everSeen = new Set<string>();
  const timesSinceProgress = new Map<string, number>();
  let lastChange = { actions: [] as string[], rejections: 0 };

  // Only a new, successful step or a `sleep` resets the counts, so a cycle (A, B, A, B) is caught.
  function warnOfRepeat(actions: Action[], observations: Observation[]): string | undefined {
    const step = fingerprint(actions, observations);
    const isProgress = !everSeen.has(step) && observations.some(({ status }) => status === "ok");
    // A model that waits for something expects the same result for a while.
    const isWaiting = actions.some(({ body }) => SLEEP.test(body));
    if (isProgress || isWaiting) timesSinceProgress.clear();
    everSeen.add(step);
    repeats = (timesSinceProgress.get(step) ?? 0) + 1;
    timesSinceProgress.set(step, repeats);
    if (repeatsFailedChange(actions, observations)) return STILL_FAILS;
    if (repeats >= WARN_AT_REPEATS && repeats < STOP_AT_REPEATS) return WARNING;
  }

  // Returns true if the model resends its latest edit after the check has failed on that edit.
  function repeatsFailedChange(actions: Action[], observations: Observation[]): boolean {
    const { rejections = 0, lastCheckFailed } = tally ?? {};
    const sent = actions.map((action) => JSON.stringify(action));
    const hasFailedSince = lastCheckFailed && rejections > lastChange.rejections;
    if (hasFailedSince && sent.every((action) => lastChange.actions.includes(action))) return true;
    const changesAFile = ({ tool, status }: Observation) =>
      status === "ok" && findTool(tools, tool)?.failsCleanly;
    const made = sent.filter((_, i) => changesAFile(observations[i]));
    if (made.length > 0) lastChange = { actions: made, rejections };
    return false;
  }

  // This is called once at the end of each step.
  function reasonToStop(reply: Reply): string | undefined {
    unusable = reply.problem ? unusable + 1 : 0;
    if (unusable === MAX_UNUSABLE_REPLIES) {
      const complaint = `The model sent ${unusable} unusable replies in a row.\n${POOR_FIT}`;
      return whyIncomplete(reply) ?? complaint;
    }
    if (repeats === STOP_AT_REPEATS) {
      return `The model repeated an action ${repeats} times with the same result.`;
    }
  }

  // We never apply the code in an answer, because it may be a sketch, a fragment or the old version.
  function hintAfter(reply: Reply): string {
    const lines = reply.cut ? [BE_BRIEF] : [];
    const holdsItsFix = reply.text.includes("```") || !tally?.worked;
    const editor = tools.findLast((tool) => tool.failsCleanly);
    if (tally?.lastCheckFailed && holdsItsFix && editor) {
      lines.push(`${NOT_APPLIED} Do not explain. Make the change with ${editor.name}.`);
      lines.push(`${ONLY_THIS} ${editor.example}`);
    }
    return lines.join("\n");
  }

  return { warnOfRepeat, reasonToStop, hintAfter };
}

// The output is included, because polling a build whose output changes is not being stuck.
function fingerprint(actions: Action[], observations: Observation[]): string {
  const results = observations.map(({ text }) => withoutNoise(text));
  return hash("sha256", JSON.stringify([actions, results]));
}

function withoutNoise(output: string): string {
  return NOISE.reduce((text, noise) => text.replace(noise, ""), output);
}
