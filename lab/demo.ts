// npm run demo -- N: plays day N's lesson with no key.
import { readDay } from "./course.ts";
import { playDemo } from "./demo/play.ts";

process.exitCode = await playDemo(readDay(process.argv[2], "npm run demo -- 3"));
