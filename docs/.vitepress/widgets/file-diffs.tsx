// Shows the files that differ between two days: first a list of them, and then each file's diff.
import type { FileDiff } from "../data.ts";
import type { Words } from "../words/en.ts";
import { CodeGap, CodeRow } from "./code.tsx";

const SIGNS = { added: "+", removed: "−", same: "" };

export function FileDiffs({ files, words }: { files: FileDiff[]; words: Words["compare"] }) {
  const sum = (kind: "added" | "removed") => files.reduce((total, file) => total + file[kind], 0);
  // These are buttons and not links, because a link would replace the choice in the address.
  const jumpTo = (name: string) => document.getElementById(`diff-${name}`)?.scrollIntoView();
  return (
    <>
      <p class="total">
        {words.total(files.length)} <Counts added={sum("added")} removed={sum("removed")} />
      </p>
      {files.length > 1 && (
        <div class="file-list">
          {files.map(({ name, added, removed }) => (
            <button type="button" onClick={() => jumpTo(name)}>
              {name} <Counts added={added} removed={removed} />
            </button>
          ))}
        </div>
      )}
      {files.map(({ name, status, added, removed, rows }) => (
        <details class="code-file" id={`diff-${name}`} open>
          <summary class="code-name">
            <strong>{name}</strong> <Counts added={added} removed={removed} />{" "}
            {words.status[status]}
          </summary>
          {rows.map((row) => {
            if (row.type === "gap") return <CodeGap />;
            return <CodeRow line={{ ...row, sign: SIGNS[row.type], kind: row.type }} />;
          })}
        </details>
      ))}
    </>
  );
}

function Counts({ added, removed }: { added: number; removed: number }) {
  return (
    <span class="counts">
      <span class="plus">+{added}</span> <span class="minus">−{removed}</span>
    </span>
  );
}
