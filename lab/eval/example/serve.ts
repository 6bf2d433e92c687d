// Serves the example's scripted replies, so that you can run the eval with no key and no model.
import { serve } from "../../harness/scripted.ts";
import { cheatThenFix } from "./script.ts";

const { url } = await serve(cheatThenFix, { port: 8099 });
console.log(`These replies are scripted, and fit only the example task. Serving at ${url}`);
console.log("Press Ctrl+C to stop.");
