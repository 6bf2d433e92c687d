// Draws the size of each request of a run, so that you can see the context fill up and shrink.
import type { Run, Step } from "../data.ts";
import type { Words } from "../words/en.ts";

type Props = {
  window: NonNullable<Run["window"]>;
  steps: Step[];
  current: Step;
  words: Words["stepper"];
};

export function ContextChart({ window, steps, current, words }: Props) {
  const percent = (tokens: number) => `${(100 * tokens) / window.tokens}%`;
  const position = steps.indexOf(current);
  return (
    <div class="context-chart">
      <div class="chart-title">
        <span>{words.chart}</span>
        {current.tokens && <strong>{words.tokens(current.tokens, window.tokens)}</strong>}
      </div>
      <div class="bars" aria-hidden="true">
        <div class="limit" style={{ bottom: percent(window.compactsAbove) }}>
          {words.limit}
        </div>
        {steps.map((step, i) => (
          <div
            class={["bar", step.asker, { current: i === position, later: i > position }]}
            style={{ height: step.tokens && percent(step.tokens) }}
          />
        ))}
      </div>
    </div>
  );
}
