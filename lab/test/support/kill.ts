// Returns code to preload. The program then kills itself just before or after it logs that record.
export const killAt = (record, isAfter) => `import fs from "node:fs";
const append = fs.appendFileSync;
let count = 0;
fs.appendFileSync = (...args) => {
  const isLast = ++count === ${record};
  if (!isLast || ${isAfter}) append(...args);
  if (isLast) process.kill(process.pid, "SIGKILL");
};`;
