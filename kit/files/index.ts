// The files: finds, pages and changes them without losing a byte, and knows what has changed.
export { protect } from "./changes/protect.ts";
export { trackChanges } from "./changes/track.ts";
export { findEdit } from "./edit.ts";
export { findRepository } from "./git.ts";
export { isGlob, splitGlob } from "./glob.ts";
export { statOf } from "./identity.ts";
export type { Listing } from "./list.ts";
export { listFiles } from "./list.ts";
export type { File } from "./locate.ts";
export { expectReadable, fullPath, locate, noSuchFile, wordsIn } from "./locate.ts";
export { shortenPage } from "./page.ts";
export { expectEditable, inStyleOf, kindOfText } from "./text.ts";
export { walk } from "./walk.ts";
export type { Workspace } from "./workspace.ts";
export { openWorkspace } from "./workspace.ts";
export type { Change } from "./write.ts";
export { checkedDiff } from "./write.ts";
