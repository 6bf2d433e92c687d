// Groups a demo's recording into steps: one step for each request to the model.
import { NEARLY_FULL } from "../../../day4/split.ts";
import type { Event } from "../../../kit/turn/index.ts";
import type { Effect, Message, Run, Step } from "../data.ts";
import type { Entry } from "./tap.ts";
import { readReply, readRequest } from "./wire.ts";

// This is what we know so far about one running copy of the program.
type Agent = {
  isSubagent: boolean;
  typed: string[];
  sentBefore: Message[];
  step?: Step; // Whatever happens next belongs to this step.
  tokens?: number; // The size of the request that is about to be sent.
  countsTokens: boolean;
};

export function readSteps(entries: Entry[], program: string): { runs: Run[]; steps: Step[] } {
  const runs: Run[] = [];
  const steps: Step[] = [];
  const agents = new Map<number, Agent>();

  for (const entry of entries) {
    if (entry.type === "start") {
      const isSubagent = agents.has(entry.parentPid);
      const isResumed = entry.flags.includes("--continue");
      const sentBefore = isResumed ? (steps.at(-1)?.messages ?? []) : [];
      agents.set(entry.pid, { isSubagent, typed: [], sentBefore, countsTokens: false });
      if (!isSubagent) runs.push(toRun(program, entry.flags, entry.windowTokens));
    }
    const agent = agents.get(entry.pid) as Agent;
    if (entry.type === "typed" && !agent.isSubagent) agent.typed.push(entry.line);
    if (entry.type === "request") steps.push(startStep(agent, entry.body, runs.length - 1));
    if (entry.type === "response" && agent.step) agent.step.reply = readReply(entry.body);
    if (entry.type === "event") addEvent(agent, entry.event);
    if (entry.type === "question") {
      const isApproved = entry.answer.type === "yes" || entry.answer.type === "always";
      agent.step?.effects.push({ type: "approval", subject: entry.subject, isApproved });
    }
  }
  return { runs, steps };
}

function toRun(program: string, flags: string[], tokens: number): Run {
  const quoted = flags.map((flag) => (flag.includes(" ") ? `"${flag}"` : flag));
  const command = [program, ...quoted].join(" ");
  if (!flags.includes("--context-window")) return { command };
  return { command, window: { tokens, compactsAbove: tokens * NEARLY_FULL } };
}

function startStep(agent: Agent, body: string, run: number): Step {
  const { messages, tools } = readRequest(body);
  // From day 4, the loop reports the size of each of its own requests. Any other is for a summary.
  const isForSummary = agent.countsTokens && agent.tokens === undefined;
  const isAfterSummary = agent.step?.asker === "summariser";
  const findNew = isAfterSummary ? notSentBefore : afterSharedStart;
  const isNew = findNew(messages, isForSummary ? [] : agent.sentBefore);

  const step: Step = {
    run,
    asker: agent.isSubagent ? "subagent" : "agent",
    typed: agent.typed,
    messages: messages.map((message, i) => ({ ...message, isNew: isNew[i] })),
    tools,
    tokens: agent.tokens,
    isAfterSummary,
    effects: [],
  };
  if (isForSummary) step.asker = "summariser";
  else agent.sentBefore = messages;
  agent.step = step;
  agent.typed = [];
  agent.tokens = undefined;
  return step;
}

const isSame = (a: Message, b?: Message) =>
  a.role === b?.role && a.content === b.content && a.extra === b.extra;

// A question that the user asks for a second time is still a new message.
function afterSharedStart(messages: Message[], before: Message[]): boolean[] {
  const firstNew = messages.findIndex((message, i) => !isSame(message, before[i]));
  return messages.map((_, i) => firstNew >= 0 && i >= firstNew);
}

// Compaction moves the messages that it keeps, and moving does not make them new. The latest reply
// and its result are always new, even if an earlier result had the same text.
function notSentBefore(messages: Message[], before: Message[]): boolean[] {
  const latestReply = messages.findLastIndex(({ role }) => role === "assistant");
  return messages.map(
    (message, i) => i >= latestReply || !before.some((old) => isSame(message, old)),
  );
}

function addEvent(agent: Agent, event: Event): void {
  if (event.type === "request") {
    agent.tokens = event.tokens;
    agent.countsTokens = true;
  }
  // The program reads the files that a task names before any reply, so no step caused those reads.
  if (event.type === "task") agent.step = undefined;
  const effect = toEffect(event);
  if (effect) agent.step?.effects.push(effect);
}

function toEffect(event: Event): Effect | undefined {
  switch (event.type) {
    case "observation":
      return { type: "tool", tool: event.tool, isError: event.status !== "ok", text: event.text };
    case "unusable":
      return { type: "correction", text: event.text };
    case "check":
      return { type: "check", command: event.command };
    case "verdict":
      // With no --verify, the gate accepts an answer without running anything.
      if (event.accepted && event.verified === null) return undefined;
      return { type: "verdict", isAccepted: event.accepted, text: event.text };
    case "attempt":
      return { type: "rollback", text: event.text };
    case "end":
      if (event.outcome.status === "done") return { type: "answer", text: event.outcome.answer };
      return { type: "stopped", text: event.outcome.reason };
  }
}
