import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { render } from "../../day5/memory/render.ts";
import { createSession } from "../../day5/memory/session.ts";
import { validHistory } from "../checks/check.ts";
import { scratchFolder } from "../course.ts";

const STEP = [
  { type: "task", text: "任务", tools: [] },
  { type: "reply", text: "REPLY", tools: ["bash"] },
  { type: "action", tool: "bash", args: { command: "回声" } },
  { type: "observation", tool: "bash", status: "ok", text: "结果" },
  { type: "summary", text: "GIST", kept: 1 },
];
// What the model reads of the log, once that many records are whole.
const SEEN = [
  /任务/,
  /REPLY.*Not run/s,
  /REPLY.*uncertain/s,
  /REPLY.*结果/s,
  /GIST.*任务.*REPLY.*结果/s,
];

test("a log cut at any byte of its last record resumes, and resumes again", (t) => {
  const home = scratchFolder();
  t.after(() => fs.rmSync(home, { recursive: true }));
  const session = createSession(home, "/w");
  for (const event of STEP) session.record(event);
  const path = join(home, "sessions", `${session.id}.jsonl`);
  const whole = fs.readFileSync(path);

  function reopen() {
    const warnings = [];
    session.reset();
    session.resume("", (text) => warnings.push(text));
    return warnings;
  }
  for (let length = whole.indexOf('{"type":"reply"'); length <= whole.length; length++) {
    const cut = whole.subarray(0, length);
    fs.writeFileSync(path, cut);
    const lines = String(cut).split("\n").filter(Boolean);
    const torn = !/"at":\d+}$/.test(lines.at(-1));
    assert.equal(reopen().length, Number(torn));
    session.record({ type: "task", text: "NEXT", tools: [] });
    const live = render(session.view, 8000);
    assert.match(JSON.stringify(live), SEEN[lines.length - 2 - Number(torn)]);
    validHistory([{ role: "system", content: "s" }, ...live]);

    reopen();
    assert.deepEqual(render(session.view, 8000), live);
    assert.deepEqual(fs.readFileSync(path).subarray(0, length), cut);
  }
  session.reset();
});
