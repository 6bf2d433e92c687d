// Reads how long to wait before a retry, from the Retry-After header or from the error message.

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
// These match "retryDelay": "56s", and "Please try again in 1m2.5s" or "retry after 20 seconds".
const IN_FIELD = /retry_?delay\W{1,9}([\d.]+s)/i;
const IN_WORDS = /(?:try again|retry) (?:in|after) ((?:[\d.]+ ?(?:ms|s|m|h)){1,3})/i;

export function waitMsOf({ headers }: Response, body: string): number | undefined {
  return waitInHeaders(headers) ?? waitInBody(body);
}

function waitInHeaders(headers: Headers): number | undefined {
  const milliseconds = Number.parseFloat(headers.get("retry-after-ms") ?? "");
  if (milliseconds >= 0) return milliseconds;
  // Retry-After is a number of seconds, or a date.
  const after = headers.get("retry-after");
  if (!after) return undefined;
  if (Number(after) >= 0) return Number(after) * 1000;
  const date = Date.parse(after);
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now());
}

function waitInBody(body: string): number | undefined {
  const words = body.replaceAll(" millisecond", "ms");
  const duration = IN_FIELD.exec(words)?.[1] ?? IN_WORDS.exec(words)?.[1];
  if (!duration) return undefined;
  let total = 0;
  for (const [, amount, unit] of duration.toLowerCase().matchAll(/([\d.]+) ?(ms|s|m|h)/g)) {
    total += Number.parseFloat(amount) * UNIT_MS[unit];
  }
  return Number.isNaN(total) ? undefined : total;
}
