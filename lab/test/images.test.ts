// Images from outside: each way in, each wire format, the limits, the log, and servers that refuse.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { measureImage } from "../../kit/files/index.ts";
import { ERROR, has, lacks, same } from "../checks/check.ts";
import { read } from "../checks/day3.ts";
import { listFiles, ROOT } from "../harness/course.ts";
import { png } from "../harness/pictures.ts";
import { bundleDays } from "../harness/stage.ts";
import { call, final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";
import { pageOf } from "./support/page.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));

const FIXTURES = join(ROOT, "lab/test/fixtures/images");
const STORE = "../.tagloop/sessions/images-v1";
const A = png(30, 20);
const base64 = (bytes) => bytes.toString("base64");
const countImages = ({ raw }) => raw.split("base64").length - 1;
const refusal = (status, message) => ({
  status,
  body: { error: { message } },
  headers: { "retry-after": "0" },
});

it("reads the size of each kind of image that Pillow wrote, and refuses a cut header", () => {
  const names = listFiles(FIXTURES);
  assert.equal(names.length, 7);
  for (const name of names) {
    const bytes = fs.readFileSync(join(FIXTURES, name));
    const type = `image/${name.split(".")[1].replace("jpg", "jpeg")}`;
    assert.deepEqual(measureImage(bytes), { type, width: 37, height: 21 }, name);
    assert.throws(() => measureImage(bytes.subarray(0, 9)), /damaged|not a PNG/, name);
  }
});

describe("images", { concurrency: 4 }, () => {
  check("are attached by an @ or a dragged path, and not by a bare name", async (t) => {
    t.write({ "my shot.png": A, "it's.png": A, "a.png": A, "a.txt": "GIF89a is a format." });
    const path = t.path("my shot.png");
    const dragged = [
      `'${path}'`,
      `"${path}"`,
      path.replace(" ", "\\ "),
      `看${path}吧`,
      `'${t.cwd}/it'\\''s.png'`,
    ];
    const lines = ["@a.png", ...dragged, `See ${pathToFileURL(path)}`, "Rename a.png", "@a.txt"];
    const run = await t.chat(
      ["Hi."],
      lines.flatMap((line) => [line, "/reset"]),
    );
    same("the images in each request", run.requests.map(countImages), [1, 1, 1, 1, 1, 1, 1, 0, 0]);
    has(run.told(-1), "GIF89a is a format.");
    same("the stored files", listFiles(t.path(STORE)).length, 1);
  });

  check("have Anthropic's shape there, and follow the tool messages with --native", async (t) => {
    t.write({ "a.png": A });
    const claude = await t.print([read("a.png"), "Done."], ["--api", "anthropic", "--trace"]);
    const [image, text] = claude.requests[1].messages.at(-1).content;
    const source = { type: "base64", media_type: "image/png", data: base64(A) };
    same("the part", image, { type: "image", source });
    has(text.text, "30x20", "[Image: a.png]");
    has(claude.stderr, "[user] (an image)");

    const native = await t.print(
      [call("x1", "read_file", { path: "a.png" }), "Done."],
      ["--native", "--wire"],
    );
    const { messages } = native.requests[1];
    same(
      "the roles",
      messages.slice(2).map(({ role }) => role),
      ["assistant", "tool", "assistant", "user"],
    );
    has(messages[3].content, "30x20");
    has(messages[5].content[0].image_url.url, base64(A));
    lacks(native.stderr, base64(A));
  });

  check("need the usual permission, and are refused past the limits", async (t) => {
    const huge = Buffer.concat([A, Buffer.alloc(3_750_000)]);
    t.write({
      "../outside.png": A,
      "wide.png": png(8001, 1),
      "huge.png": huge,
      "cut.png": A.subarray(0, 18),
    });
    const told = await t.act(["../outside.png", "wide.png", "huge.png", "cut.png"].map(read));
    has(told[0], ERROR, "outside the workspace");
    has(told[1], ERROR, "8001x1", "magick");
    has(told[2], ERROR, "limit is 3750000", "magick");
    has(told[3], ERROR, "damaged");
    same("whether anything was stored", t.exists(STORE), false);
  });

  check("are resumed and shown as they were, or become a note if the copy is gone", async (t) => {
    t.write({ "a.png": A });
    await t.print([read("a.png"), "Done."]);
    t.write({ "a.png": png(5, 5) });
    has((await t.print(["Hi."], ["--continue"])).requests[0].raw, base64(A));
    has((await pageOf(t)).steps, `src="data:image/png;base64,${base64(A)}"`);
    const [log] = fs.readdirSync(t.path(`${STORE}/..`)).filter((name) => name.endsWith(".jsonl"));
    has(t.read(`${STORE}/../${log}`), '"version":1');
    lacks(t.read(`${STORE}/../${log}`), base64(A));

    fs.rmSync(t.path(STORE), { recursive: true });
    has((await t.print(["Hi."], ["--continue"])).requests[0].raw, "[Image: a.png] This image was");
    has((await pageOf(t)).steps, "stored copy is missing");
  });

  check("become notes in compaction, and when they would fill half the window", async (t) => {
    t.write({ "a.png": A, "big.png": png(1120, 1120), "big2.png": png(1120, 1120) });
    const run = await t.chat(["Hi."], ["@a.png", "More.", "/compact", "And?"]);
    same("the images in each request", run.requests.map(countImages), [1, 1, 0, 0]);
    has(run.requests[3].raw, "[Image: a.png] This image was removed with the older steps");
    const small = await t.run(["Hi."], ["-p", "@big.png @big2.png", "--context-window", "6000"]);
    same("the images", countImages(small.requests[0]), 1);
    has(small.stderr, "Some images are left out");
    has(small.requests[0].raw, "[Image: big.png] This image was removed");
  });

  const REFUSALS = {
    "llama.cpp": [refusal(500, "image input is not supported - hint: provide the mmproj"), 2],
    OpenRouter: [refusal(404, "No endpoints found that support image input"), 2],
    "words that we do not know": [refusal(422, "Nope."), 2],
    "a body that is too large": [refusal(413, "Too large."), 4],
    "a crash": [refusal(502, "Bad gateway."), 8],
    "a dropped connection": [{ handle: (response) => response.destroy() }, 4],
  };
  for (const [name, [reply, mostRefused]] of Object.entries(REFUSALS)) {
    check(`never leave a session stuck: ${name}`, async (t) => {
      t.write({ "a.png": A });
      const script = (request) => (countImages(request) > 0 ? reply : final("Fine."));
      const lines = reply.handle ? ["@a.png", "Go on."] : ["@a.png", "Go on.", "@a.png"];
      const run = await t.chat(script, lines);
      same("the answers", run.stdout.match(/Fine/g)?.length, lines.length);
      same("the notices", run.stderr.match(/does not see it/g)?.length, 1);
      has(run.requests.at(-1).raw, "You cannot see this image");
      assert(run.requests.filter(countImages).length <= mostRefused);
    });
  }

  check("are not blamed for a bad key or a good image, and go to another model", async (t) => {
    t.write({ "a.png": A, "b.gif": fs.readFileSync(join(FIXTURES, "plain.gif")) });
    const script = ({ raw, body }, index) => {
      if (index === 0) return refusal(401, "Bad key.");
      return body.model !== "other" && raw.includes("image/gif") ? refusal(400, "No.") : "Hi.";
    };
    const run = await t.chat(script, ["@a.png", "Again.", "@b.gif", "/model other", "And you?"]);
    same("the images in each request", run.requests.map(countImages), [1, 1, 2, 1, 2]);
  });
});

it("day 4 still takes an image for a binary file", () =>
  withTrial(programOf(4), async (t) => {
    t.write({ "a.png": A });
    has((await t.run(["Hi."], ["-p", "@a.png"])).told(0), "binary file");
  }));
