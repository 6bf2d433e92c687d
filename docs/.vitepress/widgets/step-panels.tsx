// Shows one step of a demo: the request, the reply, what the program did, and the code that did it.
import type { Excerpt, Part, Step } from "../data.ts";
import type { Words } from "../words/en.ts";
import { CodeGap, CodeRow } from "./code.tsx";
import { Card, describeEffect } from "./effects.tsx";
import Messages from "./messages.tsx";

export function StepPanels({ step, code, words }: { step: Step; code: Excerpt[]; words: Words }) {
  const { stepper } = words;
  return (
    <>
      <div class="columns">
        <div class="panel request">
          <Label part={1} text={`${stepper.request} (${step.messages.length})`} />
          <Messages messages={step.messages} foldsSystem />
          {step.tools && (
            <details class="message tools-field">
              <summary>
                <span class="role">tools</span>
                <span class="preview">{step.tools}</span>
              </summary>
              <pre>{step.tools}</pre>
            </details>
          )}
        </div>
        <div class="panel outcome">
          <Label part={2} text={stepper.reply} />
          <pre class="reply">{step.reply ?? stepper.noReply}</pre>
          <Label part={3} text={stepper.effects} />
          <div class="cards">
            {step.effects.map((effect) => (
              <Card card={describeEffect(effect, words.effects)} />
            ))}
            {step.asker === "summariser" && <p class="note">{stepper.summaryUsed}</p>}
            {step.reply === undefined && <p class="note">{stepper.noEffects}</p>}
          </div>
        </div>
      </div>
      <div class="panel">
        <div class="label">{stepper.code}</div>
        {code.map((excerpt) => (
          <SourceExcerpt excerpt={excerpt} />
        ))}
      </div>
    </>
  );
}

function Label({ part, text }: { part: Part; text: string }) {
  return (
    <div class={`label part-${part}`}>
      <span class="sign">{part}</span>
      {text}
    </div>
  );
}

function SourceExcerpt({ excerpt: { path, lines } }: { excerpt: Excerpt }) {
  return (
    <div class="code-file">
      <div class="code-name">{path}</div>
      {lines.map((line, i) => (
        <>
          {i > 0 && line.number > lines[i - 1].number + 1 && <CodeGap />}
          <CodeRow line={{ ...line, sign: line.part, kind: line.part && `part-${line.part}` }} />
        </>
      ))}
    </div>
  );
}
