// Provides the ready-made tools that the lessons use but do not build: search, web_fetch and git.
export { gitTool } from "./git.ts";
export { search } from "./search.ts";
export { webFetch } from "./web-fetch.ts";
