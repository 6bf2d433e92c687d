// The compare page: the visitor chooses two days, and this loads and shows their diff.
import { withBase } from "vitepress";
import { defineComponent, shallowRef, watch } from "vue";
import { type FileDiff, VERSIONS } from "../data.ts";
import { FileDiffs } from "./file-diffs.tsx";
import { type Choice, useChoice } from "./use-choice.ts";
import { useWords } from "./use-words.ts";

async function download({ version, from, to }: Choice): Promise<FileDiff[] | "failed"> {
  try {
    const response = await fetch(withBase(`/diffs/${version}-${from}-${to}.json`));
    return response.ok ? await response.json() : "failed";
  } catch {
    return "failed";
  }
}

export default defineComponent(
  ({ days }: { days: number[] }) => {
    const { compare: words, widget } = useWords();
    const { choice, choose } = useChoice(days);
    const files = shallowRef<FileDiff[] | "loading" | "failed">("loading");

    watch(choice, async (wanted) => {
      if (!wanted) return;
      files.value = "loading";
      const result = await download(wanted);
      // A slow download for an earlier choice must not replace the diff for a later choice.
      if (choice.value === wanted) files.value = result;
    });

    const menu = (name: keyof Choice, options: [value: string | number, text: string][]) => (
      <div>
        <label for={`compare-${name}`}>{words[name]}</label>
        <select
          id={`compare-${name}`}
          value={choice.value?.[name]}
          onChange={(event) => choose(name, (event.target as HTMLSelectElement).value)}
        >
          {options.map(([value, text]) => (
            <option value={value}>{text}</option>
          ))}
        </select>
      </div>
    );
    const dayOptions = days.map((day): [number, string] => [day, words.day(day)]);
    const versionOptions = VERSIONS.map((name): [string, string] => [name, words.versions[name]]);

    function result() {
      if (files.value === "loading") return <p class="note">{words.loading}</p>;
      if (files.value === "failed") return <p role="alert">{widget.loadFailed}</p>;
      if (files.value.length === 0) return <p>{words.same}</p>;
      return <FileDiffs files={files.value} words={words} />;
    }

    return () => (
      <section class="widget compare" aria-label={words.title}>
        <p class="needs-script">{widget.needsScript}</p>
        <div class="menus">
          {menu("from", dayOptions)}
          {menu("to", dayOptions)}
          {menu("version", versionOptions)}
        </div>
        {result()}
      </section>
    );
  },
  { props: ["days"] },
);
