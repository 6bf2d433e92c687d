// The step-through: plays a recorded demo, one request at a time.
import { defineComponent, onUnmounted, ref } from "vue";
import type { Demo } from "../data.ts";
import { ContextChart } from "./context-chart.tsx";
import { StepPanels } from "./step-panels.tsx";
import { storyOf } from "./story.ts";
import { useWords } from "./use-words.ts";

const STEP_MS = 3000;

function usePlayer(last: number) {
  const position = ref(0);
  const timer = ref<number>();

  function pause(): void {
    clearInterval(timer.value);
    timer.value = undefined;
  }

  function goTo(index: number): void {
    pause();
    position.value = Math.min(Math.max(index, 0), last);
  }

  function play(): void {
    if (position.value === last) position.value = 0;
    timer.value = window.setInterval(() => {
      position.value++;
      if (position.value === last) pause();
    }, STEP_MS);
  }

  onUnmounted(pause);
  return { position, isPlaying: () => timer.value !== undefined, goTo, play, pause };
}

export default defineComponent(
  ({ demo }: { demo: Demo }) => {
    const words = useWords();
    const { stepper } = words;
    const last = demo.steps.length - 1;
    const { position, isPlaying, goTo, play, pause } = usePlayer(last);

    function onKey(event: KeyboardEvent): void {
      // Alt with ← is the browser's own shortcut for the previous page.
      if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const targets: Record<string, number> = {
        ArrowLeft: position.value - 1,
        ArrowRight: position.value + 1,
        Home: 0,
        End: last,
      };
      if (!Object.hasOwn(targets, event.key)) return;
      event.preventDefault();
      goTo(targets[event.key]);
    }

    // These use aria-disabled, because a button that becomes `disabled` loses the keyboard's focus.
    const controls = (index: number) => (
      <div class="controls">
        <button type="button" aria-disabled={index === 0} onClick={() => goTo(index - 1)}>
          {stepper.back}
        </button>
        <button
          type="button"
          class="primary"
          aria-disabled={index === last}
          onClick={() => goTo(index + 1)}
        >
          {stepper.next}
        </button>
        <button type="button" onClick={isPlaying() ? pause : play}>
          {isPlaying() ? stepper.pause : stepper.play}
        </button>
        <div class="track">
          {demo.steps.map((step, i) => (
            <button
              type="button"
              class={[storyOf(step), { "starts-run": i > 0 && step.run > demo.steps[i - 1].run }]}
              tabindex={-1}
              aria-label={stepper.step(i + 1)}
              aria-current={i === index && "step"}
              onClick={() => goTo(i)}
            >
              {i + 1}
            </button>
          ))}
        </div>
      </div>
    );

    return () => {
      const step = demo.steps[position.value];
      const run = demo.runs[step.run];
      const stepsOfRun = demo.steps.filter((other) => other.run === step.run);
      const stepsSoFar = stepsOfRun.slice(0, stepsOfRun.indexOf(step) + 1);
      const typed = stepsSoFar.findLast((earlier) => earlier.typed.length > 0)?.typed ?? [];
      return (
        <section
          class="widget step-through"
          aria-label={stepper.title}
          tabindex={-1}
          onKeydown={onKey}
        >
          <header>
            <strong>{stepper.title}</strong>
            <p>
              {stepper.scripted} <span class="keys">{stepper.keys}</span>
            </p>
            <p class="needs-script">{words.widget.needsScript}</p>
          </header>
          {controls(position.value)}
          <p class={["story", storyOf(step)]} aria-live="polite">
            <strong>{stepper.position(position.value + 1, last + 1)}</strong>{" "}
            {stepper.stories[storyOf(step)]}
          </p>
          <dl class="facts">
            <dt>{stepper.run(step.run + 1, demo.runs.length)}</dt>
            <dd>{run.command}</dd>
            <dt>{stepper.typed}</dt>
            <dd>{typed.join("\n")}</dd>
          </dl>
          {run.window && (
            <ContextChart window={run.window} steps={stepsOfRun} current={step} words={stepper} />
          )}
          <StepPanels key={position.value} step={step} code={demo.code[step.code]} words={words} />
        </section>
      );
    };
  },
  { props: ["demo"] },
);
