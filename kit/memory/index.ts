// Manages the session log and the context window, and loads the project's rules and skills.
export { filesAndImagesIn, filesNamedIn } from "./attach.ts";
export { findingsOf } from "./findings.ts";
export type { Told } from "./fit.ts";
export { openImageStore } from "./image-store.ts";
export { sessionsIn } from "./listing.ts";
export { expectHeader, readLog } from "./log.ts";
export { readProject } from "./project.ts";
export { quotesIn } from "./quotes.ts";
export * from "./released.ts";
export { openSession } from "./session.ts";
export { watchWindow } from "./window.ts";
