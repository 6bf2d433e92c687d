// This part finds, reads and writes files safely, and tracks their changes for /undo and /diff.
export { type Changes, trackChanges } from "./changes/track.ts";
export { diff } from "./diff.ts";
export { type Edit, tidyEdit } from "./edit.ts";
export { takeFingerprints } from "./fingerprints.ts";
export { findRepository, git } from "./git.ts";
export { isGlob, splitGlob } from "./glob.ts";
export { statOf } from "./identity.ts";
export { type Listing, listFiles } from "./list.ts";
export { expectReadable, type File, fullPath, locate, showPath, wordsIn } from "./locate.ts";
export { logsWrittenBy } from "./logs.ts";
export { shortenPage } from "./page.ts";
export { type Protection, protect } from "./protect.ts";
export * from "./released.ts";
export { cleanUpAtExit, folderUntilExit } from "./scratch.ts";
export { kindOfText } from "./text.ts";
export { walk } from "./walk.ts";
export { openWorkspace, type Workspace } from "./workspace.ts";
export { type Change, checkedDiff } from "./write.ts";
