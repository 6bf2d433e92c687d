// --rewrite: the core checks. The edge cases are in lab/test/rewrite.test.ts.
import { has, newCore, same } from "./check.ts";

const SECTION = '"Read the code"';
const BEFORE = "// TOP\nfunction half(n) {\n  return n / 2;\n}\n\n";
const WRONG = "function double(n) {\n  return n + 2;\n}";
const RIGHT = "function double(n) {\n  return n * 2;\n}";
const AFTER = "\n\nprocess.exitCode = double(3) === 6 ? 0 : 1;\n";
const FLAGS = ["-p", "Fix @math.js", "--rewrite", "--yes", "--verify", "node math.js"];
const ONE_STEP = [...FLAGS, "--max-steps", "1"];

export const inBlock = (code: string) => `It should double.\n\`\`\`\n${code}\n\`\`\`\nThat is all.`;

export const rewrite = [
  newCore(
    SECTION,
    "replaces the function that has the same name",
    "With `--rewrite`, the request asks for a `code block`. If the reply has a JavaScript function in a Markdown code block, it replaces the function of that name in the file that the task attached. The rest of the file stays the same. If the block has other code, such as an example call, that code is not saved. If `--verify` then passes, the program sends no more requests, its answer names the function, and the exit code is 0.",
    async (t) => {
      t.write({ "math.js": BEFORE + WRONG + AFTER });
      const run = await t.run([inBlock(`${RIGHT}\n\nconsole.log(double(4));`)], FLAGS);
      has(run.requests[0].raw, "code block");
      same("the file", t.read("math.js"), BEFORE + RIGHT + AFTER);
      same("the exit code and the number of requests", [run.code, run.requests.length], [0, 1]);
      has(run.stdout, "double");
    },
  ),
  newCore(
    SECTION,
    "rolls back a rewrite that fails the check",
    "If `--verify` fails after the rewrite, the file gets its old text back, and the exit code is 3.",
    async (t) => {
      t.write({ "math.js": BEFORE + WRONG + AFTER });
      const run = await t.run([inBlock(WRONG.replace("+", "-"))], ONE_STEP);
      same(
        "the exit code and the file",
        [run.code, t.read("math.js")],
        [3, BEFORE + WRONG + AFTER],
      );
    },
  ),
  newCore(
    SECTION,
    "refuses unless exactly one function has that name",
    "If the file has no function of that name, or has two, the file does not change. With `--max-steps 1`, the exit code is then 3.",
    async (t) => {
      const twice = `${WRONG}\n${WRONG.replace("+", "-")}${AFTER}`;
      for (const [file, name] of [
        [WRONG + AFTER, "twice"],
        [twice, "double"],
      ]) {
        t.write({ "math.js": file });
        // This check passes after any change, so a wrong replacement would not be rolled back.
        t.write({ "before.js": file });
        const flags = [...ONE_STEP, "--verify", "! cmp -s math.js before.js"];
        const run = await t.run([inBlock(RIGHT.replace("double", name))], flags);
        same("the exit code and the file", [run.code, t.read("math.js")], [3, file]);
      }
    },
  ),
];
