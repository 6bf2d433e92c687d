// A careless version of a known edit gives the file that was meant, or a refusal.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findEdit } from "../../kit/files/index.ts";
import { listFiles, ROOT } from "../harness/course.ts";
import { seeded } from "../harness/random.ts";
import { seeds } from "./support/cases.ts";

const indentOf = (line) => /^[ \t]*/.exec(line)[0];
const filled = (lines) => lines.filter((line) => line.trim() !== "");
const eachLine = (change) => (text) => text.replace(/^.+/gm, change);

// Writes blocks inside blocks. Each line has a number of its own, so that it can be found.
function nested(random, step, opener, leaf, maxDepth) {
  const lines = [];
  let depth = 0;
  while (lines.length < 40) {
    const opens = depth < maxDepth && (depth === 0 || random.below(3) === 0);
    lines.push(step.repeat(depth) + (opens ? opener : leaf)(lines.length + 10));
    depth = opens ? depth + 1 : depth - (random.below(3) === 0 ? 1 + random.below(depth) : 0);
    if (!opens && random.below(6) === 0) lines.push("");
  }
  return lines;
}

const OWN_SOURCE = listFiles(join(ROOT, "kit")).map((name) => join(ROOT, "kit", name));
// biome-ignore format: the table has one row a line.
const LANGUAGES = [
  { step: "    ", opener: "if ready:", linesOf: (r) => nested(r, "    ", (n) => `if a${n}:`, (n) => `v${n} = ${n}`, 4) },
  { step: "  ", opener: "group:", linesOf: (r) => nested(r, "  ", (n) => `key${n}:`, (n) => `size${n}: ${n}`, 4) },
  { step: "\t", opener: "all:", linesOf: (r) => nested(r, "\t", (n) => `out${n}: in${n}`, (n) => `cc -O${n}`, 1) },
  { step: "  ", opener: "if (ready) {", linesOf: (r) => readFileSync(r.pick(OWN_SOURCE), "utf8").trimEnd().split("\n") },
];

// Each takes the old lines, and gives the new ones. The first two bring no new depth.
const SAME_DEPTH = [
  (lines) => [...lines.slice(0, -1), `${lines.at(-1)}0`],
  (lines) => [...lines, `${indentOf(lines.at(-1))}added`],
];
const EDITS = [
  ...SAME_DEPTH,
  (lines) => [`${indentOf(lines[0])}@first`, ...lines],
  (lines, { step, opener }) => [indentOf(lines[0]) + opener, ...lines.map((l) => l && step + l)],
  (lines, { step, opener }) => [...lines, "", opener, `${step}last`],
  (lines) => lines.slice(1),
];

// Each gives a careless version of a text. `depth` is the indentation that both texts share.
const SHIFTS = {
  "shifted left": (text, depth) => text.replace(new RegExp(`^${depth}`, "gm"), ""),
  "shifted a little left": (text, depth) =>
    text.replace(new RegExp(`^${depth[0] ?? ""}`, "gm"), ""),
  "shifted right": eachLine((line) => `  ${line}`),
};
const SLIPS = {
  "two spaces for four": (text) =>
    text.replace(/^ +/gm, (spaces) => spaces.slice(spaces.length / 2)),
  "four spaces for two": (text) => text.replace(/^ +/gm, "$&$&"),
  "spaces for tabs": (text) => text.replaceAll("\t", "    "),
  "run together": (text) => text.trim().replace(/\n\s*/g, " "),
  "with escaped line breaks": (text) => text.replaceAll("\n", "\\n"),
  "with a blank line after it": (text) => `${text.trimEnd()}\n\n`,
};

function applied(text, old, fresh) {
  const file = Buffer.from(text);
  try {
    const { start, end, replacement } = findEdit(file, { old, new: fresh });
    return String(Buffer.concat([file.subarray(0, start), replacement, file.subarray(end)]));
  } catch {
    return undefined;
  }
}

function knownEdit(random) {
  const language = random.pick(LANGUAGES);
  const lines = language.linesOf(random);
  const at = random.below(lines.length);
  const old = lines.slice(at, at + 1 + random.below(4));
  const flat = (some) => some.map((line) => line.trim()).join("\n");
  const isUnique = flat(lines).indexOf(flat(old)) === flat(lines).lastIndexOf(flat(old));
  if (!isUnique || old[0] === "" || old.at(-1) === "") return knownEdit(random);

  const edit = random.pick(EDITS);
  const fresh = edit(old, language);
  const ending = fresh.length === 0 || random.below(2) ? "\n" : "";
  const fileWith = (middle) => `${lines.toSpliced(at, old.length, ...middle).join("\n")}\n`;
  const [depth] = filled([...old, ...fresh])
    .map(indentOf)
    .sort((a, b) => a.length - b.length);
  const texts = [old, fresh].map((some) => (some.length > 0 ? some.join("\n") + ending : ""));
  return { old, fresh, texts, depth, fileWith, keepsDepth: SAME_DEPTH.includes(edit) };
}

test("a careless edit gives the file that was meant, or is refused", () => {
  for (const seed of seeds(600)) {
    const { old, fresh, texts, depth, fileWith } = knownEdit(seeded(seed));
    const [file, meant] = [fileWith(old), fileWith(fresh)];
    const check = (how, result, right = meant) => {
      assert(
        result === undefined || result === right,
        `${how}, SEED=${seed}: ${JSON.stringify(texts)}`,
      );
    };
    assert.equal(applied(file, ...texts), meant, `exact, SEED=${seed}`);
    // Deleting "}" can leave another "}" in its place, and old then matches exactly once more.
    const matchesAnew = fresh.length < old.length && meant.includes(texts[0]);
    if (!matchesAnew) check("sent twice", applied(meant, ...texts));
    const grown = fileWith([...old.slice(0, -1), `${old.at(-1)}7`]);
    if (texts[0].endsWith("\n")) check("grown since", applied(grown, ...texts), grown);
    for (const [how, slip] of Object.entries({ ...SHIFTS, ...SLIPS })) {
      const careless = texts.map((text) => text && slip(text, depth));
      // If old is still whole lines of the file, this is an exact edit that asks for something else.
      const isAnotherEdit = `\n${file}`.includes(`\n${careless[0]}`);
      const isPartOfALine = how === "run together" && file.includes(careless[0]);
      if (!isAnotherEdit && !isPartOfALine) check(how, applied(file, ...careless));
    }
  }
});

test("an edit that is only shifted is forgiven", () => {
  for (const seed of seeds(600)) {
    const { old, fresh, texts, depth, fileWith, keepsDepth } = knownEdit(seeded(seed));
    // One line with no indentation cannot say how the lines after it are meant.
    if (!keepsDepth || (old.length === 1 && fresh.length > 1)) continue;
    for (const [how, shift] of Object.entries(SHIFTS)) {
      const careless = texts.map((text) => shift(text, depth));
      const isForgiven = applied(fileWith(old), ...careless) === fileWith(fresh);
      assert(isForgiven, `${how}, SEED=${seed}: ${JSON.stringify(careless)}`);
    }
  }
});
