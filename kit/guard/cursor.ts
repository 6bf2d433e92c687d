// Tracks a position in a shell script. It only moves forwards, so that parsing takes linear time.

export type Cursor = { text: string; at: number };

// If the sticky (flag y) pattern matches at the cursor, this moves past the match and returns it.
export function take(cursor: Cursor, pattern: RegExp): string | undefined {
  pattern.lastIndex = cursor.at;
  const match = pattern.exec(cursor.text)?.[0];
  if (match !== undefined) cursor.at += match.length;
  return match;
}

// Returns the text before `end` (or all the rest, if there is no `end`), and moves past `end`.
export function takeUntil(cursor: Cursor, end: string): string {
  const found = cursor.text.indexOf(end, cursor.at);
  const stop = found < 0 ? cursor.text.length : found;
  const text = cursor.text.slice(cursor.at, stop);
  cursor.at = stop + end.length;
  return text;
}

export function isAtEnd(cursor: Cursor): boolean {
  return cursor.at >= cursor.text.length;
}
