// Adds up token counts, and formats them for the user.
import type { Usage } from "../wire/index.ts";

export function noUsage(): Usage {
  return { input: 0, cached: 0, output: 0 };
}

export function addUsage(sum: Usage, more = noUsage()): void {
  sum.input += more.input;
  sum.cached += more.cached;
  sum.output += more.output;
}

export function formatUsage({ input, cached, output }: Usage): string {
  return input > 0 ? `${input} tokens in (${cached} cached), ${output} out` : "tokens not reported";
}
