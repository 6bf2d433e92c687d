// What the "Be the model" widget uses from day 2.
export { forget, respond } from "../../../day2/agent.ts";
export { parse } from "../../../day2/tags.ts";
export { visitor } from "./setup.ts";
