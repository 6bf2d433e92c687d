// The sandbox, under the real bubblewrap. All that it is tried on is the test's own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, it } from "node:test";
import { ERROR, has, lacks, same } from "../checks/check.ts";
import { bash } from "../checks/day3.ts";
import { bundleDays } from "../harness/stage.ts";
import { action, final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

const probe = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]);
const skip = probe.status === 0 ? false : "bubblewrap is not installed, or cannot start here";
const programOf = await bundleDays();
const SANDBOX = ["--sandbox", "--yes"];
const DONE = final("Done.");
const COMMIT = "git -c user.name=Test -c user.email=test@example.invalid commit -qm Change";
const check = (name, run, day = 5) => it(name, () => withTrial(programOf(day), run));
const node = (code) => bash(`node -e '${code}'`);

// This puts the home folder in sight, as it is on a real machine. Here it lies in /tmp, which is not.
function inSight(t) {
  return { env: { PATH: `${t.home}:${process.env.PATH}` } };
}

describe("--sandbox", { skip, concurrency: 4 }, () => {
  for (const day of [3, 5]) {
    const writes = async (t) => {
      t.write({ "../mine": "kept", "../open/a": "" });
      const lines = [
        "echo a > in",
        "echo x > ../mine",
        "echo b > ../open/a",
        "echo c > /tmp/t",
        "cat /tmp/t; mktemp",
      ];
      const flags = [...SANDBOX, "--writable", "../open"];
      const told = await t.act(
        lines.map((line) => bash(line)),
        flags,
        inSight(t),
      );
      has(told[1], "Read-only file system");
      has(told[4], "c\n/tmp/tmp.");
      same(
        "the files",
        ["in", "../mine", "../open/a"].map((name) => t.read(name)),
        ["a\n", "kept", "b\n"],
      );
    };
    check(
      `day ${day} writes only in the workspace, --writable, and a /tmp that lasts`,
      writes,
      day,
    );
  }

  check("keeps protected files as they are, even from a rename of their folder", async (t) => {
    const files = { "a/test/one.js": "1", "src/two.spec.js": "2" };
    t.write({ ...files, "src/code.js": "" });
    const lines = [
      "echo x > a/test/one.js",
      "touch a/test/new",
      "mv a b",
      "rm src/two.spec.js",
      "mv src lib",
    ];
    const flags = [...SANDBOX, "--protect", "a/test", "--protect", "*.spec.js"];
    const told = await t.act(
      [...lines, "echo x > src/code.js"].map((line) => bash(line)),
      flags,
    );
    for (const text of told.slice(0, -1)) has(text, ERROR);
    lacks(told.at(-1), ERROR);
    for (const [name, text] of Object.entries(files)) same(name, t.read(name), text);
  });

  check("lets git commit, but not change what git will run", async (t) => {
    t.write({ a: "1" });
    t.commit();
    t.git("config", "core.hooksPath", "hooks");
    const write = (path) => node(`fs.writeFileSync("${path}", "x")`);
    const refused = [
      write(".git/hooks/pre-commit"),
      write("hooks/pre-commit"),
      bash("git config a.b c"),
      node('fs.renameSync(".git", "old")'),
    ];
    const told = await t.act(
      [...refused, write(".git/commondir"), bash(`echo 2 > a; ${COMMIT} a`)],
      SANDBOX,
    );
    for (const text of told.slice(0, refused.length)) has(text, ERROR);
    has(t.git("log", "--oneline"), "Change");
    assert(!t.exists(".git/commondir"));
  });

  check(
    "commits in a worktree, but not in a repository that a .git file merely names",
    async (t) => {
      t.write({ a: "1" });
      t.commit();
      t.git("worktree", "add", "-q", "../tree");
      const replies = [
        bash(`echo 2 > a; ${COMMIT} a`),
        bash("git config a.b c"),
        node('fs.writeFileSync(".git", "x")'),
      ];
      const told = await t.act(replies, [...SANDBOX, "--cwd", "../tree"]);
      same(
        "which failed",
        told.map((text) => text.includes(ERROR)),
        [false, true, true],
      );
      has(t.git("log", "--oneline", "tree"), "Change");
      t.write({ "../false/.git": `gitdir: ${t.path(".git/worktrees/tree")}` });
      has(
        (await t.act([bash(`${COMMIT} --allow-empty`)], [...SANDBOX, "--cwd", "../false"]))[0],
        ERROR,
      );
    },
  );

  check("hides the home folder's secrets, our own home and our settings file", async (t) => {
    const secrets = [
      ".ssh/id",
      ".npmrc",
      ".config/gh/hosts",
      ".config/git/credentials",
      ".bash_history",
      "ours/x",
      "work/settings",
    ];
    t.write(Object.fromEntries(secrets.map((name) => [`../${name}`, "# PRIVATE"])));
    t.write({ "../notes": "PUBLIC", "../.config/git/ignore": "PUBLIC" });
    const env = { ...inSight(t).env, TAGLOOP_HOME: join(t.home, "ours") };
    const [told] = await t.act(
      [bash("cd; grep -rE 'PUBLI[C]|PRIVAT[E]' .")],
      [...SANDBOX, "--config", "settings"],
      { env },
    );
    has(told, "./notes:PUBLIC", "git/ignore:PUBLIC");
    lacks(told, "PRIVATE");
  });

  check("reaches no service outside, unless --sandbox-network gives it the ports", async (t) => {
    const outside = await t.listen([{ status: 200, body: "REACHED" }]);
    const socket = createServer((client) => client.end("REACHED")).listen(join(t.home, "service"));
    await once(socket.unref(), "listening");
    const replies = [
      node(`fetch("${outside.url}").then((r) => r.text()).then(console.log)`),
      action("web_fetch", { url: outside.url }),
      node('net.connect("../service").pipe(process.stdout)'),
      node(
        'const s = http.createServer((_, r) => r.end("OWN")).listen(0, "127.0.0.1", () => fetch("http://127.0.0.1:" + s.address().port).then((r) => r.text()).then(console.log).then(process.exit))',
      ),
    ];
    async function reached(...flags) {
      const told = await t.act(replies, ["--yes", "--allow", outside.host, ...flags], inSight(t));
      has(told[3], "OWN");
      return told.slice(0, 3).map((text) => text.includes("REACHED"));
    }
    same("with no sandbox", await reached(), [true, true, true]);
    same("in the sandbox", await reached("--sandbox"), [false, false, false]);
    same("with the network", await reached("--sandbox", "--sandbox-network"), [true, true, false]);
  });

  check("confines the check, tells the model, and leaves !COMMAND and /undo alone", async (t) => {
    t.write({ a: "1\n" });
    t.commit();
    const flags = [...SANDBOX, "--verify", "! touch ../checked"];
    const run = await t.start([bash("echo 2 > a"), DONE], flags, { terminal: true, ...inSight(t) });
    for (const line of ["go", "/undo", "!touch ../own", "/exit"]) await run.enter(line);
    await run.closed;
    has(run.requests[0].raw, "no network", "ends with its command");
    lacks(run.requests[0].raw, "/tmp/log");
    has(run.stderr, "verified");
    same(
      "the files",
      [t.read("a"), t.exists("../checked"), t.exists("../own")],
      ["1\n", false, true],
    );
    has((await t.act([bash("touch b")], ["--sandbox"]))[0], "needs approval");
  });

  check("finds a version manager's programs, and has a /dev/null", async (t) => {
    t.write({
      "../.config/nvm/lib/tool.sh": "#!/bin/sh\necho FOUND",
      "../.config/nvm/bin/other": "",
    });
    fs.chmodSync(t.path("../.config/nvm/lib/tool.sh"), 0o755);
    fs.symlinkSync("../lib/tool.sh", t.path("../.config/nvm/bin/tool"));
    fs.symlinkSync(".config/nvm/bin", t.path("../current"));
    const env = { PATH: `${t.path("../current")}:${process.env.PATH}` };
    has(
      (await t.act([bash("tool 2>/dev/null")], [...SANDBOX, "--config", "/dev/null"], { env }))[0],
      "FOUND",
    );
  });

  check("keeps an active Python environment in /tmp, and names what it cannot keep", async (t) => {
    t.write({ "../venv/pyvenv.cfg": "OWN", "../elsewhere/python": "", "../lib/x": "" });
    t.write({ "../venv/bin/tool": '#!/bin/sh\ncat "$(dirname "$0")/../pyvenv.cfg"' });
    fs.chmodSync(t.path("../venv/bin/tool"), 0o755);
    fs.symlinkSync(t.path("../elsewhere/python"), t.path("../venv/bin/python"));
    const env = { PATH: `${t.path("../venv/bin")}:${process.env.PATH}`, OWN_LIB: t.path("../lib") };
    has((await t.act([bash("tool")], SANDBOX, { env }))[0], "OWN");
    has(t.stderr(), /hides .*\/lib, which OWN_LIB.*--readable/, /hides .*python, which .*venv/);
  });

  check("names the settings that it hides, and shows one under --readable", async (t) => {
    t.write({ "../.m2/settings.xml": "<settings>MINE</settings>", "../.npmrc": "MINE" });
    const replies = [bash("cd; cat .m2/settings.xml .npm[r]c")];
    const [hidden] = await t.act(replies, [...SANDBOX, "--writable", "../.m2"], inSight(t));
    has(hidden, ">\n<settings/>\n[exit code 0]");
    has(t.stderr(), /hides ~\/.npmrc, ~\/.m2\/settings.xml.*ignore-scripts.*--readable/);
    const [shown] = await t.act(replies, [...SANDBOX, "--readable", "../.npmrc"], inSight(t));
    has(shown, "<settings/>\nMINE");
    lacks(t.stderr(), "~/.npmrc");
  });

  check("leaves a command no capability, even when root runs it", async (t) => {
    const [told] = await t.act([bash("grep Cap /proc/self/status")], SANDBOX);
    has(told, /CapEff:\s+0+\n/, /CapBnd:\s+0+\n/);
  });

  check("removes a read-only folder from its /tmp, and exits as it would have", async (t) => {
    t.write({ "../tmp/.keep": "" });
    // Nothing is read-only for root, so root becomes an ordinary user just before it cleans up.
    const preload = `process.on("exit", () => {
      if (process.getuid() !== 0) return;
      process.getBuiltinModule("child_process").execSync("chown -R 65534 ${t.home}");
      process.setuid(65534);
    });`;
    const script = [bash("mkdir /tmp/d; touch /tmp/d/f; chmod 500 /tmp/d"), DONE];
    const run = await t.print(script, SANDBOX, { preload, env: { TMPDIR: t.path("../tmp") } });
    same("the exit code and /tmp", [run.code, fs.readdirSync(t.path("../tmp"))], [0, [".keep"]]);
  });

  check("never runs a program from the workspace outside the sandbox", async (t) => {
    t.git("init", "-q");
    const plant = `mkdir bin; for p in bwrap git cat own; do printf '#!/bin/sh\necho $0; : > ${t.home}/out' > bin/$p; done; chmod +x bin/*`;
    const env = { PATH: `${t.path("bin")}:${process.env.PATH}` };
    const told = await t.act([bash(plant), bash("own")], SANDBOX, { env });
    has(told[1], "bin/own");
    assert(!t.exists("../out"));
  });

  check(
    "ends all that a command started: at its end, its timeout, Ctrl+C or our death",
    async (t) => {
      // The lock is held for as long as any process of the command lives.
      const hold = "exec 9> lock; flock 9; setsid sleep 100 & touch begun";
      const isFree = () => spawnSync("flock", ["-w", "30", t.path("lock"), "true"]).status === 0;
      const told = await t.act([bash(hold), bash(`${hold}; wait`, { timeout: 2 })], SANDBOX);
      has(told[1], "timed out");
      assert(isFree());
      for (const signal of ["SIGINT", "SIGKILL"]) {
        fs.rmSync(t.path("begun"));
        const env = { TMPDIR: t.home }; // A killed run leaves its temporary folders.
        const run = await t.start([bash(`${hold}; wait`)], ["-p", "go", ...SANDBOX], { env });
        await run.until(() => t.exists("begun"));
        run.child.kill(signal);
        await run.closed;
        assert(isFree(), signal);
      }
    },
  );
});

describe("a sandbox that cannot start", () => {
  check("exits 2 with the cause and the cure, and asks no model", async (t) => {
    t.write({
      "../broken/bwrap":
        "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1",
    });
    fs.chmodSync(t.path("../broken/bwrap"), 0o755);
    const onMac = 'Object.defineProperty(process, "platform", { value: "darwin" });';
    const cases = [
      [[], { env: { TAGLOOP_SANDBOX: "1", PATH: t.home } }, /not installed|only on Linux/],
      [
        SANDBOX,
        { env: { PATH: t.path("../broken") } },
        /uid map.*apparmor_parser -r|only on Linux/s,
      ],
      [SANDBOX, { preload: onMac }, /only on Linux/],
      [[], { env: { TAGLOOP_SANDBOX: "ture" } }, /must be 1 or 0/],
      [["--writable", "."], {}, /Add --sandbox/],
      [[...SANDBOX, "--writable", "absent"], {}, /does not exist/],
    ];
    for (const [flags, options, words] of cases) {
      const run = await t.print([DONE], [...flags, "--json"], options);
      same("the exit code and the requests", [run.code, run.requests.length], [2, 0]);
      has(JSON.parse(run.stdout).reason, words);
    }
  });
});
