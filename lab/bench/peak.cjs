// Preloaded into a contender, writes its peak resident memory, in KiB, to a file as it exits.
const fs = require("node:fs");

const STATUS = "/proc/self/status";

process.on("exit", () => {
  // On Linux, maxRSS survives fork and exec, so a small child would report its large parent's.
  const status = fs.existsSync(STATUS) ? fs.readFileSync(STATUS, "utf8") : "";
  const peak = /^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? process.resourceUsage().maxRSS;
  fs.writeFileSync(process.env.BENCH_PEAK_FILE, String(peak));
});
