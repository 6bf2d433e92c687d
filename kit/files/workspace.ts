// Creates the workspace: the object through which the tools read and write the project's files.
import fs from "node:fs";
import { dirname } from "node:path";
import { isInside } from "../guard/index.ts";
import { BYTES_PER_TOKEN, OBSERVATION_BYTES, STEP_SHARE } from "../protocol/index.ts";
import { idOf, statOf, versionOf } from "./identity.ts";
import { type File, fullPath, locate, wordsIn } from "./locate.ts";
import { keepOverflow } from "./overflow.ts";
import { readPage } from "./page.ts";
import { trackSight } from "./seen.ts";
import { inStyleOf } from "./text.ts";
import { type Change, expectUnchanged, replaceFile } from "./write.ts";

export type Workspace = ReturnType<typeof openWorkspace>;
type Range = { offset?: number; limit?: number };
type Settings = { root: string; secret: string; contextWindow?: number };

export function openWorkspace({ root, secret, contextWindow = 0 }: Settings) {
  const stepBytes = Math.max(OBSERVATION_BYTES, contextWindow * BYTES_PER_TOKEN * STEP_SHARE);
  const lentFolders: string[] = [];
  const listeners: { before: () => void; after: (change: Change) => void }[] = [];
  const sight = trackSight();
  const find = (named: string) => locate(root, named, lentFolders);
  const lend = (folder: string) => void lentFolders.push(folder);
  const { maskAndClip, longPages } = keepOverflow(secret, lend);

  async function onePage(file: File, stream: fs.ReadStream, { offset = 1, limit }: Range) {
    const version = versionOf(file.real); // A change made while we read must not count as seen.
    const maxBytes = limit ? Math.floor(stepBytes) : OBSERVATION_BYTES;
    const { text, lines, isLast } = await readPage(stream, { offset, limit, maxBytes });
    if (Buffer.byteLength(text) > OBSERVATION_BYTES) longPages.push(text);
    sight.give({ path: file.real, version, from: offset, lines, isLast });
    return text;
  }

  // Throws unless the model has seen the whole file. Returns the new bytes, in the file's style.
  function checkRewrite(file: File, before: Buffer | undefined, content: string): Buffer {
    sight.expectSeen(file, before);
    return inStyleOf(before, content);
  }

  // Writes atomically: `write` fills a temporary file, which then replaces the real one.
  function allOrNothing(change: Change, write: (temporary: string) => void): void {
    expectUnchanged(change);
    const { file, replacesAll = false } = change;
    for (const listener of listeners) listener.before();
    const firstNewFolder = fs.mkdirSync(dirname(file.real), { recursive: true });
    sight.afterOwnChange(file, replacesAll, () => replaceFile(file.real, write));
    for (const listener of listeners) listener.after({ ...change, firstNewFolder });
  }

  // A file counts as seen if a command names it and prints all of it, as `cat a.js` does.
  function afterCommand(command: string, output: string): void {
    for (const word of wordsIn(command)) {
      const stats = statOf(fullPath(root, word));
      const isInWorkspace = isInside(root, fullPath(root, word));
      if (!isInWorkspace || !stats?.isFile() || stats.size > OBSERVATION_BYTES) continue;
      try {
        const path = find(word).real;
        const bytes = fs.readFileSync(path);
        const text = bytes.toString().trimEnd();
        if (!asLines(output).includes(asLines(text))) continue;
        sight.give({ path, version: idOf(bytes), from: 1, lines: [text], isLast: true });
      } catch {
        // We are not allowed to read this file, so it stays unseen.
      }
    }
  }

  return {
    root,
    locate: find,
    lend,
    onePage,
    checkRewrite,
    listeners,
    allOrNothing,
    maskAndClip,
    afterCommand,
    noteCarried: sight.noteCarried,
    recall: sight.recall,
    pathsSeen: sight.paths, // This includes the files that the next request will show.
    hasSeenLines: sight.hasSeenLines,
    // Only code from an earlier release calls these two functions.
    expectSeen: sight.expectSeen,
    forgetWhatWasSeen: () => sight.recall([]),
  };
}

function asLines(text: string): string {
  return `\n${text}\n`.replaceAll("\r\n", "\n");
}
