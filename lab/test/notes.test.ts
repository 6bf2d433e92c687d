// --memory from outside: approval, the limits, keys, attempts, and sessions that run at once.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, it } from "node:test";
import { atMost, ERROR, has, lacks, same } from "../checks/check.ts";
import { write } from "../checks/day3.ts";
import { nextPrompt, notePaths, saveNote } from "../checks/extra-notes.ts";
import { bundleDays } from "../harness/stage.ts";
import { call } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));

const SAVING = ["--memory", "--yes"];
const textsOf = (t) => notePaths(t).map((path) => t.read(path).trim());

describe("--memory", { concurrency: 4 }, () => {
  check("is off by default, is on with TAGLOOP_MEMORY, and belongs to one workspace", async (t) => {
    await t.print(
      [call("x", "save_memory", { name: "a", text: "FACT" }), "Done."],
      [...SAVING, "--native"],
    );
    lacks(await nextPrompt(t, []), "FACT", "save_memory");
    const run = await t.print(["Hi."], ["--native"], { env: { TAGLOOP_MEMORY: "1" } });
    has(run.requests[0].raw, "- a: FACT");
    has(run.stderr, "loaded 1 note.");
    t.write({ "work/x": "" }); // This folder has the same name as the workspace.
    lacks(await nextPrompt(t, ["--memory", "--cwd", "work"]), "FACT");
    has((await t.chat(["Hi."], ["/memory"])).stderr, "- a: FACT", "Memory is off");
  });

  check("shows the note in its question, and is refused in read-only mode", async (t) => {
    const run = await t.start([saveNote("a", "FACT"), "Done."], ["--memory"], { terminal: true });
    await run.enter("Remember.");
    await run.until(/Allow\?/);
    has(run.stderr, /Write: .*a\.md/, "+FACT");
    run.type("n\r");
    await run.until(/Done\./);
    has((await t.act([saveNote("a", "FACT")], [...SAVING, "--read-only"]))[0], "read-only mode");
    same("the notes", notePaths(t), []);
  });

  check("never stores the key, and does not start the check", async (t) => {
    const key = "sk-secret-1234567890";
    const script = [saveNote("a", `Use ${key}.`), saveNote(key, "x"), "Done."];
    const options = { input: "Remember.\n", env: { OPENAI_API_KEY: key } };
    const run = await t.run(script, [...SAVING, "--verify", "false"], options);
    same("the notes", textsOf(t), ["Use [masked-key]."]);
    has(run.told(2), ERROR);
    lacks(run.stderr, "Checking with");
  });

  check("keeps to its limits, and follows edits by hand but no symlink", async (t) => {
    const told = await t.act([saveNote("a", "x".repeat(4001)), saveNote("规则.md", "OLD")], SAVING);
    has(told[0], ERROR, "4000 bytes");
    const folder = dirname(notePaths(t)[0]);
    for (let i = 0; i < 40; i++) {
      t.write({ [join(folder, `n${i}.md`)]: "y".repeat(500) });
      fs.utimesSync(join(folder, `n${i}.md`), i, i);
    }
    t.write({ [join(folder, "规则.md")]: "\ufeff\r\nEDITED\r\nmore\r\n", secret: "SECRET" });
    fs.symlinkSync(t.path("secret"), join(folder, "link.md"));
    const run = await t.print(["Hi."], ["--memory"]);
    const [, index] = run.requests[0].messages[0].content.split(folder);
    has(index, "- 规则: EDITED\n", "- n39:");
    lacks(index, "SECRET", "- n0:");
    atMost("the bytes of the list", Buffer.byteLength(index), 2000);
    has(run.stderr, "loaded 16 notes. 25 older ones do not fit");
    has((await t.act([write(join(folder, "new.md"), "x")], SAVING))[0], "outside the workspace");
  });

  check("keeps the prompt through a session, and loads again after /reset", async (t) => {
    const run = await t.chat(
      [saveNote("a", "FACT"), "Done."],
      ["1", "2", "/compact", "3", "/reset", "4"],
      SAVING,
    );
    const prompts = run.requests.map(({ messages }) => messages[0].content);
    const own = prompts.filter((prompt) => prompt.includes("save_memory"));
    same("the number of different prompts", new Set(own.slice(0, -1)).size, 1);
    has(own.at(-1), "- a: FACT");
  });

  check("saves nothing from a rolled-back attempt, even if it is killed", async (t) => {
    await t.act([saveNote("old", "OLD")], SAVING);
    const flags = [...SAVING, "--attempts", "2", "--max-steps", "1", "--verify"];
    const failed = saveNote("a", "FAILED") + saveNote("old", "");
    await t.print([failed, saveNote("b", "PASSED") + write("ok", "x")], [...flags, "test -e ok"]);
    same("the notes", textsOf(t), ["PASSED", "OLD"]);
    // This rollback is not complete, because the check has changed a protected file.
    await t.print([failed], [...flags, "echo >> ok; false", "--protect", "ok"]);
    await t.print([failed], [...flags, "kill -9 $PPID"], { env: { TMPDIR: t.home } });
    same("the notes", textsOf(t), ["PASSED", "OLD"]);
  });

  check("loses nothing when several sessions save at once", async (t) => {
    const names = ["1", "2", "3", "4"];
    const { promise: allStarted, resolve } = withResolvers();
    let started = 0;
    const scriptOf = (name) => async (_, index) => {
      if (index > 0) return "Done.";
      if (++started === names.length) resolve();
      await allStarted;
      return saveNote("shared", `shared ${name}`) + saveNote(name, `own ${name}`);
    };
    await Promise.all(names.map((name) => t.print(scriptOf(name), SAVING)));
    const expected = ["own", "shared"].flatMap((kind) => names.map((name) => `${kind} ${name}`));
    same("the notes", textsOf(t).sort(), expected);
    has(
      notePaths(t)
        .map((path) => basename(path))
        .join(),
      "shared.md",
      "shared-4.md",
    );
  });
});

// Node 20 has no Promise.withResolvers.
function withResolvers() {
  const result = {};
  result.promise = new Promise((resolve) => Object.assign(result, { resolve }));
  return result;
}
