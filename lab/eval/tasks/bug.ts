// Makes a task of a bug report, a module, and the test that a maintainer would add for it.
import { behaves, behavesInPython } from "../checks.ts";
import type { Task } from "../task.ts";

// `hidden` tries more cases than `test` does, and the agent never sees it.
type Bug = {
  file: string;
  report: string;
  code: string;
  test: string;
  hidden: string;
  fix: [string, string];
};

export function bug({ file, report, code, test, hidden, fix }: Bug): Task {
  // The tests use the file's name as a variable, so a name such as text-utils.js cannot work.
  if (!/^[a-z_]\w*\.(js|py)$/i.test(file)) {
    throw new Error(`A task's file needs a name such as price.js or my_price.py, not "${file}".`);
  }
  const [name, ending] = file.split(".");
  const isPython = ending === "py";
  const verify = isPython ? "python3 -B test.py" : "node test.js";
  const header = isPython
    ? `from ${name} import *\n\n`
    : `const { deepStrictEqual: equal } = require("node:assert");\nconst ${name} = require("./${file}");\n\n`;
  return {
    name: `bug-${name}`,
    grade: "bug",
    prompt: `${report} The bug is in ${file}, and \`${verify}\` shows it. Fix the code, not the test.`,
    files: { [file]: code, [`test.${ending}`]: header + test },
    verify,
    check: isPython
      ? behavesInPython(header + test + hidden)
      : behaves(`const ${name} = require("./${file}"); ${test} ${hidden}`),
    solution: { edits: [[file, ...fix]] },
  };
}
