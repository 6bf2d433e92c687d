// Decides whether an MCP result's structured data only repeats the result's content.
import { isDeepStrictEqual } from "node:util";
import { jsonOrText } from "./values.ts";

// The data may repeat one part or all of them. It may also be wrapped, as in {"result": "Done"}.
export function isRepeated(data: unknown, parts: { text?: string }[]): boolean {
  const texts = parts.map(({ text = "" }) => text);
  if (data instanceof Object && texts.join().includes(JSON.stringify(data))) return true;
  const parsed = texts.map(jsonOrText);
  const shown = [parts, texts, parsed, ...texts, ...parsed];
  const isShown = (value: unknown) => shown.some((other) => isDeepStrictEqual(value, other));
  const fields = Object.values(data ?? {});
  return isShown(data) || (fields.length === 1 && isShown(fields[0]));
}
