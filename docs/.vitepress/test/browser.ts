// Serves the built website as plain files under its sub-path, and opens its pages in Chromium.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { DIST } from "../paths.ts";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function openSite() {
  assert(existsSync(DIST), "Run npm run site:build first.");
  const base = /href="([^"]*)logo\.svg"/.exec(readFileSync(join(DIST, "index.html"), "utf8"))[1];
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://site.invalid").pathname.replace(/\/$/, "/index.html");
    const file = join(DIST, path.slice(base.length));
    if (!path.startsWith(base) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${base}`;
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  const browser = await chromium.launch({ executablePath });

  // The test fails if the page reports an error, or asks for anything from outside the website.
  async function visit(t, path, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") problems.push(message.text());
    });
    await page.route(
      (address) => !address.href.startsWith(url),
      (route) => {
        problems.push(`The page asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    t.after(async () => {
      await page.close();
      assert.deepEqual(problems, []);
    });
    const hasScript = options.javaScriptEnabled !== false;
    await page.goto(url + path);
    if (hasScript) await untilInteractive(page);
    return page;
  }

  async function close() {
    await browser.close();
    server.close();
  }

  return { url, visit, close };
}

// Vue sets this property once it has taken over the page that the build rendered.
export function untilInteractive(page) {
  return page.waitForFunction(() => document.querySelector("#app").__vue_app__);
}
