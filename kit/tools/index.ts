// Provides two ready-made tools, search and web_fetch, which the lessons use but do not build.
export { search } from "./search.ts";
export { webFetch } from "./web-fetch.ts";
