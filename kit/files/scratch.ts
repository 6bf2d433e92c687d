// Makes temporary folders that only this user can read, and that are removed when we exit.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function makePrivateFolder(): string {
  return fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "tagloop-")));
}

// Returns a function that creates the folder on its first call, and returns the folder's path.
export function folderUntilExit(): () => string {
  let folder: string | undefined;
  cleanUpAtExit(() => {
    if (folder) removeFolder(folder);
  });
  return () => {
    folder ??= makePrivateFolder();
    return folder;
  };
}

// A failed clean-up must not change the exit code of work that has succeeded.
export function cleanUpAtExit(cleanUp: () => void): void {
  process.on("exit", () => {
    try {
      cleanUp();
    } catch (error) {
      console.error(`Could not clean up: ${(error as Error).message}`);
    }
  });
}

function removeFolder(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true });
  } catch {
    // A command has left a read-only folder in there, as Go's module cache does.
    spawnSync("chmod", ["-R", "u+rwx", folder]);
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
