// The memory: keeps the log safe, fits the view to the window, and finds what the project says.
export { filesNamedIn } from "./attach.ts";
export { whatStays } from "./blocks.ts";
export { isForTheLog } from "./log.ts";
export { readProject } from "./project.ts";
export { attachments } from "./released.ts";
export { openSession } from "./session.ts";
export { createWindow } from "./window.ts";
