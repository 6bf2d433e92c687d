// Each lesson's "break it" experiment: a line to delete, and the check that then fails.
import { execFile } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bareEnvironment, dayFolder, ROOT, scratchFolder, TSX } from "./course.ts";
import { copyFolder } from "./stage.ts";

export const BREAKS: Record<number, { file: string; line: string; word: string }> = {
  1: {
    file: "agent.ts",
    line: 'history.push({ role: "assistant", content: answer });',
    word: "remembers",
  },
  2: {
    file: "parse.ts",
    line: 'if (actions.length > 0) dropped.push("final"); // written before the result was known: a guess',
    word: "beside",
  },
  3: {
    file: "files/change.ts",
    line: 'await permit({ ...request, detail: diff(String(before ?? ""), String(after)) }, signal);',
    word: "approval",
  },
  4: {
    file: "memory/view.ts",
    line: 'if (event.type === "action" && last) last.started++;',
    word: "uncertain",
  },
  5: { file: "agent.ts", line: 'agent.emit({ type: "verdict", ...verdict });', word: "evidence" },
};

// Does what the lesson tells the learner to, and gives back the failure that they see.
export async function runBreak(day: number): Promise<string> {
  const { file, line, word } = BREAKS[day];
  const folder = scratchFolder();
  try {
    copyFolder(dayFolder(day), folder);
    const pieces = readFileSync(join(folder, file), "utf8").split(line);
    if (pieces.length !== 2) throw new Error(`day${day}/${file} must hold this line once: ${line}`);
    writeFileSync(join(folder, file), pieces.join(""));
    const args = [...TSX, join(ROOT, "lab/check.ts"), String(day), folder, word];
    const output = await new Promise<string>((resolve) => {
      execFile(process.execPath, args, { env: bareEnvironment() }, (_, stdout) => resolve(stdout));
    });
    const failure = /^ {2}not yet .*\n.*/m.exec(output)?.[0];
    if (!failure) throw new Error(`Day ${day}'s experiment breaks nothing:\n${output}`);
    return failure;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
