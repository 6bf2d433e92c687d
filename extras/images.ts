// Images: lets the model see a screenshot. Messages stay text until the moment that we send them.
import fs from "node:fs";
import { join } from "node:path";
import type { Workspace } from "../kit/files/index.ts";
import * as files from "../kit/files/index.ts";
import * as guard from "../kit/guard/index.ts";
import type { Told } from "../kit/memory/index.ts";
import * as memory from "../kit/memory/index.ts";
import type { Tool } from "../kit/protocol/index.ts";
import type { Settings } from "../kit/settings/index.ts";
import type { Listener } from "../kit/turn/index.ts";
import type { Image, Message, Model, Reply } from "../kit/wire/index.ts";
import * as wire from "../kit/wire/index.ts";

type Parts = { workspace: Workspace; permit: guard.Permit; remember: Listener };
type Ask = (signal: AbortSignal) => Promise<Reply>;

const MAX_IN_CONTEXT = 5;
const WINDOW_SHARE = 1 / 2; // Together, the images may fill this share of the context window.
const PATCH_PIXELS = 28; // A model cuts an image into squares of about this size, one token each.
const MAX_TOKENS = 4784; // Providers shrink a larger image.
const TOO_OLD = "This image was removed to save space. Read it again if you need it.";
const REFUSED = "You cannot see this image: the server refused it. Do not guess what it shows.";
const GOT_A_NOTE = "got a note in place of the image, and did not see it. It may accept only text.";

// The base64 of a small screenshot would count as 100,000 tokens. Its real cost is about 1,000.
function tokensOf({ width, height }: Image): number {
  return Math.min(MAX_TOKENS, Math.ceil(width / PATCH_PIXELS) * Math.ceil(height / PATCH_PIXELS));
}

const imagesIn = (items: { images?: Image[] }[]) => items.flatMap(({ images }) => images ?? []);

export function openImages(settings: Settings, { workspace, permit, remember }: Parts) {
  const { endpoint } = settings;
  const store = memory.openImageStore(join(settings.home, "sessions"));
  const refusedBy = new WeakMap<Image, string>(); // This gives the name of the model.
  const notices = new Set<string>(); // The user reads each of these only once.
  let lastSent: Image[] = [];

  // Stores the bytes, and logs an event that points to them. Returns the text for the observation.
  function attach(name: string, bytes: Buffer): string {
    const image = { ...files.measureImage(bytes), hash: store.keep(bytes) };
    remember({ type: "image", text: `[Image: ${name}]`, images: [image] });
    return `This is an image of ${image.width}x${image.height} pixels. It follows below.`;
  }

  // Returns a read_file tool that also reads images.
  function addTo(readFile: Tool): Tool {
    const run: Tool["run"] = async (args, signal) => {
      const file = workspace.locate(args.path);
      if (!files.isImageFile(file.real)) return readFile.run(args, signal);
      await permit(guard.ratePath(file, "Read"), signal);
      files.expectSmallImage(fs.statSync(file.real).size);
      return attach(file.shown, fs.readFileSync(file.real));
    };
    return { ...readFile, run };
  }

  // Every request sends the images again. So only the newest stay, and the others become notes.
  function keepNewest(events: Told[]): Told[] {
    const newest = imagesIn(events).slice(-MAX_IN_CONTEXT);
    const room = settings.contextWindow * WINDOW_SHARE;
    while (newest.length > 1 && countTokens([{ images: newest }]) > room) newest.shift();
    return events.map((event) => {
      const [image] = event.images ?? [];
      if (!image) return event;
      const asNote = (note: string) => ({ ...event, text: `${event.text} ${note}`, images: [] });
      if (refusedBy.get(image) === endpoint.model) return asNote(REFUSED);
      return newest.includes(image) && store.has(image) ? event : asNote(TOO_OLD);
    });
  }

  function countTokens(messages: { images?: Image[] }[]): number {
    return imagesIn(messages).reduce((sum, image) => sum + tokensOf(image), 0);
  }

  // A message with an image has a list of parts as its `content`. Other messages are not touched.
  function withParts(model: Model): Model {
    return (messages, signal, onPiece) => {
      lastSent = imagesIn(messages);
      return model(messages.map(toParts), signal, onPiece);
    };
  }

  function toParts(message: Message): Message {
    if (!message.images?.length) return message;
    const parts = [...message.images.map(toPart), { type: "text", text: message.content }];
    return { ...message, parts };
  }

  function toPart(image: Image): object {
    const data = store.base64Of(image);
    if (endpoint.api === "anthropic") {
      return { type: "image", source: { type: "base64", media_type: image.type, data } };
    }
    return { type: "image_url", image_url: { url: `data:${image.type};base64,${data}` } };
  }

  // A refused image would stay in the history, and make every later request fail too. Each server
  // words its refusal differently, so we find out by asking again without the images.
  function withFallback(ask: Ask): Ask {
    return async (signal) => {
      try {
        return await ask(signal);
      } catch (error) {
        if (lastSent.length === 0 || !wire.mayBlameTheRequest(error)) throw error;
        const reply = await askWithout(lastSent, () => ask(signal), error);
        const text = `${error.headline}\n${endpoint.model} ${GOT_A_NOTE}`;
        if (!notices.has(text)) remember({ type: "notice", text });
        notices.add(text);
        return reply;
      }
    };
  }

  async function askWithout(images: Image[], ask: () => Promise<Reply>, error: wire.ModelError) {
    for (const image of images) refusedBy.set(image, endpoint.model);
    let wereTheCause = false;
    try {
      const reply = await ask();
      wereTheCause = error.kind === "lasting"; // After a temporary error, we try them again later.
      return reply;
    } finally {
      if (!wereTheCause) for (const image of images) refusedBy.delete(image);
    }
  }

  return { attach, addTo, keepNewest, countTokens, withParts, withFallback };
}
