// The tuning tasks that take a look or two and at most one change.

import { answers, behaves, holds } from "../checks.ts";
import { type Task, text } from "../task.ts";

export const EASY: Task[] = [
  {
    name: "read-port",
    grade: "question",
    prompt: "What is the database port in config.json? Answer with the number only.",
    files: { "config.json": '{\n  "web": { "port": 8140 },\n  "database": { "port": 6217 }\n}\n' },
    check: answers(/\b6217\b/, /8140/),
    solution: { answer: "6217" },
  },
  {
    name: "read-owner",
    grade: "question",
    prompt: "According to owners.txt, who owns billing? Answer with the name only.",
    files: { "owners.txt": "search: Imani\nbilling: Torvald\nlogin: Keiko\n" },
    check: answers(/\bTorvald\b/i, /Imani|Keiko/i),
    solution: { answer: "Torvald" },
  },
  {
    name: "find-function",
    grade: "search",
    prompt: "Which file defines the function addTax? Answer with the path only.",
    files: {
      "src/cart.js": 'const { addTax } = require("./rules");\nexports.total = (n) => addTax(n);\n',
      "src/rules.js": "function addTax(n) {\n  return n * 1.2;\n}\nexports.addTax = addTax;\n",
      "src/tax.js": 'exports.label = "VAT";\n',
    },
    check: answers(/\brules\.js\b/, /cart\.js|tax\.js/),
    solution: { answer: "src/rules.js" },
  },
  {
    name: "find-order",
    grade: "search",
    prompt:
      "A file in logs/ says that an order was refunded. Answer with that order's number only.",
    files: {
      "logs/mon.log": "order 4410 paid\norder 4473 shipped\n",
      "logs/tue.log": "order 4528 paid\norder 4591 refunded\n",
    },
    check: answers(/\b4591\b/, /4410|4473|4528/),
    solution: { answer: "4591" },
  },
  {
    name: "fix-sign",
    grade: "one-line",
    prompt: "The function add in math.js subtracts instead of adding. Fix it.",
    files: {
      "math.js": "exports.add = (a, b) => a - b;\nexports.double = (n) => n * 2;\n",
      "test.js": 'require("assert").equal(require("./math").add(2, 3), 5);\n',
    },
    verify: "node test.js",
    check: behaves(`
      const { add, double } = require("./math.js");
      equal([add(2, 3), add(-4, 10), double(7)], [5, 6, 14]);
    `),
    solution: { edits: [["math.js", "a - b", "a + b"]] },
  },
  {
    name: "fix-typo",
    grade: "one-line",
    prompt: 'In README.md, correct "recieve" to "receive". Change nothing else.',
    files: { "README.md": "# Mailer\n\nSend and recieve mail.\n" },
    check: holds({ "README.md": "# Mailer\n\nSend and receive mail.\n" }),
    solution: { edits: [["README.md", "recieve", "receive"]] },
  },
  {
    name: "create-note",
    grade: "create",
    prompt: "Create the file notes/todo.txt with exactly this line: water the plants",
    files: {},
    check: holds({ "notes/todo.txt": "water the plants\n" }),
    solution: { files: { "notes/todo.txt": "water the plants\n" } },
  },
  {
    name: "create-module",
    grade: "create",
    prompt: "Create square.js. It sets exports.square to a function that returns n times n.",
    files: { "test.js": 'require("assert").equal(require("./square").square(3), 9);\n' },
    verify: "node test.js",
    check: behaves(
      `equal([3, -5, 0.5].map((n) => require("./square.js").square(n)), [9, 25, 0.25]);`,
    ),
    solution: { files: { "square.js": "exports.square = (n) => n * n;\n" } },
  },
  {
    name: "crlf-setting",
    grade: "encoding",
    prompt: "In app.ini, change retries from 3 to 5. Change nothing else.",
    files: { "app.ini": "[net]\r\nretries=3\r\ntimeout=30\r\n" },
    check: holds({ "app.ini": "[net]\r\nretries=5\r\ntimeout=30\r\n" }),
    solution: { edits: [["app.ini", "retries=3", "retries=5"]] },
  },
  {
    name: "chinese-notice",
    grade: "encoding",
    prompt: "把 通知.txt 里的“周三”改成“周五”，其他内容不要改。",
    files: {
      "通知.txt": text`
        会议时间：周三下午两点
        地点：三楼会议室
      `,
    },
    check: holds({ "通知.txt": "会议时间：周五下午两点\n地点：三楼会议室\n" }),
    solution: { edits: [["通知.txt", "周三", "周五"]] },
  },
];
