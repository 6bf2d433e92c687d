// Says which lines of the real source did the work of a step. A line is named by a piece of its code.
import type { Effect, Part, Step } from "../data.ts";

// A mark with no `part` is a line that is shown only to make the others easier to follow.
export type Mark = { path: string; code: string; part?: Part };

function marks(path: string, part: Part | undefined, ...pieces: string[]): Mark[] {
  return pieces.map((code) => ({ path, code, part }));
}

export function marksFor(step: Step, day: number, extra?: string): Mark[] {
  if (day === 1) return chatMarks();
  if (step.asker === "summariser") return summaryMarks(`day${day}/window.ts`);
  if (extra === "rewrite") return rewriteMarks(step);

  const loop = `day${day}/agent.ts`;
  const found = [
    ...marks(loop, undefined, "for (let step = 1"),
    ...marks(loop, 1, "let reply = await ask"),
  ];
  if (step.reply !== undefined) found.push(...marks(loop, 2, "protocol.tidy(", "= parse(reply)"));
  if (step.isAfterSummary) found.push(...marks(`day${day}/window.ts`, 1, "viewAfter(summary)"));
  if (extra === "native") found.push(...marks("day5/window.ts", 1, "return nativeMessages("));
  if (extra === "images")
    found.push(...marks("extras/images.ts", 1, "message.images.map(", '"image_url"'));
  if (extra === "notes")
    found.push(...marks("day5/window.ts", 1, "notes.forPrompt()", "SYSTEM + saved"));
  const isAnswer = step.effects.every((effect) => effect.type !== "tool");
  for (const effect of step.effects) {
    found.push(...(isAnswer ? answerMarks(effect, day) : actionMarks(effect, day, extra)));
  }
  return found;
}

function chatMarks(): Mark[] {
  return [
    ...marks("day1/agent.ts", 1, 'history.push({ role: "user"', "await ask("),
    ...marks("day1/agent.ts", 2, 'history.push({ role: "assistant"'),
    ...marks("day1/agent.ts", 3, "return turn.answered("),
  ];
}

// --rewrite has a loop of its own.
function rewriteMarks({ effects }: Step): Mark[] {
  const loop = "extras/rewrite.ts";
  const isRolledBack = effects.some(({ type }) => type === "rollback");
  return [
    ...marks(loop, 1, 'type: "instruction"', "await parts.ask("),
    ...marks(loop, 2, "= planFor("),
    ...marks(loop, 3, "await parts.runActions(", "await parts.runCheck("),
    ...(isRolledBack
      ? marks("extras/attempts.ts", 3, "= await rollBack(parts)")
      : marks(loop, 3, "if (tally.verified)")),
  ];
}

function summaryMarks(path: string): Mark[] {
  return [
    ...marks(path, 1, "const isNearlyFull =", "await summarise(KEPT_SHARE", "return ask([system"),
    ...marks(path, 3, "viewAfter(summary)"),
  ];
}

// These are for a reply in which the model called no tool.
function answerMarks(effect: Effect, day: number): Mark[] {
  const loop = `day${day}/agent.ts`;
  if (effect.type === "correction") return marks(loop, 3, "if (reply.problem)");
  if (effect.type === "answer") return marks(loop, 3, "return turn.answered(");
  if (effect.type === "check") {
    return marks("day5/gate.ts", 3, "runShell(settings.verify", "await changes.duringCheck(");
  }
  if (effect.type !== "verdict") return [];
  return [
    ...marks(loop, 3, "await gate(signal)", 'remember({ type: "verdict"'),
    ...marks("day5/gate.ts", 3, "return rejectOpenTodos()"),
  ];
}

// These are for a reply in which the model called a tool.
function actionMarks(effect: Effect, day: number, extra?: string): Mark[] {
  const loop = `day${day}/agent.ts`;
  if (effect.type === "approval") return marks(`day${day}/permit.ts`, 3, "await terminal.ask(");
  if (effect.type === "check") return marks(loop, 3, "await runFinalCheck(");
  if (effect.type === "rollback") {
    return marks("extras/attempts.ts", 3, "= await rollBack(parts)", 'remember({ type: "attempt"');
  }
  if (effect.type === "answer" && extra === "attempts") {
    return marks("extras/attempts.ts", 3, "if (tally.verified)");
  }
  if (effect.type !== "tool") return [];

  const found = marks(loop, 3, "await runActions(actions");
  if (day <= 3) found.push(...marks(loop, 3, "observations.map(formatObservation)"));
  if (effect.tool === "delegate") found.push(...marks("extras/subagents.ts", 3, "=> runSubagent("));
  if (effect.tool === "save_memory") {
    found.push(...marks("extras/notes.ts", 3, "await permit(", "await folder.write("));
  }
  // The name of an MCP server's tool is like "tickets__get-ticket".
  if (effect.tool.includes("__")) found.push(...marks("extras/mcp.ts", 3, '"tools/call"'));
  return found;
}
