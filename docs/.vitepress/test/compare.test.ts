// The compare page shows the same diffs as `npm run diff`, and keeps the choice in its address.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { compareDays, compareFiles } from "../../../lab/drift/compare.ts";
import { OUTLINE } from "../../../lab/drift/outline.ts";
import { oneFileOf } from "../../../lab/harness/course.ts";
import { openSite } from "./browser.ts";

const site = await openSite();
after(site.close);

const linesOf = (files) => files.flatMap(({ lines }) => lines).filter((line) => line[0] !== "@");

async function shownLines(page) {
  await page.locator(".total").waitFor();
  return page.locator(".code-row").evaluateAll((rows) =>
    rows.map(({ children: [, sign, source] }) => {
      return (sign.textContent.replace("−", "-") || " ") + source.textContent;
    }),
  );
}

test("it shows each file's diff, highlighted, in reading order", async (t) => {
  const page = await site.visit(t, "compare.html#from=2&to=3");
  assert.deepEqual(await shownLines(page), linesOf(compareDays(2, 3)));
  assert.deepEqual(
    await page.locator(".code-name strong").allInnerTexts(),
    Object.keys(OUTLINE[3]),
  );
  const colours = await page
    .locator(".source span")
    .evaluateAll((tokens) => tokens.map((token) => getComputedStyle(token).color));
  assert(new Set(colours).size > 3);
});

test("any two days can be compared, even backwards", async (t) => {
  const page = await site.visit(t, "compare.html#from=5&to=1");
  assert.deepEqual(await shownLines(page), linesOf(compareDays(5, 1)));
  assert.match(await page.locator(".code-name", { hasText: "gate.ts" }).innerText(), /deleted/);
  await page.getByLabel("To", { exact: true }).selectOption("5");
  await page.getByText("Choose two different days").waitFor();
});

test("the address keeps the choice, in another tab and in the other language", async (t) => {
  const page = await site.visit(t, "compare.html");
  await page.getByLabel("From", { exact: true }).selectOption("3");
  await page.getByLabel("To", { exact: true }).selectOption("5");
  await page.getByLabel("Version").selectOption("one-file");
  const expected = linesOf([compareFiles("", oneFileOf(3), oneFileOf(5))]);
  assert.deepEqual(await shownLines(page), expected);

  const shared = await site.visit(t, page.url().slice(site.url.length));
  assert.deepEqual(await shownLines(shared), expected);

  await page.locator(".VPNavBarTranslations button").hover();
  await page.locator(".VPNavBarTranslations").getByRole("link", { name: "中文" }).click();
  await page.getByLabel("版本").waitFor();
  assert.deepEqual(await shownLines(page), expected);
});

test("an address with unknown values shows days 1 and 2", async (t) => {
  const page = await site.visit(t, "compare.html#version=../x&from=9&to=<b>");
  assert.deepEqual(await shownLines(page), linesOf(compareDays(1, 2)));
});
