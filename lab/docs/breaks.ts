// Each lesson's "break it" experiment: a line to delete, and the check that then fails.
import { CHECKS } from "../checks/index.ts";
import { alteredDay } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";

export type Break = { file: string; line: string; word: string };

// biome-ignore format: the table has one row a line.
export const BREAKS: Record<number, Break> = {
  1: { file: "agent.ts", word: "remembers", line: 'history.push({ role: "assistant", content: reply.text });' },
  2: { file: "agent.ts", word: "sends", line: 'history.push({ role: "user", content: observations.map(formatObservation).join("\\n") });' },
  3: { file: "files.ts", word: "approval", line: 'await permit({ ...guard.ratePath(file, "Write"), detail: diff.text }, signal);' },
  4: { file: "log.ts", word: "continue", line: "for (const event of events) addToView(event);" },
  5: { file: "agent.ts", word: "evidence", line: 'remember({ type: "verdict", ...verdict });' },
};

// Each of these takes out one call to the kit.
// biome-ignore format: the table has one row a line.
export const WITHOUT_KIT: Record<number, Break> = {
  1: { file: "model.ts", word: "valid", line: "model = wire.withServerQuirks(model, endpoint);" },
  2: { file: "agent.ts", word: "beside", line: "reply = protocol.tidy(reply, tools);" },
  3: { file: "files.ts", word: "CRLF", line: "edit = files.tidyEdit(edit, before, args.all);" },
  4: { file: "split.ts", word: "summariser", line: "else stays.push(...memory.quotesIn(block));" },
  5: { file: "protect.ts", word: "rewritten", line: "before = protection.withoutLeftovers(before, view);" },
};

// Does what the lesson tells the learner to, and gives back the failure that they see.
export async function runBreak(day: number, { file, line, word }: Break): Promise<string> {
  const program = await alteredDay(day, [file, line, ""]);
  for (const { name, run } of CHECKS[day].filter(({ name }) => name.includes(word))) {
    const error = await withTrial(program, run).then(
      () => undefined,
      (error: Error) => error,
    );
    if (error) return `  not yet  ${name}\n           ${error.message.split("\n")[0]}`;
  }
  throw new Error(`Day ${day}'s experiment breaks nothing.`);
}
