// This part implements --show, which turns a session log into one self-contained HTML page.
export { showSession } from "./show.ts";
