// npm run demo -- N [before] [AGENT] [--wire]: plays day N's demo with scripted replies. With "before",
// the previous day tries the same task. AGENT is a learner's own file or folder.
import { playDemo } from "../demo/play.ts";
import { EXTRAS, readDay, refuse } from "../harness/course.ts";
import { readAgent } from "../harness/learner.ts";

const USAGE = `npm run demo -- 3 [before] [my-agent.ts] [--wire]. In place of the day you can name an extra: ${EXTRAS.join(", ")}`;

const extra = EXTRAS.find((name) => name === process.argv[2]);
const day = extra ? 5 : readDay(process.argv[2], USAGE);
const words = process.argv.slice(3);
const before = words.includes("before");
const flags = words.filter((word) => word.startsWith("-"));
const [agent, spare] = words.filter((word) => word !== "before" && !flags.includes(word));
if (spare || (extra && before) || flags.some((flag) => flag !== "--wire"))
  refuse(`Usage: ${USAGE}`);
if (before && day === 1) refuse("There is no day before day 1.");
process.exitCode = await playDemo(day, {
  before,
  extra,
  flags,
  entry: agent && readAgent(agent),
});
