// Finds where a day differs from the one before in a way that the outline does not expect.
import { DAYS } from "../course.ts";
import { compareDays } from "./compare.ts";
import { OUTLINE } from "./outline.ts";

const MEND = "Run `npm run sync`, or if this is meant, say so in lab/drift/outline.ts.";

export function findDrift(root: string): string[] {
  return DAYS.flatMap((day) => {
    const files = compareDays(day - 1, day, root);
    const names = new Set([...files.map(({ name }) => name), ...Object.keys(OUTLINE[day])]);
    return [...names].flatMap((name) => {
      const [found, meant] = [
        files.find((file) => file.name === name)?.removed,
        OUTLINE[day][name],
      ];
      const words = (removed?: number) =>
        removed === undefined ? "no change" : `a change that removes ${removed} lines`;
      return found === meant
        ? []
        : `day${day}/${name}: expected ${words(meant)}, and found ${words(found)}. ${MEND}`;
    });
  });
}
