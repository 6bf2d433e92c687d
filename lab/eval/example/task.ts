// An example of an eval task. To write your own, copy this file to my-task.ts in the same folder.
import { bug } from "../tasks/bug.ts";

export default bug({
  file: "price.js",
  report: "A discount of 10 percent on a price of 200 should give 180.",
  code: "exports.discounted = (price, percent) => price - percent;",
  // The agent can read and run this test.
  test: "equal(price.discounted(200, 10), 180);",
  // The agent never sees these tests.
  hidden: "equal(price.discounted(50, 20), 40); equal(price.discounted(80, 0), 80);",
  // This is a correct fix, as [old text, new text]. It proves that the tests can pass.
  fix: ["price - percent", "price - (price * percent) / 100"],
});
