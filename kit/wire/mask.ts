// Replaces API keys with a placeholder in any text that the model or the user will see.
import type { Endpoint, OnPiece } from "./model.ts";

export const MASK = "[masked-key]";

const IMAGE_DATA = /((?:"url":"data:image\/\w+;base64,|"data":")[\w+/]{40})[\w+/=]+/g;
const SHORTEST_SECRET_CHARS = 8; // Masking a shorter one would garble ordinary text.

export function mask(text: string, secret: string): string {
  return secret.length < SHORTEST_SECRET_CHARS ? text : text.replaceAll(secret, MASK);
}

// Returns a copy of any JSON-like value, with the keys masked in every string.
export function withoutKeys<Value>(value: Value, keys: string[]): Value {
  if (keys.length === 0 || !value) return value;
  if (typeof value === "string") return keys.reduce(mask, value) as Value;
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => withoutKeys(item, keys)) as Value;
  const entries = Object.entries(value).map((entry) => withoutKeys(entry, keys));
  return Object.fromEntries(entries) as Value;
}

// With --wire, this shows the user a raw request body or response line.
export function showOnWire(endpoint: Endpoint, text: string, onPiece: OnPiece): void {
  if (!endpoint.showsWire) return;
  const short = mask(text, endpoint.key).replace(IMAGE_DATA, "$1…(the rest of the image)");
  onPiece({ type: "notice", text: short });
}
