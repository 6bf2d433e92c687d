// Reading the course: navigation, languages, search, diagrams and links to source files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { listFiles, ROOT } from "../../../lab/harness/course.ts";
import { PREFIX, pageNames, titleOf } from "../pages/catalogue.ts";
import { DIST } from "../paths.ts";
import { openSite, untilInteractive } from "./browser.ts";

const site = await openSite();
after(site.close);

const PHONE = { viewport: { width: 400, height: 800 } };
const heading = (page, text) => page.locator("h1", { hasText: text }).waitFor();

test("the home page leads to day 1, and next and previous lead on from there", async (t) => {
  const page = await site.visit(t, "");
  await page.getByRole("link", { name: "Start day 1" }).click();
  await heading(page, titleOf("day1", "en"));
  await page.locator(".pager-link.next").click();
  await heading(page, titleOf("day2", "en"));
  await page.locator(".pager-link.prev").click();
  await heading(page, titleOf("day1", "en"));
});

test("switching language keeps the page, and the Markdown's own language link is gone", async (t) => {
  const page = await site.visit(t, "day3.html");
  assert.equal(await page.locator(".vp-doc a", { hasText: "中文" }).count(), 0);
  await page.locator(".VPNavBarTranslations button").hover();
  await page.locator(".VPNavBarTranslations").getByRole("link", { name: "中文" }).click();
  await heading(page, titleOf("day3", "zh"));
  assert.equal(page.url(), `${site.url}zh/day3.html`);
  await page.getByRole("button", { name: "下一步" }).waitFor();
});

for (const [path, query, expected] of [
  ["", "compact context", "day4"],
  ["zh/", "上下文", "zh/day4"],
  ["zh/", "摘要", "zh/day4"],
]) {
  test(`a search for ${query} finds ${expected}`, async (t) => {
    const page = await site.visit(t, path);
    await page.locator("#local-search button").click();
    await page.locator("#localsearch-input").fill(query);
    await page.locator(`.VPLocalSearchBox a[href*="/${expected}.html"]`).first().waitFor();
  });
}

test("a Chinese word is found in the middle of a sentence", async (t) => {
  const page = await site.visit(t, "zh/");
  await page.locator("#local-search button").click();
  await page.locator("#localsearch-input").fill("扮演"); // The home page has 模型由你来扮演.
  await page.locator(".VPLocalSearchBox a", { hasText: "现在就试试" }).waitFor();
});

test("a link to a source file opens that file within the website", async (t) => {
  const page = await site.visit(t, "kit.html");
  await page.locator('.vp-doc a[href$="kit/wire/index-ts.html"]').first().click();
  await heading(page, "kit/wire/index.ts");
  const source = readFileSync(join(ROOT, "kit/wire/index.ts"), "utf8");
  assert.equal(await page.locator(".vp-doc pre").textContent(), source.trimEnd());
});

test("without JavaScript, a lesson shows its text, its code and its diagram", async (t) => {
  const page = await site.visit(t, "day2.html", { javaScriptEnabled: false });
  await heading(page, titleOf("day2", "en"));
  await page.locator(".titled-code figcaption:visible").first().waitFor();
  await page.locator(".diagram svg:visible").first().waitFor();
  await page.locator(".needs-script:visible").first().waitFor();
  assert.equal(await page.locator(".widget button:visible").count(), 0);
});

test("a page downloads only the widgets that it shows", async (t) => {
  async function widgetsLoadedBy(path) {
    const page = await site.visit(t, path);
    const names = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
    return ["be-the-model", "step-through", "compare"].filter((widget) =>
      names.some((name) => name.includes(`/chunks/${widget}.`)),
    );
  }
  assert.deepEqual(await widgetsLoadedBy("settings.html"), []);
  assert.deepEqual(await widgetsLoadedBy("day3.html"), ["step-through"]);
  assert.deepEqual(await widgetsLoadedBy(""), ["be-the-model"]);
});

test("on a phone, every page fits the screen, and each diagram's text is legible", async (t) => {
  const page = await site.visit(t, "", PHONE);
  let diagrams = 0;
  for (const prefix of Object.values(PREFIX)) {
    for (const name of [...pageNames(), "compare"]) {
      await page.goto(`${site.url}${prefix}${name}.html`);
      await untilInteractive(page);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, PHONE.viewport.width, prefix + name);
      const sizes = await page.locator(".diagram svg:visible").evaluateAll((drawings) =>
        drawings.map((svg) => {
          const { fontSize } = getComputedStyle(svg.querySelector("text"));
          return Number.parseFloat(fontSize) * svg.getScreenCTM().a;
        }),
      );
      for (const size of sizes) assert(size >= 11, `${prefix}${name} has text of ${size} pixels.`);
      diagrams += sizes.length;
    }
  }
  assert(diagrams > 0);
});

test("a diagram has dark text in light mode, and light text in dark mode", async (t) => {
  async function brightnessOfText(colorScheme) {
    const page = await site.visit(t, "day2.html", { colorScheme });
    return page
      .locator(".diagram .node text:visible")
      .first()
      .evaluate((text) => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d");
        canvas.fillStyle = getComputedStyle(text).fill;
        canvas.fillRect(0, 0, 1, 1);
        return canvas.getImageData(0, 0, 1, 1).data[1];
      });
  }
  assert((await brightnessOfText("light")) < 80);
  assert((await brightnessOfText("dark")) > 200);
});

test("the website names no folder of the computer that built it", () => {
  for (const file of listFiles(DIST)) {
    const text = readFileSync(join(DIST, file), "utf8");
    assert(!text.includes(`${ROOT}/`), file);
    assert(!/\/tagloop-\w{6}\/sample/.test(text), file);
  }
});
