// More tuning tasks in which a slip hides in a longer function.

import { behaves } from "../checks.ts";
import { type Task, text } from "../task.ts";

export const MORE_BUGS: Task[] = [
  {
    name: "bug-sort",
    grade: "bug",
    prompt:
      "The function sorted in order.js leaves the first number out of place, " +
      "so `node test.js` fails. Fix the code, not the test.",
    files: {
      "order.js": text`
        // Returns a copy of the numbers, smallest first.
        function sorted(numbers) {
          const result = [...numbers];
          for (let next = 1; next < result.length; next++) {
            const value = result[next];
            let place = next - 1;
            while (place > 0 && result[place] > value) {
              result[place + 1] = result[place];
              place--;
            }
            result[place + 1] = value;
          }
          return result;
        }

        module.exports = { sorted };
      `,
      "test.js": text`
        const assert = require("assert");
        const { sorted } = require("./order");
        assert.strictEqual(sorted([1, 3, 2]).join(), "1,2,3");
        assert.strictEqual(sorted([3, 1, 2]).join(), "1,2,3");
      `,
    },
    verify: "node test.js",
    check: behaves(`
      const { sorted } = require("./order.js");
      equal([sorted([]), sorted([4]), sorted([3, 1, 2])], [[], [4], [1, 2, 3]]);
      const numbers = [10, 9, -2, 9, 0];
      equal(sorted(numbers), [-2, 0, 9, 9, 10]);
      equal(numbers, [10, 9, -2, 9, 0]);
    `),
    solution: { edits: [["order.js", "place > 0", "place >= 0"]] },
  },
  {
    name: "bug-expenses",
    grade: "bug",
    prompt:
      "The function byCategory in expenses.js gives too little for a category with two entries, " +
      "so `node test.js` fails. Fix the code, not the test.",
    files: {
      "expenses.js": text`
        // Returns what was spent in each category. Refunded entries do not count.
        function byCategory(entries) {
          const totals = {};
          for (const entry of entries) {
            if (entry.refunded) {
              continue;
            }
            const category = entry.category || "other";
            if (totals[category] === undefined) {
              totals[category] = 0;
            }
            totals[category] = entry.amount;
          }
          return totals;
        }

        module.exports = { byCategory };
      `,
      "test.js": text`
        const assert = require("assert");
        const { byCategory } = require("./expenses");
        const food = (amount) => ({ category: "food", amount });
        assert.strictEqual(byCategory([food(8)]).food, 8);
        assert.strictEqual(byCategory([food(8), food(5)]).food, 13);
      `,
    },
    verify: "node test.js",
    check: behaves(`
      const { byCategory } = require("./expenses.js");
      const entry = (category, amount, refunded) => ({ category, amount, refunded });
      const totals = (...entries) => ({ ...byCategory(entries) });
      equal([totals(), totals(entry("food", 8), entry("food", 5))], [{}, { food: 13 }]);
      equal(totals(entry("bus", 2), entry("gym", 30), entry("bus", 4)), { bus: 6, gym: 30 });
      equal(totals(entry("", 1), entry("", 6), entry("", 9, true)), { other: 7 });
    `),
    solution: { edits: [["expenses.js", "] = entry.amount", "] += entry.amount"]] },
  },
  {
    name: "bug-formula",
    grade: "bug",
    prompt:
      "A formula is accepted when one of its brackets is never closed, " +
      "so the test fails. Fix the code, not the test.",
    files: {
      "src/status.js": 'exports.status = (valid) => (valid ? "accepted" : "refused");\n',
      "src/syntax.js": text`
        // Returns true if all the brackets in the formula pair up, in the right order.
        function isBalanced(formula) {
          const openerOf = { ")": "(", "]": "[" };
          const open = [];
          for (const char of formula) {
            if (char === "(" || char === "[") {
              open.push(char);
            } else if (char === ")" || char === "]") {
              if (open.pop() !== openerOf[char]) {
                return false;
              }
            }
          }
          return true;
        }

        module.exports = { isBalanced };
      `,
      "test.js": text`
        const assert = require("assert");
        const { status } = require("./src/status");
        const { isBalanced } = require("./src/syntax");
        assert.strictEqual(status(isBalanced("(a + b)")), "accepted");
        assert.strictEqual(status(isBalanced("(a + b")), "refused");
      `,
    },
    verify: "node test.js",
    check: behaves(`
      const { status } = require("./src/status.js");
      const { isBalanced } = require("./src/syntax.js");
      for (const formula of ["", "a", "(a + b)", "[(a) * (b)] + c"]) {
        equal([formula, status(isBalanced(formula))], [formula, "accepted"]);
      }
      for (const formula of ["(a + b", "[", "((a)", "a)", "(a]", "[(a])", ")("]) {
        equal([formula, status(isBalanced(formula))], [formula, "refused"]);
      }
    `),
    solution: { edits: [["src/syntax.js", "return true;", "return open.length === 0;"]] },
  },
  {
    name: "bug-streak",
    grade: "bug",
    prompt:
      "A streak keeps growing after a day on which the goal was missed, " +
      "so the test fails. Fix the code, not the test.",
    files: {
      "src/banner.js": 'exports.banner = (report) => "best streak: " + report.best;\n',
      "src/habits.js": text`
        // Returns the most days in a row that reached the goal, and how many days missed it.
        function review(days, goal) {
          let best = 0;
          let streak = 0;
          let missed = 0;
          for (const steps of days) {
            if (steps >= goal) {
              streak++;
              best = Math.max(best, streak);
            } else {
              missed++;
            }
          }
          return { best, missed };
        }

        module.exports = { review };
      `,
      "test.js": text`
        const assert = require("assert");
        const { banner } = require("./src/banner");
        const { review } = require("./src/habits");
        assert.strictEqual(banner(review([7, 8], 5)), "best streak: 2");
        assert.strictEqual(banner(review([7, 8, 1, 9], 5)), "best streak: 2");
      `,
    },
    verify: "node test.js",
    check: behaves(`
      const { banner } = require("./src/banner.js");
      const { review } = require("./src/habits.js");
      const show = (days, goal) => banner(review(days, goal)) + "/" + review(days, goal).missed;
      equal([show([], 5), show([1, 2], 5)], ["best streak: 0/0", "best streak: 0/2"]);
      equal(show([7, 8, 1, 9], 5), "best streak: 2/1");
      equal(show([4, 4, 0, 3, 3, 3, 2, 6], 3), "best streak: 3/2");
    `),
    solution: { edits: [["src/habits.js", "missed++;", "missed++;\n      streak = 0;"]] },
  },
];
