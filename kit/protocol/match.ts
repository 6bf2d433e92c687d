// Matches a regular expression from a given index, so that the parser never reads text twice.

export type Match = { start: number; end: number; text: string; groups: Record<string, string> };

// With the flag g the match may start later. With y (sticky) it must start right at `from`.
export function matchFrom(pattern: RegExp, text: string, from: number): Match | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(text);
  if (!match) return undefined;
  return { start: match.index, end: pattern.lastIndex, text: match[0], groups: match.groups ?? {} };
}
