// What the build does with the Markdown, and which mistakes make it fail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createMarkdownRenderer } from "vitepress";
import { scratchFolder, writeFiles } from "../../../lab/harness/course.ts";
import { removeAtExit } from "../../../lab/harness/stage.ts";
import config from "../config.ts";
import { findDeadLinks } from "../pages/dead-links.ts";
import { rewriteLinks } from "../pages/links.ts";
import { isPublic } from "../pages/source.ts";
import { placeWidgets } from "../pages/widgets.ts";
import { GENERATED } from "../paths.ts";
import { excerptsOf } from "../record/excerpts.ts";

const markdown = await createMarkdownRenderer(GENERATED, config.markdown);
const inChinese = (text) => rewriteLinks(text, { file: "docs/zh/day1.md", language: "zh" });

test("links to pages, files and folders stay on the website, and code is left alone", () => {
  const code = "`[a](b)`\n```ts\ntools[0](args)\n```";
  const links = "[a](day2.md#x) [b](../../README.md) [`c`](../../lab/sample/) [d](../../LICENSE)";
  assert.deepEqual(inChinese(`${links}\n${code}`), {
    text: `[a](/zh/day2.md#x) [b](/README.md) [\`c\`](/zh/source/lab/sample.md) [d](/zh/source/LICENSE.md)\n${code}`,
    sources: ["lab/sample", "LICENSE"],
  });
});

test("an image in docs/ gets an address on the website, and any other image fails the build", () => {
  assert.equal(inChinese("![a](../demo.svg)").text, "![a](/images/demo.svg)");
  assert.throws(() => inChinese("![a](../.vitepress/theme/logo.svg)"), /Move the image/);
});

test("a link to a missing file fails the build, and a .env file is never published", () => {
  assert.throws(() => inChinese("[a](day6.md)"), /docs\/zh\/day1.md has a dead link: day6.md/);
  assert.deepEqual([".env", "day1/.env", ".env.example"].map(isPublic), [false, false, true]);
});

test("a missing page, a missing anchor and a link outside the sub-path are all dead", () => {
  const folder = removeAtExit(scratchFolder());
  const alive = ["/base/", "b.html#%E4%B8%80", "#top", "https://example.invalid/"];
  const dead = ["c.html", "b.html#two", "#bottom", "/b.html"];
  const links = [...alive, ...dead].map((address) => `<a href="${address}">a</a>`);
  writeFiles(folder, {
    "index.html": `<p id="top">${links.join("")}`,
    "b.html": '<a id="一"></a>',
  });
  const expected = dead.map((address) => `index.html links to ${address}`);
  assert.deepEqual(findDeadLinks(folder, "/base/"), expected);
});

test("the step-through follows its demo, outside any <details>", () => {
  const block = (name) => `<!-- demo ${name} -->\n\`\`\`text\n<details>\n\`\`\`\n<!-- end -->`;
  const folded = `<details>\n<details>\n\n${block("mcp")}\n\n</details>\n</details>`;
  const later = "\n<details>Later</details>";
  for (const start of [`${block("2 before")}\n${block("2")}`, folded]) {
    assert(placeWidgets(start + later).startsWith(`${start}\n\n<StepThrough`));
  }
  assert.equal(placeWidgets(block("2 before")), block("2 before"));
});

test("a line of the loop that cannot be found, or is found twice, fails the build", () => {
  const find = (code) => () => excerptsOf([{ path: "day2/agent.ts", code }]);
  assert.throws(find("while (true)"), /found 0/);
  assert.throws(find("history.push("), /found 4/);
});

test("headings get GitHub's anchors, and an explicit anchor works too", () => {
  const html = markdown.render('## Step 1: `--yes`, or not?\n\n<a id="undo"></a>\n## 撤销：一步\n');
  const ids = [...html.matchAll(/ id="(.*?)"/g)].map(([, id]) => id);
  assert.deepEqual(ids, ["step-1---yes-or-not", "undo", "撤销一步"]);
});

test("a bare tag and double braces are text, and a fence shows its title", () => {
  const html = markdown.render('A <final> {{ a }} `{{ b }}`\n\n```ts title="day1/a.ts"\na\n```');
  assert.match(html, /A &lt;final> /);
  assert.doesNotMatch(html, /\{\{|highlighted/);
  assert.match(html, /<figcaption>day1\/a.ts</);
});
