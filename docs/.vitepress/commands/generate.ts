// Makes everything that VitePress reads: the pages, the recorded demos, the diffs and day 2's bundle.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../../../lab/harness/course.ts";
import { bundleDay2 } from "../day2/bundle.ts";
import { makeComparisons } from "../pages/comparisons.ts";
import { IMAGE } from "../pages/links.ts";
import { makePages } from "../pages/pages.ts";
import { DOCS, GENERATED, SITE } from "../paths.ts";
import { recordDemos } from "../record/demos.ts";

export async function generate(): Promise<void> {
  const pages = makePages(); // This comes first, so that a dead link is reported at once.
  console.log("Recording the demos and comparing the days. This takes a few seconds.");
  const data = { ...(await recordDemos()), ...makeComparisons(), "day2.js": await bundleDay2() };
  rmSync(GENERATED, { recursive: true, force: true });
  writeFiles(GENERATED, { ...pages, ...data });
  cpSync(join(SITE, "theme/logo.svg"), join(GENERATED, "public/logo.svg"));
  // `npm run site` serves only files that are inside the generated folder.
  for (const image of readdirSync(DOCS).filter((name) => IMAGE.test(name))) {
    cpSync(join(DOCS, image), join(GENERATED, "public/images", image));
  }
}
