// After /undo the tree is as it was, or what is not has been named, and nothing is lost.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { seeded } from "../harness/random.ts";
import { seeds } from "./support/cases.ts";
import { asOrdinaryUser, repository, treeOf } from "./support/repository.ts";

// Each file's text is its own, and each sort of uncommitted work is there.
const WORK = `mkdir src doc out empty; printf '*.log\nout/\n' > .gitignore
for f in src/a src/b doc/c d e; do echo "$f committed" > $f; done; ln -s d link
git add -A; git commit -qm Start; echo stashed >> e; git stash -q
echo staged >> src/a; git add src/a; echo unstaged >> d
for f in doc/new x.log out/o; do echo "$f uncommitted" > $f; done`;
const IGNORED = ["x.log", "out/o"];
const NAMES = "src src/a src/b doc doc/c doc/new d e link lib lib/a empty x.log out out/o".split(
  " ",
);
const GIT_STATE = "git rev-parse HEAD; git symbolic-ref HEAD; git stash list; git ls-files --stage";

// biome-ignore format: the table has one row a line.
const COMMANDS = [
  (a, b) => `mv ${a} ${b}`,
  (a, b) => `mv ${a} ${b} && ln -s ${b} ${a}`,
  (a, b) => `mv ${a} swap && mv ${b} ${a} && mv swap ${b}`,
  (a, b) => `ln -sfn ${a} ${b}`,
  (a, b) => `cp -R ${a} ${b}`,
  (a) => `rm -rf ${a}`,
  (a) => `rm -rf ${a}; mkdir -p ${a}/deep`,
  (a, _, n) => `rm -rf ${a}; echo new ${n} > ${a}`,
  (a, _, n) => `echo more ${n} >> ${a}`,
  (a, _, n) => `echo other ${n} > swap && mv swap ${a} && git add -f ${a}`,
  (a) => `chmod 750 ${a}`,
  (a, b) => `git mv ${a} ${b}`,
  (a) => `git rm -rqf ${a}`,
  ...["stash -u", "stash pop", "reset --hard", "clean -fd", "add -A", "commit -am Go", "checkout -b b"].map((words) => () => `git ${words}`),
  () => "echo > .gitignore",
];

test("/undo brings the tree back, or names what it did not and loses nothing", async (t) => {
  let wholeCount = 0;
  for (const seed of seeds(25)) {
    const random = seeded(seed);
    const { root, home, changes, during, run, remove } = repository(t, WORK);
    const [before, gitBefore] = [treeOf(root), run(GIT_STATE).stdout];
    const command = (n) => random.pick(COMMANDS)(random.pick(NAMES), random.pick(NAMES), n);
    const turn = Array.from({ length: 1 + random.below(2) }, (_, n) =>
      Array.from({ length: 1 + random.below(3) }, (_, m) => command(`${n}${m}`)).join("; "),
    );
    for (const line of turn) await during(line);
    const changed = treeOf(root);
    const { text } = changes.undo();
    const after = treeOf(root);
    const story = `SEED=${seed}\n${turn.join("\n")}\n${text}`;

    const admitted = text.split("\n").filter((line) => /^(Left|Not undone)/.test(line));
    const named = admitted.flatMap((line) =>
      line.split(/[ ,:]+/).map((w) => w.replace(/\/?\.?$/, "")),
    );
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      if (isDeepStrictEqual(before.get(name), after.get(name))) continue;
      const isNamed = named.some((word) => name === word || name.startsWith(`${word}/`));
      assert(isNamed, `${name} differs, and is not named. ${story}`);
    }
    // An ignored file that a command itself destroys is beyond anyone's reach.
    const mine = [...before].filter(([name]) => !IGNORED.includes(name));
    const kept = [...after, ...treeOf(join(home, "undone"))].map(([, file]) => file.text);
    for (const [name, file] of [...mine, ...changed]) {
      assert(!file.text || kept.includes(file.text), `The text of ${name} is lost. ${story}`);
    }
    if (run(GIT_STATE).stdout !== gitBefore) assert.match(text, /git's/, story);
    if (isDeepStrictEqual(before, after)) wholeCount++;
    remove();
  }
  assert(wholeCount >= Math.floor(seeds(25).length / 2));
});

for (const command of [
  "mv src lib && ln -s lib src",
  "rm doc/*; mv d swap; mv doc d; mv swap doc",
  "rm -r empty; mkdir -p lib/deep; chmod 700 src",
]) {
  test(`/undo brings the whole tree back after: ${command}`, async (t) => {
    const { root, changes, during } = repository(t, WORK);
    const before = treeOf(root);
    await during(command);
    assert.doesNotMatch(changes.undo().text, /Left/);
    assert.deepEqual(treeOf(root), before);
  });
}

test("/undo leaves an ignored file that was changed and then added", async (t) => {
  const { root, changes, during } = repository(t, WORK);
  await during(
    "echo new > swap; mv swap x.log; echo new > swap; mv swap out/o; git add -f x.log out",
  );
  assert.match(changes.undo().text, /Left out\/o alone.*\nLeft x\.log alone/);
  assert(fs.existsSync(join(root, "x.log")) && fs.existsSync(join(root, "out/o")));
});

test("/undo says that the stash has moved, and its advice brings the entry back", async (t) => {
  const { changes, during, run } = repository(t, WORK);
  await during("git stash pop");
  const [, id] = /git's stash, which was (\w+).*git stash store ID/.exec(changes.undo().text);
  assert.match(run(`git stash store ${id} && git stash show -p`).stdout, /\+stashed/);
});

test("/undo removes nothing that it cannot put back, and can be tried again", async (t) => {
  const { root, home, changes, during, run } = repository(t, WORK);
  const before = treeOf(root);
  await during("mv src/a moved; echo more >> moved");
  run("chmod 555 src");
  const first = asOrdinaryUser(home, () => changes.undo().text);
  run("chmod 755 src");
  assert.match(first, /Left src\/a alone.*Left moved alone.*run \/undo again/s);
  assert.match(changes.undo().text, /Restored src\/a.*Removed moved/s);
  assert.deepEqual(treeOf(root), before);
});

test("a change to a file whose name is not UTF-8 is said not to be known", async (t) => {
  const { changes, during } = repository(t, "echo a > $'caf\\xe9'; git add .");
  await during("echo b >> caf*");
  assert.match(changes.ofThisTurn().notCovered, /not UTF-8: caf/);
});

test("/undo leaves a new file that may be an ignored one, moved and edited", async (t) => {
  const { changes, during } = repository(t, WORK);
  await during("sed s/x/y/ x.log > kept; rm x.log");
  assert.match(changes.undo().text, /Left kept alone.*x\.log, which git ignores/s);
});

test("/undo removes a new file from a folder whose other files are ignored", async (t) => {
  const setup = "mkdir logs; touch logs/x; printf 'logs/*\\n!logs/keep' > .gitignore";
  const { changes, during } = repository(t, setup);
  await during("touch logs/keep");
  assert.match(changes.undo().text, /^Removed logs\/keep\.\n[^\n]*$/);
});

test("/undo knows what happened in folders that had long been unchanged", async (t) => {
  const { changes, during } = repository(t, `${WORK}; mkdir src/deep; touch src/deep/y.log`);
  await during("sleep 2.1"); // A folder that has changed in the last two seconds is always listed.
  await during("touch empty/new; echo more >> src/deep/y.log");
  assert.match(changes.undo().text, /Removed empty\/new.*y\.log, which git ignores/s);
});
