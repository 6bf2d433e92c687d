// npm run demo -- N [before] [DIR] [--wire]: plays day N's lesson with no key, or the problem that
// it solves. With DIR, a learner's own agent takes the day's place. N may be an extra's name.
import { playDemo } from "../demo/play.ts";
import { EXTRAS, readDay, readFolder, refuse } from "../harness/course.ts";

const USAGE = `npm run demo -- 3 [before] [DIR] [--wire], or an extra in its place: ${EXTRAS.join(", ")}`;

const extra = EXTRAS.find((name) => name === process.argv[2]);
const day = extra ? 5 : readDay(process.argv[2], USAGE);
const words = process.argv.slice(3);
const before = words.includes("before");
const flags = words.filter((word) => word.startsWith("-"));
const [folder, spare] = words.filter((word) => word !== "before" && !flags.includes(word));
if (spare || (extra && before) || flags.some((flag) => flag !== "--wire"))
  refuse(`Usage: ${USAGE}`);
if (before && day === 1) refuse("There is no day before day 1.");
process.exitCode = await playDemo(day, {
  before,
  extra,
  flags,
  folder: folder && readFolder(folder),
});
