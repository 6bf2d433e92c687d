// Names the difference between two texts that look the same, since quoting them shows nothing.
import { codeOf } from "../protocol/index.ts";
import { countOf } from "./text.ts";

const UNSEEN = /[\s\p{M}\p{Cf}\p{Cc}]/gu;

// Each character of `odd` looks like the one at the same place in `plain`.
const LOOK_ALIKES = [
  { odd: "‘’‚′“”„", plain: `''''"""` },
  { odd: "‐‑‒–—−", plain: "------" },
  { odd: "аеіорсухАВЕКМНОРСТХ", plain: "aeiopcyxABEKMHOPCTX" }, // These are Cyrillic.
  { odd: "ονΑΒΕΗΙΚΜΝΟΡΤΧ", plain: "ovABEHIKMNOPTX" }, // These are Greek.
];
const NAMES: Record<string, string> = {
  " ": "a space",
  "\t": "a tab",
  "\n": "a line break",
  "\u00a0": "a no-break space (U+00A0)",
};

// `text` starts at the line `firstLine` of its file. Gives undefined if old is plainly not in it.
export function nameDifference(text: string, old: string, firstLine: number): string | undefined {
  const wanted = old.replace(/\r\n?/g, "\n");
  const oldLook = lookOf(wanted);
  const textLook = lookOf(text);
  const at = textLook.seen.indexOf(oldLook.seen);
  if (at < 0 || oldLook.seen === "") return undefined;

  // The texts are compared from the first visible character, forwards and then backwards.
  const [oldStart] = oldLook.places;
  const offset = textLook.places[at] - oldStart;
  const differs = (place: number) => wanted[place] !== text[place + offset];
  let place = oldStart;
  while (place < wanted.length && !differs(place)) place++;
  if (place === wanted.length) {
    place = oldStart - 1;
    while (place >= 0 && !differs(place)) place--;
  }
  if (place < 0) return undefined;
  const line = firstLine + countOf("\n", text.slice(0, Math.max(0, place + offset)));
  const inFile = nameAt(text, place + offset);
  return `Line ${line} has ${inFile} where old has ${nameAt(wanted, place)}.`;
}

// `seen` is the text as the eye takes it, and `places` says where each character of it came from.
function lookOf(text: string): { seen: string; places: number[] } {
  let seen = "";
  const places: number[] = [];
  let place = 0;
  for (const character of text) {
    seen += plainly(character);
    while (places.length < seen.length) places.push(place);
    place += character.length;
  }
  return { seen, places };
}

function plainly(character: string): string {
  const row = LOOK_ALIKES.find(({ odd }) => odd.includes(character));
  if (row) return row.plain[row.odd.indexOf(character)];
  return character.normalize("NFKD").replace(UNSEEN, "");
}

function nameAt(text: string, place: number): string {
  const code = text.codePointAt(place);
  if (code === undefined) return "nothing";
  const character = String.fromCodePoint(code);
  return NAMES[character] ?? `"${character}" (${codeOf(character)})`;
}
