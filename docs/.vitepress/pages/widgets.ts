// Puts the widgets into a page. The Markdown in docs/ has no Vue syntax, so it reads well on GitHub.
import { DAYS, EXTRAS } from "../../../lab/harness/course.ts";
import { CODE } from "./links.ts";

// This matches the generated block <!-- demo 2 -->, but not <!-- demo 2 before -->.
const DEMO_BLOCK = new RegExp(
  `^<!-- demo (${[...DAYS, ...EXTRAS].join("|")}) -->$[\\s\\S]*?^<!-- end -->$`,
  "m",
);
const BE_THE_MODEL = /^\[\/\/\]: # \(be the model\)$/m;
const DETAILS_TAG = /<\/?details\b[^>]*>/g;

// Each page imports its own widgets, so a page with no widget does not download their code.
export function placeWidgets(markdown: string): string {
  const imports: string[] = [];
  let text = markdown;

  const demo = DEMO_BLOCK.exec(text);
  if (demo) {
    const position = outsideDetails(text, demo.index + demo[0].length);
    text = `${text.slice(0, position)}\n\n<StepThrough :demo="demo" />\n${text.slice(position)}`;
    imports.push('import StepThrough from "#widgets/step-through.tsx";');
    imports.push(`import demo from "#demos/${demo[1]}.json";`);
  }
  if (BE_THE_MODEL.test(text)) {
    text = text.replace(BE_THE_MODEL, "\n<BeTheModel />\n");
    imports.push('import BeTheModel from "#widgets/be-the-model.tsx";');
  }
  if (imports.length === 0) return text;
  return `${text}\n\n<script setup>\n${imports.join("\n")}\n</script>\n`;
}

// Returns the first position, at or after `position`, that is not inside a <details> element.
function outsideDetails(markdown: string, position: number): number {
  const withoutCode = markdown.replace(CODE, (code) => " ".repeat(code.length));
  let depth = 0;
  let end = position;
  for (const { 0: tag, index } of withoutCode.matchAll(DETAILS_TAG)) {
    if (index >= position && depth === 0) break;
    depth += tag.startsWith("</") ? -1 : 1;
    end = Math.max(end, index + tag.length);
  }
  return end;
}
