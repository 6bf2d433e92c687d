import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { toBlocks, whatStays } from "../../day4/split.ts";
import { fit } from "../../kit/memory/fit.ts";
import { openSession } from "../../kit/memory/index.ts";
import { scratchFolder } from "../harness/course.ts";

const STEP = [
  { type: "task", text: "任务", tools: [] },
  { type: "reply", text: "REPLY", tools: ["bash"] },
  { type: "action", tool: "bash", args: { command: "回声" } },
  { type: "observation", tool: "bash", status: "ok", text: "结果" },
  { type: "summary", text: "GIST", kept: 1 },
];
// What the model reads of the log, once that many records are whole.
const SEEN = [
  /任务.*without an answer.*NEXT/s,
  /REPLY.*Not run.*without an answer.*NEXT/s,
  /REPLY.*uncertain.*without an answer.*NEXT/s,
  /REPLY.*结果.*without an answer.*NEXT/s,
  /GIST.*任务.*REPLY.*结果.*without an answer.*NEXT/s,
];

test("a log cut at any byte of its last record resumes, and resumes again", (t) => {
  const home = scratchFolder();
  t.after(() => fs.rmSync(home, { recursive: true }));
  const session = openSession(home, "/w");
  const append = (event) =>
    session.withLog(event, (file) => fs.appendFileSync(file, `${JSON.stringify(event)}\n`));
  for (const event of STEP) append(event);
  const path = join(home, "sessions", `${session.id}.jsonl`);
  const whole = fs.readFileSync(path);

  function reopen() {
    const notices = [];
    let view = [];
    session.close();
    for (const event of session.reopen("", ({ text }) => notices.push(text))) {
      view = event.kept ? [event, ...whatStays(view, event.kept)] : [...view, event];
    }
    const told = fit(view, 8000, toBlocks).map(({ text }) => text);
    return { told: told.join("\n"), torn: notices.filter((text) => /torn/.test(text)).length };
  }
  for (let length = whole.indexOf('{"type":"reply"'); length <= whole.length; length++) {
    const cut = whole.subarray(0, length);
    fs.writeFileSync(path, cut);
    const lines = String(cut).split("\n").filter(Boolean);
    const torn = Number(!STEP.some((event) => JSON.stringify(event) === lines.at(-1)));
    assert.equal(reopen().torn, torn);
    append({ type: "task", text: "NEXT", tools: [] });
    assert.match(reopen().told, SEEN[lines.length - 2 - torn]);
    assert.deepEqual(fs.readFileSync(path).subarray(0, length), cut);
  }
  session.close();
});
