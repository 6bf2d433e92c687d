// Draws the size of each request of day 4's demo, part by part, from that run's log.
import { NEARLY_FULL } from "../../day4/split.ts";
import { barsOf, PARTS } from "../../kit/page/chart.ts";
import type { Event } from "../../kit/turn/index.ts";
import { logPaths } from "../checks/day4.ts";
import { LONG_TASK, readReports, reports, WINDOW_TOKENS } from "../demo/long-task.ts";
import { copySample } from "../harness/course.ts";
import { bundleDays } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";

const TOKENS_PER_PX = 16;
const LEFT_PX = 60;
const BASE_PX = 290;
const STEP_PX = 36;
const BAR_PX = 26;

export async function drawWindow(): Promise<string> {
  const requests = barsOf(await runDemo());
  const right = LEFT_PX + requests.length * STEP_PX;
  const yOf = (tokens: number) => Math.round(BASE_PX - tokens / TOKENS_PER_PX);
  const text = (x: number, y: number, words: unknown, anchor = "start") =>
    `<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;

  const shapes = [
    text(LEFT_PX, 22, "Tokens in each request"),
    text(right + 10, BASE_PX + 18, "step"),
  ];
  for (const [i, { sizes }] of requests.entries()) {
    const x = LEFT_PX + i * STEP_PX + (STEP_PX - BAR_PX) / 2;
    let below = 0;
    for (const [part, tokens] of sizes.entries()) {
      const height = yOf(below) - yOf(below + tokens);
      below += tokens;
      shapes.push(
        `<rect x="${x}" y="${yOf(below)}" width="${BAR_PX}" height="${height}" fill="${PARTS[part].colour}"/>`,
      );
    }
    shapes.push(text(x + BAR_PX / 2, BASE_PX + 18, i + 1, "middle"));
  }
  const limits = [
    { tokens: WINDOW_TOKENS, label: "the window" },
    { tokens: WINDOW_TOKENS * NEARLY_FULL, label: "nearly full: summarise" },
  ];
  for (const { tokens, label } of limits) {
    const y = yOf(tokens);
    shapes.push(`<path d="M${LEFT_PX} ${y}H${right}" stroke="#ff7b72" stroke-dasharray="5 4"/>`);
    shapes.push(text(LEFT_PX - 8, y + 4, tokens, "end"), text(right + 10, y + 4, label));
  }
  for (const [i, { name, colour }] of PARTS.entries()) {
    const y = BASE_PX - 30 - i * 22;
    shapes.push(
      `<rect x="${right + 10}" y="${y}" width="14" height="14" fill="${colour}"/>`,
      text(right + 30, y + 12, name),
    );
  }
  const width = right + 190;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${BASE_PX + 30}" width="${width}">
<title>The size of each request in day 4's demo</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
<g font-family="sans-serif" font-size="13" fill="#e6edf3">
${shapes.join("\n")}
</g>
</svg>
`;
}

async function runDemo(): Promise<Event[]> {
  const programOf = await bundleDays();
  return withTrial(programOf(4), async (trial) => {
    copySample(trial.cwd);
    trial.write(reports());
    await trial.chat(readReports(), [LONG_TASK], ["--context-window", String(WINDOW_TOKENS)]);
    const lines = trial.read(logPaths(trial)[0]).trim().split("\n");
    return lines.map((line) => JSON.parse(line));
  });
}
