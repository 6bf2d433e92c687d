// Parses the JSON values in an MCP tool's arguments and results.

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;
// A result can be many megabytes, and matching such a string whole would overflow the stack.
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.e+-]*/gi;
const LONG_NUMBER = /[:,[]\s*-?\d{16}/; // A shorter whole number is never rounded.

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

// This refuses a number that JavaScript would round, such as a 19-digit id.
export function parseExactly(json: string) {
  const value = JSON.parse(json);
  for (const [token] of json.matchAll(STRING_OR_NUMBER)) {
    if (token.startsWith('"') || digitsOf(token) === digitsOf(String(Number(token)))) continue;
    throw new RangeError(`The number ${token} cannot be sent exactly`);
  }
  return value;
}

// JSON.parse would round a 19-digit id, so such a number becomes a string.
export function parseKeepingIds(json: string) {
  const isRounded = (token: string) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  if (!LONG_NUMBER.test(json)) return JSON.parse(json);
  let isInString = false;
  const quoted = json.replace(ESCAPE_QUOTE_OR_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    return !isInString && isRounded(token) ? `"${token}"` : token;
  });
  return JSON.parse(quoted);
}

// Returns the significant digits, so "2.50", "0.025" and "25e3" all become "25".
function digitsOf(number: string): string {
  return number.replace(/^-|\.|e.*/gi, "").replace(/^0+|0+$/g, "");
}
