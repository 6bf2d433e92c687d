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
const REFUSED =
  "You cannot see this image: the request with it failed. Do not guess what it shows.";
const GETS_A_NOTE = `now gets a note in place of the image, and does not see it. The image may have \
caused that error, because some models accept only text. To try again, attach it again.`;
const TOO_MANY = `Some images are left out. The context keeps the newest ${MAX_IN_CONTEXT}, or fewer if \
they are large.`;

// The base64 of a small screenshot would count as 100,000 tokens. Its real cost is about 1,000.
function tokensOf({ width, height }: Image): number {
  return Math.min(MAX_TOKENS, Math.ceil(width / PATCH_PIXELS) * Math.ceil(height / PATCH_PIXELS));
}

const imagesIn = (items: { images?: Image[] }[]) => items.flatMap(({ images }) => images ?? []);

export function openImages(settings: Settings, { workspace, permit, remember }: Parts) {
  const { endpoint } = settings;
  const store = memory.openImageStore(join(settings.home, "sessions"));
  // For each image, we remember which model has accepted it, and which model has refused it.
  const acceptedBy = new WeakMap<Image, string>();
  const refusedBy = new WeakMap<Image, string>();
  const notices = new Set<string>();
  let lastSent: Image[] = [];

  // Stores the bytes, and logs an event that points to them. Returns the text for the observation.
  function attach(name: string, bytes: Buffer): string {
    const image = { ...files.measureImage(bytes), hash: store.keep(bytes) };
    remember({ type: "image", text: `[Image: ${name}]`, images: [image] });
    return `This is an image of ${image.width}x${image.height} pixels. It is attached.`;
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
      if (!newest.includes(image)) tellOnce(TOO_MANY);
      return newest.includes(image) && store.has(image) ? event : asNote(TOO_OLD);
    });
  }

  function countTokens(messages: { images?: Image[] }[]): number {
    return imagesIn(messages).reduce((sum, image) => sum + tokensOf(image), 0);
  }

  // A message with an image has a list of parts as its `content`. Other messages are not touched.
  function withParts(model: Model): Model {
    return async (messages, signal, onPiece) => {
      lastSent = imagesIn(messages);
      const reply = await model(messages.map(toParts), signal, onPiece);
      for (const image of lastSent) acceptedBy.set(image, endpoint.model);
      return reply;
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
  // words its refusal differently, so we do not read the words. We ask again without the image.
  function withFallback(ask: Ask): Ask {
    return async (signal) => {
      try {
        return await ask(signal);
      } catch (error) {
        if (signal.aborted || !wire.mayBlameTheRequest(error)) throw error;
        const suspects = suspectsAfter(error);
        if (suspects.length === 0) throw error;
        for (const image of suspects) refusedBy.set(image, endpoint.model);
        tellOnce(`${error.headline}\n${endpoint.model} ${GETS_A_NOTE}`);
        return ask(signal);
      }
    };
  }

  // We first suspect the images that this model has never accepted.
  function suspectsAfter(error: wire.ModelError): Image[] {
    const untried = lastSent.filter((image) => acceptedBy.get(image) !== endpoint.model);
    const isTemporary = error.kind === "passing"; // For example, the server is overloaded.
    return untried.length > 0 || isTemporary ? untried : lastSent;
  }

  function tellOnce(text: string): void {
    if (!notices.has(text)) remember({ type: "notice", text });
    notices.add(text);
  }

  return { attach, addTo, keepNewest, countTokens, withParts, withFallback };
}
