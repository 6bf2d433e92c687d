// This part shows a session log: as one self-contained HTML page (--show), or as a diff (/diff all).
export { netChange } from "./net-text.ts";
export { showSession } from "./show.ts";
