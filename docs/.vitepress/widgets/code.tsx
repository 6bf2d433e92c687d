// Shows lines of highlighted code, for the step-through and the compare page.
import type { Token } from "../data.ts";

type Line = { number: number; tokens: Token[]; sign?: string | number; kind?: string };

export function CodeRow({ line }: { line: Line }) {
  const colours = ([, light, dark]: Token) => ({ "--shiki-light": light, "--shiki-dark": dark });
  // A long line wraps, and its second row should start further right than its first.
  const indent = line.tokens[0]?.[0].search(/\S|$/) ?? 0;
  return (
    <div class={["code-row", line.kind]}>
      <span class="number">{line.number}</span>
      <span class="sign">{line.sign}</span>
      <span class="vp-code source" style={{ "--indent": `${indent + 2}ch` }}>
        {line.tokens.map((token) => (
          <span style={colours(token)}>{token[0]}</span>
        ))}
      </span>
    </div>
  );
}

export function CodeGap() {
  return <div class="code-gap">⋯</div>;
}
