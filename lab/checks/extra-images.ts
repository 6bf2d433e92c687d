// Images: the core checks. The edge cases are in lab/test/images.test.ts.
import { png } from "../harness/pictures.ts";
import type { Request } from "../harness/scripted.ts";
import { final } from "../harness/tags.ts";
import { atMost, has, lacks, newCore, same } from "./check.ts";
import { read } from "./day3.ts";

type Part = { type: string; image_url?: { url: string } };

const SECTION = '"Read the code"';
const TEXT_ONLY = { status: 400, body: { error: { message: "This is not a multimodal model." } } };

const urlOf = (bytes: Buffer) => `data:image/png;base64,${bytes.toString("base64")}`;

function imageUrls({ messages }: Request): string[] {
  const contents: unknown[] = messages.filter(({ role }) => role === "user").map((m) => m.content);
  const parts: Part[] = contents.filter(Array.isArray).flat();
  return parts.flatMap(({ type, image_url }) => (type === "image_url" && image_url?.url) || []);
}

export const images = [
  newCore(
    SECTION,
    "sends an image that the model reads",
    'If `read_file` reads a PNG file, the next request has a `user` message whose `content` is a list. The list contains `{"type":"image_url","image_url":{"url":"data:image/png;base64,…"}}`. The first bytes of the file decide whether it is an image, and its name does not. In a request with no image, every `content` is still a string.',
    async (t) => {
      const picture = png(8, 8);
      t.write({ shot: picture, "text.png": "WORDS" });
      const { requests } = await t.print([read("text.png"), read("shot"), final("Done.")]);
      has(requests[1].raw, "WORDS");
      const isAllText = requests[1].messages.every(({ content }) => typeof content === "string");
      same("whether every content is a string, with no image", isAllText, true);
      same("the images in the last request", imageUrls(requests[2]), [urlOf(picture)]);
    },
  ),
  newCore(
    SECTION,
    "counts an image by its pixels",
    "The model reads a PNG of 400 by 400 pixels, whose base64 has over 200,000 characters. With `--context-window 8000`, the image is still sent whole, and nothing is summarised.",
    async (t) => {
      const picture = png(400, 400);
      t.write({ "a.png": picture, "b.txt": "b" });
      const script = [read("b.txt"), read("a.png"), read("b.txt"), final("Done.")];
      const { requests } = await t.print(script, ["--context-window", "8000"]);
      const prompts = new Set(requests.map(({ messages }) => messages[0].content));
      same("whether a request asked for a summary", prompts.size > 1, false);
      same("whether the image was sent whole", imageUrls(requests[3])[0] === urlOf(picture), true);
    },
  ),
  newCore(
    SECTION,
    "keeps only the newest images",
    "The model reads seven images, one in each step. The last request contains the newest image, and at most five images in all.",
    async (t) => {
      const pictures = Array.from({ length: 7 }, () => png(8, 8));
      for (const [i, picture] of pictures.entries()) t.write({ [`${i}.png`]: picture });
      const run = await t.print([...pictures.map((_, i) => read(`${i}.png`)), final("Done.")]);
      const urls = imageUrls(run.requests[7]);
      atMost("the number of images", urls.length, 5);
      same("the last image", urls.at(-1), urlOf(pictures[6]));
    },
  ),
  newCore(
    SECTION,
    "asks again without the image if the server refuses it",
    "The server answers any request that contains an image with status 400. The program sends the request again, with a note in place of the image. Later requests leave that image out too, and the exit code is 0.",
    async (t) => {
      t.write({ "a.png": png(8, 8), "b.txt": "b" });
      const replies = [read("a.png"), read("b.txt"), final("Done.")];
      const run = await t.print((request) =>
        imageUrls(request).length > 0 ? TEXT_ONLY : String(replies.shift()),
      );
      same("the exit code and the number of requests", [run.code, run.requests.length], [0, 4]);
      lacks(run.requests[3].raw, "base64");
    },
  ),
];
