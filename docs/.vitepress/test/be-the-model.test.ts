// "Be the model" runs day 2's real loop in the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { programFor } from "../../../lab/harness/stage.ts";
import { jsonAction } from "../../../lab/harness/tags.ts";
import { withTrial } from "../../../lab/harness/trial.ts";
import { en } from "../words/en.ts";
import { openSite } from "./browser.ts";

const site = await openSite();
after(site.close);

async function openWidget(t, path = "") {
  const page = await site.visit(t, path);
  const widget = page.locator(".be-the-model");
  async function submit() {
    await widget.locator("[type=submit]").click();
    return widget.locator(".cards").innerText();
  }
  return {
    page,
    widget,
    async pick(name) {
      await widget.getByRole("button", { name, exact: true }).click();
      return submit();
    },
    async type(text) {
      await widget.locator("textarea").fill(text);
      return submit();
    },
  };
}

test("the request in the page is the one that day 2 sends from Node", async (t) => {
  const replies = [jsonAction("get_weather", { city: "杭州" }), "<action>", jsonAction("nothing")];
  const { requests } = await withTrial(await programFor(2), (trial) =>
    trial.chat([...replies, "Done."], [en.model.firstTask], ["--model", "you"]),
  );
  const { widget, type } = await openWidget(t);
  for (const reply of replies) await type(reply);
  await widget.getByLabel("Show as JSON").check();
  assert.deepEqual(JSON.parse(await widget.locator(".json").innerText()), requests[3].body);
});

test("each suggested reply does what its label says", async (t) => {
  const { widget, pick } = await openWidget(t, "day2.html");
  assert.match(await pick("Wrong call"), /returned an error.*"place"/s);
  assert.match(await pick("Invent a result"), /could not use the reply/);
  assert.match(await pick("Sloppy call"), /rewrote your reply.*ran get_weather.*rainy/s);
  assert.doesNotMatch(await pick("Call a tool"), /rewrote|error/);
  const newest = await widget.locator(".is-new pre").allInnerTexts();
  assert.match(newest.join("\n"), /^<action .*\n<observation tool="get_weather">\nOslo, tomorrow/);
  assert.match(await pick("Answer"), /ended with this answer\s+Yes/);
});

test("the conversation goes on after an answer, until you start again", async (t) => {
  const { widget, type } = await openWidget(t);
  await type("<final>No.</final>");
  await type("And in Paris?");
  const roles = () => widget.locator(".role").allInnerTexts();
  assert.deepEqual(await roles(), ["system", "user", "assistant", "user"]);
  await widget.getByRole("button", { name: "Start again" }).click();
  assert.deepEqual(await roles(), ["system", "user"]);
});

test("three unusable replies end the turn", async (t) => {
  const { type } = await openWidget(t);
  await type("<action>");
  await type("<action>");
  assert.match(await type("<action>"), /ended with no answer.*3 unusable replies/s);
});

test("whatever the visitor types stays text", async (t) => {
  const markup = '<img src="x" onerror="document.title = 1"> {{ 6 * 7 }}';
  const { widget, type } = await openWidget(t);
  assert((await type(jsonAction("get_weather", { city: markup }))).includes(`${markup}, now`));
  assert((await type(`<final>${markup}</final>`)).includes(markup));
  await type(markup);
  assert.equal(await widget.locator(".message pre").last().innerText(), markup);
  assert.equal(await widget.locator("img").count(), 0);
});

test("a conversation on the home page does not follow the visitor to day 2", async (t) => {
  const { page, widget, pick } = await openWidget(t);
  await pick("Call a tool");
  await page.locator('.VPFeature[href$="day2.html"]').click();
  await page.locator(".step-through").waitFor();
  assert.deepEqual(await widget.locator(".role").allInnerTexts(), ["system", "user"]);
  assert.match(await pick("Call a tool"), /rainy/);
});

test("it works in Chinese", async (t) => {
  const { pick } = await openWidget(t, "zh/");
  assert.match(await pick("调用工具"), /程序运行了 get_weather/);
});
