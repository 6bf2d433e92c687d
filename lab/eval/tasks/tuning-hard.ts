// The tuning tasks that take several files, a test run or new logic.

import { behaves } from "../checks.ts";
import { type Task, text } from "../task.ts";

export const HARD: Task[] = [
  {
    name: "rename-function",
    grade: "rename",
    prompt: "Rename the function calc to area in shape.js and main.js.",
    files: {
      "shape.js": "exports.calc = (w, h) => w * h;\n",
      "main.js": 'const shape = require("./shape");\nexports.floor = (n) => shape.calc(n, n);\n',
      "test.js": text`
        const assert = require("assert");
        assert.equal(require("./shape").area(2, 3), 6);
        assert.equal(require("./main").floor(4), 16);
      `,
    },
    verify: "node test.js",
    check: behaves(`
      const { area, calc } = require("./shape.js");
      equal([area(5, 7), calc, require("./main.js").floor(3)], [35, undefined, 9]);
    `),
    solution: {
      edits: [
        ["shape.js", "calc", "area"],
        ["main.js", "calc", "area"],
      ],
    },
  },
  {
    name: "rename-constant",
    grade: "rename",
    prompt: "Rename the constant MAX to MAX_ITEMS everywhere in src/.",
    files: {
      "src/limits.js": "exports.MAX = 3;\n",
      "src/cart.js": 'exports.isFull = (n) => n >= require("./limits").MAX;\n',
      "src/hint.js": 'exports.left = (n) => require("./limits").MAX - n;\n',
      "test.js": text`
        const assert = require("assert");
        assert.equal(require("./src/limits").MAX_ITEMS, 3);
        assert.equal(require("./src/cart").isFull(3), true);
        assert.equal(require("./src/hint").left(1), 2);
      `,
    },
    verify: "node test.js",
    check: behaves(`
      const limits = require("./src/limits.js");
      equal({ ...limits }, { MAX_ITEMS: 3 });
      limits.MAX_ITEMS = 5;
      const { isFull } = require("./src/cart.js");
      equal([isFull(4), isFull(5), require("./src/hint.js").left(1)], [false, true, 4]);
    `),
    solution: {
      edits: [
        ["src/limits.js", "MAX", "MAX_ITEMS"],
        ["src/cart.js", "MAX", "MAX_ITEMS"],
        ["src/hint.js", "MAX", "MAX_ITEMS"],
      ],
    },
  },
  {
    name: "debug-sum",
    grade: "debug",
    prompt: "`node test.js` fails. Run it, then fix the bug in the code, not in the test.",
    files: {
      "sum.js": text`
        exports.sum = (numbers) => {
          let total = 0;
          for (let i = 1; i < numbers.length; i++) total += numbers[i];
          return total;
        };
      `,
      "test.js": 'require("assert").equal(require("./sum").sum([1, 2, 3]), 6);\n',
    },
    verify: "node test.js",
    check: behaves(`
      const { sum } = require("./sum.js");
      equal([sum([1, 2, 3]), sum([]), sum([9]), sum([5, -2])], [6, 0, 9, 3]);
    `),
    solution: { edits: [["sum.js", "i = 1", "i = 0"]] },
  },
  {
    name: "debug-crash",
    grade: "debug",
    prompt: "`node test.js` crashes. Run it, then fix the bug in the code, not in the test.",
    files: {
      "words.js": 'exports.words = (line) => line.trim().splitt(" ");\n',
      "count.js": 'exports.count = (line) => require("./words").words(line).length;\n',
      "test.js": 'require("assert").equal(require("./count").count("a b"), 2);\n',
    },
    verify: "node test.js",
    check: behaves(`
      equal(require("./words.js").words(" to be "), ["to", "be"]);
      equal(require("./count.js").count("x y z"), 3);
    `),
    solution: { edits: [["words.js", "splitt", "split"]] },
  },
  {
    name: "add-method",
    grade: "feature",
    prompt:
      "Add a method peek() to Stack in stack.js. It returns the top item without removing it.",
    files: {
      "stack.js": text`
        exports.Stack = class Stack {
          items = [];
          push(item) {
            this.items.push(item);
          }
          pop() {
            return this.items.pop();
          }
        };
      `,
      "test.js": text`
        const stack = new (require("./stack").Stack)();
        stack.push(1);
        stack.push(2);
        require("assert").deepEqual([stack.peek(), stack.pop()], [2, 2]);
      `,
    },
    verify: "node test.js",
    check: behaves(`
      const stack = new (require("./stack.js").Stack)();
      for (const item of ["a", "b", "c"]) stack.push(item);
      equal([stack.peek(), stack.peek(), stack.pop(), stack.peek()], ["c", "c", "c", "b"]);
    `),
    solution: {
      edits: [["stack.js", "  pop() {", "  peek() { return this.items.at(-1); }\n  pop() {"]],
    },
  },
  {
    name: "add-flag",
    grade: "feature",
    prompt:
      "Add a flag to greet.js: `node greet.js Ann --loud` prints the whole greeting in upper case. " +
      "Without the flag nothing changes.",
    files: {
      "greet.js": 'const line = "Hello, " + process.argv[2];\nconsole.log(line);\n',
      "test.js": text`
        const out = require("child_process").execSync("node greet.js Ann --loud");
        require("assert").equal(String(out).trim(), "HELLO, ANN");
      `,
    },
    verify: "node test.js",
    check: behaves(`
      equal([node("greet.js", "Bo", "--loud"), node("greet.js", "Bo")], ["HELLO, BO", "Hello, Bo"]);
    `),
    solution: {
      edits: [
        ["greet.js", "(line)", '(process.argv.includes("--loud") ? line.toUpperCase() : line)'],
      ],
    },
  },
];
