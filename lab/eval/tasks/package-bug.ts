// Makes a task by putting a one-line fault into a published package, which is downloaded later.

import { behaves, behavesInPython } from "../checks.ts";
import { describePackage, download, type Package } from "../download.ts";
import type { Files, Task } from "../task.ts";

const ASSERT = 'const { deepStrictEqual: equal } = require("node:assert");\n';

export type PackageBug = {
  source: Package;
  file: string;
  /** `from` is the correct text, which must be in the file exactly once. `to` replaces it. */
  fault: { from: string; to: string };
  report: string;
  /** The visible test, with its imports. */
  test: string;
  /** Runs after `test`, and covers the rest of the function. The agent never sees it. */
  hidden: string;
};

export function packageBug(bug: PackageBug): Task {
  const { source, file, fault, report, test, hidden } = bug;
  const isPython = source.registry === "PyPI";
  const verify = isPython ? "python3 -B test.py" : "node test.js";
  return {
    name: `pkg-${source.name}`,
    grade: "bug",
    prompt: `${report} The bug is in @${file}, and \`${verify}\` shows it. Fix the code, not the test.`,
    files: isPython ? { "test.py": test } : { "test.js": ASSERT + test },
    download: async () => withFault(await download(source), bug),
    verify,
    check: isPython ? behavesInPython(test + hidden) : behaves(test + hidden),
    solution: { edits: [[file, fault.to, fault.from]] },
  };
}

function withFault(files: Files, { source, file, fault }: PackageBug): Files {
  const problem = `Could not put the fault into ${file} of ${describePackage(source)}.`;
  if (!Object.hasOwn(files, file)) throw new Error(`${problem} There is no such file.`);
  const parts = files[file].split(fault.from);
  const matches = parts.length - 1;
  if (matches !== 1) {
    throw new Error(
      `${problem} The text to replace must match once, but matches ${matches} times.`,
    );
  }
  return { ...files, [file]: parts.join(fault.to) };
}
