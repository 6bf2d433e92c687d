// Holds the kit to its shape: parts with one entry each, no cycle, no state, and no days.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { readSource } from "../docs/source.ts";
import { DAYS, listFiles, ROOT } from "../harness/course.ts";

const filesOf = (folder) => listFiles(join(ROOT, folder)).map((name) => join(folder, name));
const KIT = filesOf("kit");
const DAY_FILES = [...DAYS.flatMap((day) => filesOf(`day${day}`)), ...filesOf("extras")];
const partOf = (path) =>
  path
    .split("/")
    .slice(0, path.startsWith("kit/") ? 2 : 1)
    .join("/");

function importsOf(path) {
  const names = [...readSource(path).matchAll(/(?:from |import\()"([\w.:/-]+)"[;)]/g)];
  const ours = names.map(([, name]) => name).filter((name) => !/^(node:|dotenv$)/.test(name));
  return ours.map((name) => join(dirname(path), name));
}

function findCycle(nodes, next, trail = [], done = new Set()) {
  for (const node of nodes) {
    if (trail.includes(node)) return [...trail, node];
    if (done.has(node)) continue;
    const cycle = findCycle(next(node), next, [...trail, node], done);
    if (cycle) return cycle;
    done.add(node);
  }
}

test("a day or a part imports its own files and the kit's entries, and only day 5 the extras", () => {
  for (const path of [...KIT, ...DAY_FILES]) {
    for (const target of importsOf(path)) {
      const isOwn = partOf(target) === partOf(path) && partOf(path) !== "extras";
      const isExtra = partOf(path) === "day5" && partOf(target) === "extras";
      const isAllowed = isOwn || isExtra || /^kit\/\w+\/index\.ts$/.test(target);
      assert(isAllowed, `${path} imports ${target}`);
    }
  }
});

test("imports run one way, those of types too", () => {
  assert.deepEqual(findCycle([...KIT, ...DAY_FILES], importsOf), undefined);
});

test("the kit has no variable of its own, and knows of no day", () => {
  for (const path of KIT) {
    const state = /^(export )?(let |const .* = (new (Weak)?(Map|Set)(<.*>)?\(\)|\[\]|\{\});)/m;
    assert.doesNotMatch(readSource(path), state, path);
    assert.doesNotMatch(readSource(path), /\bday ?\d/i, path);
  }
});

// These are the objects that the kit gives out, by the names that the days give them.
const OBJECTS =
  "terminal workspace project changes protection session tally window shell approvals progress stream";

function namesUsedBy(day) {
  const source = filesOf(`day${day}`).map(readSource).join("\n");
  const code = source.replace(/^import .*|(^| )\/\/ .*/gm, "");
  const owners = [...readdirSync(join(ROOT, "kit")), ...OBJECTS.split(" ")];
  const member = new RegExp(`(?<![\\w/"]|\\w\\.)(${owners.join("|")})\\.[a-z]\\w*`, "g");
  // In a day, `settings` is plain data and `tools` is its own table.
  const members = code.match(member).filter((name) => !/^(settings|tools)\./.test(name));
  const classes = code.match(/(?<=new )protocol\.\w+/g) ?? [];
  const imports = [...source.matchAll(/^import \{ (.*) \} from "..\/kit\/(\w+)/gm)];
  const imported = imports.flatMap(([, list, part]) => {
    const values = list.split(", ").filter((name) => !name.startsWith("type "));
    return values.map((name) => `${part}.${name}`);
  });
  return [...new Set([...members, ...classes, ...imported])].sort();
}

test("docs/kit.md lists just the names that day 5 uses, and there are about 100", () => {
  const [map, earlierDays] = readSource("docs/kit.md").split(/^## .*/m);
  const listedIn = (text) => text.match(/(?<=`)\w+\.\w+(?=`)/g);
  const used = namesUsedBy(5);
  assert.deepEqual(listedIn(map.slice(map.indexOf("|"))).sort(), used);
  assert(used.length <= 110 && map.includes(`${used.length} names`), `There are ${used.length}.`);
  const others = DAYS.flatMap(namesUsedBy).filter((name) => !used.includes(name));
  assert.deepEqual(listedIn(earlierDays).sort(), [...new Set(others)].sort());
  for (const part of readdirSync(join(ROOT, "kit"))) assert(map.includes(`kit/${part}/index.ts`));
});

test("day 1 loads nothing of kit/files", () => {
  const isOfValues = (path) => (target) =>
    !new RegExp(`^import type .*/${target.split("/").slice(-2).join("/")}"`, "m").test(
      readSource(path),
    );
  const loaded = new Set(["day1/index.ts"]);
  for (const path of loaded)
    for (const target of importsOf(path).filter(isOfValues(path))) loaded.add(target);
  assert(loaded.has("kit/terminal/diffs.ts"));
  assert.deepEqual(
    [...loaded].filter((path) => path.startsWith("kit/files")),
    [],
  );
});
