// Rebuilds a one-file version as it stands after each step of its lesson.
import { readFileSync } from "node:fs";
import { oneFileOf, ROOT } from "../harness/course.ts";
import { diffTexts } from "./compare.ts";
import { REMOVED_LINES, STEPS } from "./steps.ts";

// This maps each paragraph's name to its text, in the order of the file.
export type Parts = Map<string, string>;

// A paragraph is named after its first declaration: "function ask" is "ask".
const NAME = /^(?:(?:async )?(?:function|const|let|type) )?([\w.]+)/m;

export function partsOf(day: number, root = ROOT): Parts {
  if (day === 0) return new Map();
  const paragraphs = readFileSync(oneFileOf(day, root), "utf8")
    .trimEnd()
    .split(/\n\n(?=\S)/);
  return new Map(paragraphs.map((text) => [NAME.exec(text)?.[1] ?? text, text]));
}

// Step 0 is the file of the day before.
export function afterStep(day: number, step: number, root = ROOT): Parts {
  const done = STEPS[day].slice(0, step).flatMap(({ parts }) => parts);
  const laterEdits = STEPS[day].slice(step).flatMap(({ edits = {} }) => Object.entries(edits));
  const yesterday = partsOf(day - 1, root);
  const parts: Parts = new Map();
  for (const [name, finished] of partsOf(day, root)) {
    const text = done.includes(name) ? laterEdits.reduce(undoEdit, finished) : yesterday.get(name);
    if (text) parts.set(name, text);
  }
  return parts;
}

function undoEdit(text: string, [finished, earlier]: [string, string]): string {
  if (earlier) return text.replace(finished, earlier);
  const lines = text.split("\n").filter((line) => !line.includes(finished));
  return lines.join("\n");
}

export function textOf(parts: Parts): string {
  return `${[...parts.values()].join("\n\n")}\n`;
}

// Returns a sentence for each way in which the five files are out of step.
export function findOneFileDrift(root = ROOT): string[] {
  return Object.entries(STEPS).flatMap(([key, steps]) => {
    const day = Number(key);
    const [before, after] = [partsOf(day - 1, root), partsOf(day, root)];
    const taught = steps.flatMap(({ parts }) => parts);
    const names = new Set([...before.keys(), ...after.keys(), ...taught]);
    const problems = [...names]
      .filter((name) => (before.get(name) !== after.get(name)) !== taught.includes(name))
      .map((name) => `"${name}" must differ from the day before only if a step teaches it`);
    const lines = day > 1 ? diffTexts(textOf(before), textOf(after)) : [];
    const removed = lines.filter((line) => line.startsWith("-")).length;
    if (removed !== REMOVED_LINES[day])
      problems.push(`it removes ${removed} lines of the day before`);
    const mend = "Copy your fix to the later files, or update lab/drift/steps.ts.";
    return problems.map((problem) => `The one-file version of day ${day}: ${problem}. ${mend}`);
  });
}
