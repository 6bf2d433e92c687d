// The web_fetch tool reads a web page. It follows redirects itself, as each host needs approval.
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { type Permit, rateAddresses } from "../guard/index.ts";
import { Refusal, type Tool } from "../protocol/index.ts";
import type { Settings } from "../settings/index.ts";
import { htmlToText } from "./html.ts";

const MAX_REDIRECTS = 5;
const MAX_BYTES = 2_000_000;
const TIMEOUT_MS = 20_000;
const MEDIA_TYPE = /^(image(?!\/svg)|audio|video|font)\/|^application\/pdf/i;
const CHARSET = /charset=["']?([\w-]+)/i;
const META_TAG_BYTES = 2048;
const OFFLINE = "Not available: this run has no network (--sandbox-network gives it one).";

export function webFetch(permit: Permit, settings?: Pick<Settings, "sandbox">): Tool {
  const isOffline = settings?.sandbox?.hasNetwork === false;
  return {
    name: "web_fetch",
    description: isOffline ? OFFLINE : "Read a web page as text.",
    example: '<action tool="web_fetch"><url>URL</url></action>',
    parameters: ["url"],
    kinds: { url: "word" },
    readOnly: true,
    async run(args, signal) {
      if (isOffline) throw new Refusal(OFFLINE);
      let url = new URL(args.url);
      for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
        await permitHost(permit, url, signal);
        const response = await get(url, signal);
        const location = response.headers.get("location");
        if (response.ok || !location) return readPage(response, url);
        await response.body?.cancel();
        url = new URL(location, url);
      }
      throw new Error(`More than ${MAX_REDIRECTS} redirects.`);
    },
  };
}

function get(url: URL, turn: AbortSignal): Promise<Response> {
  // Inside AbortSignal.any, Node 20 may garbage-collect an AbortSignal.timeout before it fires.
  const limit = new AbortController();
  setTimeout(() => limit.abort(new Error("The page took too long.")), TIMEOUT_MS).unref();
  const signal = AbortSignal.any([turn, limit.signal]);
  return fetch(url, { redirect: "manual", signal }).catch((error) => {
    throw new Error(`Could not fetch ${url}: ${error.cause?.code ?? error.message}`);
  });
}

async function permitHost(permit: Permit, url: URL, signal: AbortSignal): Promise<void> {
  if (!/^https?:$/.test(url.protocol)) throw new Error("Only http and https URLs can be fetched.");
  const port = url.port || (url.protocol === "http:" ? 80 : 443);
  const request = { verb: "Fetch", subject: `${url.hostname}:${port}`, detail: url.href } as const;
  const host = url.hostname.replace(/^\[|\]$/g, "");
  // Looking a name up sends that name to a DNS server, so it needs permission first.
  const needsDns = !isIP(host) && host !== "localhost";
  if (needsDns) await permit({ ...request, level: "ordinary" }, signal);
  const found = await lookup(host, { all: true });
  const risk = rateAddresses(found.map(({ address }) => address));
  if (!needsDns || risk.level === "risky") await permit({ ...request, ...risk }, signal);
}

async function readPage(response: Response, url: URL): Promise<string> {
  const type = response.headers.get("content-type") ?? "text/plain";
  if (!response.ok || MEDIA_TYPE.test(type)) {
    await response.body?.cancel();
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    throw new Error(`${type} is not text.`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES) break;
  }
  const decoded = decode(Buffer.concat(chunks), type);
  // There are too many text formats to list, so any body without a NUL character counts as text.
  if (decoded.includes("\0")) throw new Error(`${type} is not text.`);
  const text = (/html/i.test(type) ? htmlToText(decoded, url) : decoded) || "(empty page)";
  return size > MAX_BYTES ? `${text}\n[The page is cut at ${MAX_BYTES} bytes.]` : text;
}

// A page names its charset in its header, or else in a <meta> tag.
function decode(bytes: Buffer, type: string): string {
  const start = /html/i.test(type) ? bytes.toString("latin1", 0, META_TAG_BYTES) : "";
  try {
    return new TextDecoder(CHARSET.exec(`${type} ${start}`)?.[1]).decode(bytes);
  } catch {
    return bytes.toString(); // Node does not know that charset.
  }
}
