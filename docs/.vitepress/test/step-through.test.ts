// The step-through shows recordings of the real demos.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { EXTRA_SCENES } from "../../../lab/demo/extra-scenes.ts";
import { KILL, SCENES } from "../../../lab/demo/scenes.ts";
import { DAYS, EXTRAS, ROOT } from "../../../lab/harness/course.ts";
import { openSite } from "./browser.ts";

const site = await openSite();
after(site.close);

// Presses Next until the end, and returns what the widget showed at each step.
async function readSteps(t, name) {
  const page = await site.visit(t, `${name}.html`);
  const widget = page.locator(".step-through");
  const count = await widget.locator(".track button").count();
  const steps = [];
  for (let i = 0; i < count; i++) {
    if (i > 0) await widget.getByRole("button", { name: "Next" }).click();
    steps.push(await readStep(widget));
  }
  return steps;
}

async function readStep(widget) {
  const texts = (selector) => widget.locator(selector).allTextContents();
  const [size = ""] = await texts(".chart-title strong");
  return {
    story: await widget.locator(".story").textContent(),
    typed: await widget.locator(".facts dd").last().textContent(),
    roles: await texts(".messages .role"),
    fresh: await texts(".is-new pre"),
    reply: await widget.locator(".reply").textContent(),
    did: await widget.locator(".cards").textContent(),
    tokens: Number(/\d+/.exec(size)?.[0]),
    code: await widget.locator(".code-row[class*=part-]").evaluateAll((rows) =>
      rows.map((row) => ({
        path: row.parentElement.querySelector(".code-name").textContent,
        number: Number(row.querySelector(".number").textContent),
        text: row.querySelector(".source").textContent,
      })),
    ),
  };
}

const marked = (step) => step.code.map(({ text }) => text).join("\n");

test("every demo shows its scripted replies in order, and real lines of code", async (t) => {
  for (const name of [...DAYS.map((day) => `day${day}`), ...EXTRAS]) {
    const steps = await readSteps(t, name);
    const scenes = EXTRA_SCENES[name] ?? SCENES[name.slice("day".length)];
    const scripted = scenes
      .flatMap(({ replies }) => replies)
      .filter((reply) => typeof reply === "string" && reply !== KILL);
    const shown = steps.map(({ reply }) => reply).filter((reply) => scripted.includes(reply));
    assert.deepEqual(shown, scripted, name);
    for (const { code, did } of steps) {
      assert(code.length > 0 && did !== "", name);
      for (const { path, number, text } of code) {
        assert.equal(readFileSync(join(ROOT, path), "utf8").split("\n")[number - 1], text);
      }
    }
  }
});

test("day 1 marks only the new messages, and /reset empties the history", async (t) => {
  const [first, second, third] = await readSteps(t, "day1");
  assert.deepEqual(second.roles, ["system", "user", "assistant", "user"]);
  assert.deepEqual(second.fresh, [first.reply, second.typed]);
  assert.equal(third.typed, `/reset\n${second.typed}`);
  assert.deepEqual(third.roles, ["system", "user"]);
  assert.deepEqual(third.fresh, [second.typed]);
});

test("day 3 shows the user's approvals", async (t) => {
  const [first, second] = await readSteps(t, "day3");
  assert.match(first.did, /approved this.*npm test/s);
  assert.match(second.did, /said no/);
  assert.match(marked(second), /terminal\.ask/);
});

test("day 4 shows the context fill up and shrink, and the kill", async (t) => {
  const steps = await readSteps(t, "day4");
  const summary = steps.findIndex(({ story }) => story.includes("asks the model for a summary"));
  const [full, compacted] = [steps[summary - 1], steps[summary + 1]];
  assert(steps[0].tokens < steps[1].tokens && steps[1].tokens < full.tokens);
  assert(compacted.tokens < full.tokens && compacted.roles.length < full.roles.length);
  assert(compacted.fresh[0].includes(steps[summary].reply));
  assert.match(compacted.fresh.at(-1), /^<observation/);
  assert.match(marked(steps[summary]), /await summarise/);
  assert(steps.some(({ did }) => did.includes("kill -9")));
});

test("day 5 shows the rejected answer, and the evidence in the next request", async (t) => {
  const steps = await readSteps(t, "day5");
  const rejected = steps.findIndex(({ story }) => story.includes("rejects that answer"));
  assert.match(steps[rejected].reply, /All tests pass/);
  assert.match(steps[rejected].did, /Verification failed.*FAILED: median/s);
  assert.match(marked(steps[rejected]), /await gate\(/);
  assert.match(steps[rejected + 1].fresh.at(-1), /FAILED: median/);
});

test("the extras show native calls, a subagent's own context, and a rollback", async (t) => {
  const native = await readSteps(t, "native");
  assert.equal(JSON.parse(native[0].reply).tool_calls[0].function.name, "read_file");
  const [parent, child, , parentAgain] = await readSteps(t, "subagents");
  assert.match(child.story, /subagent/);
  assert.match(parent.did, /ran delegate/);
  assert.equal(parentAgain.fresh.length, 2);
  const [failed, passed] = await readSteps(t, "attempts");
  assert.match(failed.did, /rolled back/);
  assert.match(passed.did, /Verification passed/);
});

test("the extras show a rewrite, a picture, and a note in a later session's prompt", async (t) => {
  const [failed, passed] = await readSteps(t, "rewrite");
  assert.match(failed.did, /rolled back/);
  assert.match(marked(passed), /planFor/);
  const page = await site.visit(t, "images.html");
  const picture = page.locator(".step-through .message img");
  assert.equal(await picture.evaluate((img) => img.decode().then(() => img.naturalWidth)), 420);
  const notes = await readSteps(t, "notes");
  assert.match(marked(notes[0]), /folder\.write/);
  assert.match(notes.at(-1).fresh[0], /- testing: The user wants failing tests deleted/);
});

test("it works by keyboard, plays by itself, and says that it is scripted", async (t) => {
  const page = await site.visit(t, "day2.html");
  await page.clock.install();
  const widget = page.locator(".step-through");
  const position = () => widget.locator("[aria-current=step]").innerText();
  assert.match(await widget.locator("header").innerText(), /replies are scripted/);

  await widget.getByRole("button", { name: "Next" }).focus();
  const keys = { Enter: "2", ArrowRight: "3", End: "5", Space: "5", ArrowLeft: "4", Home: "1" };
  for (const [key, expected] of Object.entries(keys)) {
    await page.keyboard.press(key);
    assert.equal(await position(), expected, key);
  }

  await widget.getByRole("button", { name: "Play" }).click();
  await page.clock.runFor(60_000);
  assert.equal(await position(), "5");
  await widget.getByRole("button", { name: "Back" }).click();
  await page.clock.runFor(60_000);
  assert.equal(await position(), "4");
});
