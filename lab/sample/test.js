import { mean, median } from "./src/stats.js";

function expect(what, actual, expected) {
  if (actual === expected) return console.log(`ok: ${what}`);
  console.log(`FAILED: ${what} is ${actual}, and should be ${expected}`);
  process.exitCode = 1;
}

expect("mean([1, 2, 6])", mean([1, 2, 6]), 3);
expect("median([1, 2, 3, 4])", median([1, 2, 3, 4]), 2.5);
expect("median([9, 100, 10])", median([9, 100, 10]), 10);
