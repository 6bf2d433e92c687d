// Makes invisible and control characters visible, so that text cannot hide anything in a terminal.

// A line break, a tab and the plain space are left alone.
const INVISIBLE = /(?![\n\t ])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

export function showInvisible(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    return character === "\r" ? "<CR>" : `<${codeOf(character)}>`;
  });
}

// For a no-break space, this returns "U+00A0".
export function codeOf(character: string): string {
  const digits = Number(character.codePointAt(0)).toString(16).toUpperCase();
  return `U+${digits.padStart(4, "0")}`;
}
