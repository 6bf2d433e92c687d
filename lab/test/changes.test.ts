// A first snapshot takes git's word for a file only where git holds its exact bytes.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findStaged, isAsStaged } from "../../kit/files/changes/staged.ts";
import { repository } from "./support/repository.ts";

const MIXED = String.raw`printf 'a\r\nb\nc\r\n' > f`;
const CRLF = String.raw`printf 'a\r\nb\r\n' > f`;
const ROT13 = "git config filter.rot.clean 'touch ../ran; tr a-z n-za-m'";

const STATES = {
  "as it is": "echo text > f; chmod 600 f; git add f",
  "with mixed line ends under text=auto": `echo '* text=auto' > .gitattributes; ${MIXED}; git add f`,
  "with mixed line ends under autocrlf": `git config core.autocrlf input; ${MIXED}; git add f`,
  "under a setting that is gone": `${CRLF}; git -c core.autocrlf=true add f`,
  "with mixed line ends under a setting that is gone": `${MIXED}; git -c core.autocrlf=true add f`,
  "through a filter that keeps its size": `${ROT13}; echo 'f filter=rot' > .git/info/attributes; echo text > f; git add f`,
  "with an ident": "echo 'f ident' > .gitattributes; echo '$Id: 1 $' > f; git add f",
  "and then changed, with its old size and mtime": `echo old > f; touch -t 202001010000 f; git add f; sleep 0.02; echo new > f; touch -t 202001010000 f`,
  "and changed while assumed unchanged": `echo old > f; git add f; git update-index --assume-unchanged f; sleep 0.02; echo new > f`,
  "only as an intent": "echo text > f; git add -N f",
  "and since copied": "echo text > f; git add f; cp f g; mv g f",
};

for (const [state, setup] of Object.entries(STATES)) {
  test(`/undo restores a file that was staged ${state}`, async (t) => {
    const { root, home, changes, during } = repository(t, setup);
    const file = join(root, "f");
    const before = [fs.readFileSync(file), fs.statSync(file).mode];
    await during("rm f");
    assert.match(changes.undo().text, /^Restored f\./);
    assert.deepEqual([fs.readFileSync(file), fs.statSync(file).mode], before);
    assert.equal(fs.existsSync(join(home, "ran")), false);
  });
}

test("files that git holds exactly need not be read, and touching one is no change", async (t) => {
  const setup = `echo '*.js text' > .gitattributes; ${CRLF}; cp f crlf.js; echo a > 名.js; git add .`;
  const { root, changes, during } = repository(t, setup);
  const staged = [...(await findStaged(root))];
  const trusted = staged.filter(([name, file]) => isAsStaged(file, fs.lstatSync(join(root, name))));
  assert.deepEqual(trusted.map(([name]) => name).sort(), [".gitattributes", "f", "名.js"]);
  await during("touch *");
  assert.deepEqual(changes.ofThisTurn().changedFiles, []);
});

test("changes inside an inner repository are known", async (t) => {
  const { changes, during } = repository(t, "git init -q inner; echo a > inner/a");
  await during("echo b >> inner/a; echo n > inner/new");
  assert.deepEqual(changes.ofThisTurn().changedFiles, ["inner/a", "inner/new"]);
});
