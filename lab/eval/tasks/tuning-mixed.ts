// One more tuning task of each grade.

import { answers, behaves, holds } from "../checks.ts";
import { type Task, text } from "../task.ts";

export const MIXED: Task[] = [
  {
    name: "read-stock",
    grade: "question",
    prompt: "According to stock.csv, how many hinges are there? Answer with the number only.",
    files: { "stock.csv": "item,count\nbolts,382\nhinges,157\nwashers,946\n" },
    check: answers(/\b157\b/, /382|946/),
    solution: { answer: "157" },
  },
  {
    name: "find-service",
    grade: "search",
    prompt: "Which file in services/ has the line debug=true? Answer with the path only.",
    files: {
      "services/auth.conf": "workers=2\ndebug=false\n",
      "services/mail.conf": "workers=1\ndebug=true\n",
      "services/shop.conf": "workers=4\ndebug=false\n",
    },
    check: answers(/\bmail\.conf\b/, /auth\.conf|shop\.conf/),
    solution: { answer: "services/mail.conf" },
  },
  {
    name: "fix-boundary",
    grade: "one-line",
    prompt: "The function isAdult in age.js should be true for 18 too. Fix it.",
    files: {
      "age.js": "exports.isAdult = (age) => age > 18;\nexports.isBaby = (age) => age < 2;\n",
      "test.js": 'require("assert").equal(require("./age").isAdult(18), true);\n',
    },
    verify: "node test.js",
    check: behaves(`
      const { isAdult, isBaby } = require("./age.js");
      equal([isAdult(17), isAdult(18), isAdult(40), isBaby(1)], [false, true, true, true]);
    `),
    solution: { edits: [["age.js", "> 18", ">= 18"]] },
  },
  {
    name: "create-json",
    grade: "create",
    prompt: 'Create prefs.json: a JSON object in which theme is "dark" and size is the number 14.',
    files: {},
    check: behaves(`equal(JSON.parse(read("prefs.json")), { theme: "dark", size: 14 });`),
    solution: { files: { "prefs.json": '{ "theme": "dark", "size": 14 }\n' } },
  },
  {
    name: "crlf-chinese",
    grade: "encoding",
    prompt: "把 menu.txt 里饺子的价格改成 22 元，其他内容不要改。",
    files: { "menu.txt": "面条 15 元\r\n饺子 18 元\r\n炒饭 18 元\r\n" },
    check: holds({ "menu.txt": "面条 15 元\r\n饺子 22 元\r\n炒饭 18 元\r\n" }),
    solution: { edits: [["menu.txt", "饺子 18", "饺子 22"]] },
  },
  {
    name: "rename-field",
    grade: "rename",
    prompt: "Rename the field nick to handle in user.js and badge.js.",
    files: {
      "user.js": "exports.makeUser = (name) => ({ nick: name });\n",
      "badge.js": 'exports.badge = (user) => "@" + user.nick;\n',
      "test.js": text`
        const assert = require("assert");
        assert.deepEqual(require("./user").makeUser("al"), { handle: "al" });
        assert.equal(require("./badge").badge({ handle: "al" }), "@al");
      `,
    },
    verify: "node test.js",
    check: behaves(`
      equal(require("./user.js").makeUser("zed"), { handle: "zed" });
      equal(require("./badge.js").badge({ nick: "old", handle: "kim" }), "@kim");
    `),
    solution: {
      edits: [
        ["user.js", "nick", "handle"],
        ["badge.js", "nick", "handle"],
      ],
    },
  },
  {
    name: "debug-time",
    grade: "debug",
    prompt: "`node test.js` fails. Run it, then fix the bug in the code, not in the test.",
    files: {
      "time.js": "exports.toMinutes = (hours, minutes) => hours * 100 + minutes;\n",
      "test.js": 'require("assert").equal(require("./time").toMinutes(1, 30), 90);\n',
    },
    verify: "node test.js",
    check: behaves(`
      const { toMinutes } = require("./time.js");
      equal([toMinutes(1, 30), toMinutes(0, 5), toMinutes(3, 0)], [90, 5, 180]);
    `),
    solution: { edits: [["time.js", "100", "60"]] },
  },
  {
    name: "add-guard",
    grade: "feature",
    prompt: "Make withdraw in bank.js throw a RangeError if amount is negative or above balance.",
    files: {
      "bank.js": "exports.withdraw = (balance, amount) => {\n  return balance - amount;\n};\n",
      "test.js": text`
        const assert = require("assert");
        const { withdraw } = require("./bank");
        assert.throws(() => withdraw(5, 9), RangeError);
        assert.throws(() => withdraw(5, -1), RangeError);
      `,
    },
    verify: "node test.js",
    check: behaves(`
      const { withdraw } = require("./bank.js");
      equal([withdraw(10, 4), withdraw(10, 10), withdraw(10, 0)], [6, 0, 10]);
      throws(() => withdraw(10, 11), RangeError);
      throws(() => withdraw(10, -3), RangeError);
    `),
    solution: {
      edits: [
        [
          "bank.js",
          "  return",
          "  if (amount < 0 || amount > balance) throw new RangeError();\n  return",
        ],
      ],
    },
  },
];
