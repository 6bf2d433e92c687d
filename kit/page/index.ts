// The page: shows what happened in a session, as one web page that needs nothing else.
export { showSession } from "./show.ts";
