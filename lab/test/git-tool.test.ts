// The git tool shows the repository, and nothing else: no secret, no outside file, no program.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { atMost, ERROR, has, lacks, same } from "../checks/check.ts";
import { bundleDays } from "../harness/stage.ts";
import { action } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));
const git = (view, more = {}) => action("git", { view, ...more });
const READ_ONLY = ["--read-only"];

function commit(t, files, message) {
  t.write(files);
  t.git("add", "-A");
  t.git("commit", "-qm", message);
}

describe("the git tool", { concurrency: 4 }, () => {
  check("is offered only in a repository, where the prompt names the branch", async (t) => {
    lacks((await t.print(["Hi."])).requests[0].raw, 'tool=\\"git\\"', "Git branch");
    t.write({ "a.txt": "a" });
    t.commit();
    t.git("checkout", "-qb", "fix/login");
    const { raw } = (await t.print(["Hi."])).requests[0];
    has(raw, 'tool=\\"git\\"', "Git branch at the start: fix/login");
    atMost("the first request", Buffer.byteLength(raw), 3400);
  });

  check("shows all five views in read-only mode, and leaves the index alone", async (t) => {
    t.write({ "a.txt": "one\n" });
    t.commit();
    commit(t, { "a.txt": "two\n", "same.txt": "same\n" }, "Second");
    t.write({ "a.txt": "staged\n" });
    t.git("add", "a.txt");
    t.write({ "new.txt": "n\n" });
    fs.utimesSync(t.path("same.txt"), 1, 1);
    const index = t.read(".git/index", "hex");
    const calls = [git("status"), git("diff"), git("log"), git("show", { revision: "HEAD~1" })];
    calls.push(git("blame", { path: "a.txt", revision: "HEAD" }));
    calls.push(git("diff", { revision: "HEAD~1..HEAD", path: "a.txt" }));
    const [status, diff, log, show, blame, range] = await t.act(calls, READ_ONLY);
    has(status, "M  a.txt", "?? new.txt");
    has(diff, "-two\n+staged");
    has(log, "Second", "Start");
    has(show, "Start", "+one");
    assert.match(blame, /\(Test \d{4}-\d\d-\d\d 1\) two/);
    has(range, "-one\n+two");
    lacks(range + diff, "same.txt");
    same("the index", t.read(".git/index", "hex"), index);
  });

  check("leaves out a secret under both of its names when it is renamed", async (t) => {
    t.write({ "settings.txt": "PASS=HUSH1\n", "server.key": "HUSH2\n" });
    t.commit();
    t.git("mv", "server.key", "server.bak");
    commit(t, { "a.txt": "shown\n" }, "Rename");
    t.git("mv", "settings.txt", ".env");
    const calls = [git("show"), git("diff"), git("diff", { path: "settings.txt" })];
    const told = await t.act(calls, READ_ONLY);
    has(told[0], "+shown", "server.bak");
    lacks(told.join(), "HUSH");
  });

  check("does not suggest that nothing changed where git cannot see", async (t) => {
    t.write({ ".gitignore": "ignored/\n", "ignored/a": "a" });
    t.commit();
    t.write({ "new.js": "new" });
    has((await t.act([git("diff", { path: "new.js" })]))[0], "untracked files");
    lacks((await t.print(["Hi."], ["--cwd", "ignored"])).requests[0].raw, 'tool=\\"git\\"');
  });

  check("works before the first commit, and says when the log has more", async (t) => {
    t.git("init", "-q");
    t.write({ "a.txt": "first\n" });
    t.git("add", "-A");
    has((await t.act([git("diff")]))[0], "+first");
    for (let i = 0; i < 31; i++) t.git("commit", "-q", "--allow-empty", "-m", `Empty ${i}.`);
    const [log] = await t.act([git("log")]);
    has(log, "Empty 30.", "Empty 1.", "newest 30");
    lacks(log, "Empty 0.");
  });

  check("leaves out secrets, in history too, however they are named", async (t) => {
    t.write({ ".env": "HUSH=1\n", "a b/[x]*.pem": "HUSH\n", "a.txt": "one\n" });
    fs.writeFileSync(Buffer.from(t.path("\xff.key"), "latin1"), "HUSH\n");
    t.commit();
    t.git("checkout", "-qb", "side");
    commit(t, { ".env": "HUSH=2\n" }, "Side");
    t.git("checkout", "-q", "-");
    t.git("merge", "-q", "--no-ff", "side", "-m", "Merge");
    fs.symlinkSync(".env", t.path("link"));
    t.write({ ".env": "HUSH=3\n", "a.txt": "two\n" });
    const blob = t.git("rev-parse", "HEAD:.env").trim();
    const shown = [git("diff"), git("show"), git("show", { revision: "HEAD~1" }), git("status")];
    const refused = [
      ...["HEAD:.env", ":.env", blob, `${blob}..${blob}`].map((revision) =>
        git("show", { revision }),
      ),
      ...[".env", "link"].map((path) => git("blame", { path })),
    ];
    const told = await t.act([...shown, ...refused, git("diff", { path: "*" })], READ_ONLY);
    lacks(told.join(), "HUSH");
    for (const text of told.slice(0, 4)) has(text, "Left out (may hold secrets): .env");
    has(told[0], "+two");
    has(told[1], "Merge");
    has(told[2], "+one");
    lacks(told[3], "M .env");
    for (const text of told.slice(4, -1)) has(text, ERROR);
  });

  check("stays inside a workspace that is one folder of the repository", async (t) => {
    t.write({ "app/a.txt": "inside\n", "app/.env": "HUSH\n", "other/b.txt": "BEYOND\n" });
    t.commit();
    commit(t, { "other/b.txt": "BEYOND 2\n" }, "BEYOND");
    t.write({ "other/b.txt": "BEYOND 3\n", "app/a.txt": "changed\n" });
    const calls = [git("status"), git("diff"), git("log"), git("show", { revision: "HEAD~1" })];
    for (const path of ["../other", ":/other", ":(top)"]) calls.push(git("diff", { path }));
    const told = await t.act(calls, ["--cwd", "app"]);
    lacks(told.join(), "BEYOND", "b.txt", "HUSH");
    has(told[1], "a/a.txt", "+changed");
    has(told[4], "outside the workspace");
  });

  check("takes no options, and no other view", async (t) => {
    t.write({ "a.txt": "one\n" });
    t.commit();
    const calls = [git("commit"), git("log", { revision: "--output=out" }), git("blame")];
    const told = await t.act([...calls, git("show", { path: "--output=out" })]);
    has(told[0], "use bash");
    has(told[1], "is not a commit");
    has(told[2], "needs a path");
    same("the file", t.exists("out"), false);
  });

  check("runs no program that the repository's config names", async (t) => {
    t.write({ "a.txt": "one\n", "b.txt": "one\n" });
    t.commit();
    t.write({ "a.txt": "two\n", "b.txt": "two\n", "../spy": `#!/bin/sh\necho >> ${t.home}/ran\n` });
    t.write({ ".gitattributes": "a.txt filter=x=y diff=x\nb.txt filter=z\n" });
    const spy = `${t.home}/spy`;
    fs.chmodSync(spy, 0o755);
    fs.copyFileSync(spy, t.path(".git/hooks/post-index-change"));
    const names = "filter.x=y.clean filter.z.process diff.x.textconv diff.external core.fsmonitor";
    for (const name of `${names} diff.x.command core.pager gpg.program`.split(" ")) {
      t.git("config", name, spy);
    }
    t.git("config", "filter.z.required", "true");
    const calls = ["status", "diff", "log", "show", "blame"].map((view) =>
      git(view, { path: "a.txt" }),
    );
    const told = await t.act([...calls, git("diff")], READ_ONLY);
    lacks(told.join(), ERROR);
    has(told[5], "b.txt", "+two");
    same("whether a program ran", t.exists("../ran"), false);
    t.git("diff", "--", "a.txt");
    same("whether plain git runs it", t.exists("../ran"), true);
  });
});
