// "Be the model": the visitor reads each request and writes the reply, and day 2's loop does the rest.
import { defineComponent, ref } from "vue";
import { Card, type CardText, describeEffect } from "./effects.tsx";
import Messages from "./messages.tsx";
import { suggestedReplies } from "./suggestions.ts";
import { useDay2 } from "./use-day2.ts";
import { useWords } from "./use-words.ts";

export default defineComponent(() => {
  const words = useWords();
  const { model } = words;
  const suggestions = suggestedReplies(model);
  const { state, ask, reply, restart } = useDay2(model.firstTask);
  const draft = ref("");
  const showsJson = ref(false);

  function submit(event: Event): void {
    event.preventDefault();
    if (!draft.value.trim()) return;
    if (state.isOver) ask(draft.value);
    else reply(draft.value);
    draft.value = "";
  }

  function startAgain(): void {
    draft.value = "";
    restart();
  }

  function onKey(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
  }

  // This is the body that day2/model.ts would send. You are the model, so "you" is its name.
  function requestBody(): string {
    const messages = state.messages.map(({ role, content }) => ({ role, content }));
    return JSON.stringify({ model: "you", stream: true, messages }, null, 2);
  }

  function cards(): CardText[] {
    const tidied = state.tidied ? [{ title: model.tidied, text: state.tidied }] : [];
    return [
      ...tidied,
      ...state.actions.map(({ tool, body }) => ({ title: model.parsed, text: `${tool} ${body}` })),
      ...state.effects.map((effect) => describeEffect(effect, words.effects)),
    ];
  }

  const requestPanel = () => (
    <div class="panel request">
      <div class="label part-1">
        <span class="sign">1</span>
        {model.request(Math.max(state.requests, 1))}
        <label class="switch">
          <input type="checkbox" onChange={() => (showsJson.value = !showsJson.value)} />
          {model.asJson}
        </label>
      </div>
      {showsJson.value && <pre class="messages json">{requestBody()}</pre>}
      {!showsJson.value && <Messages messages={state.messages} />}
    </div>
  );

  const suggestionButtons = () => (
    <div class="suggestions">
      {suggestions.map(({ label, text }) => (
        <button
          type="button"
          aria-pressed={draft.value === text}
          onClick={() => (draft.value = text)}
        >
          {label}
        </button>
      ))}
    </div>
  );

  const replyForm = () => (
    <form onSubmit={submit}>
      <label class="label part-2" for="model-reply">
        <span class="sign">2</span>
        {state.isOver ? model.nextTask : model.reply}
      </label>
      {!state.isOver && suggestionButtons()}
      <textarea
        id="model-reply"
        rows={3}
        spellcheck={false}
        autocapitalize="off"
        placeholder={state.isOver ? "" : model.placeholder}
        value={draft.value}
        onInput={(event) => (draft.value = (event.target as HTMLTextAreaElement).value)}
        onKeydown={onKey}
      />
      <p class="note hint">{suggestions.find(({ text }) => text === draft.value)?.hint}</p>
      <div class="controls">
        <button type="submit" class="primary" aria-disabled={!draft.value.trim()}>
          {state.isOver ? model.ask : model.send}
        </button>
        <button type="button" onClick={startAgain}>
          {model.restart}
        </button>
      </div>
    </form>
  );

  return () => (
    <section class="widget be-the-model" aria-label={model.title}>
      <header>
        <strong>{model.title}</strong>
        <p>{model.about}</p>
        <p class="needs-script">{words.widget.needsScript}</p>
      </header>
      <div class="columns">
        {requestPanel()}
        <div class="panel outcome">
          {replyForm()}
          <div class="label part-3">
            <span class="sign">3</span>
            {model.effects}
          </div>
          <div class="cards" aria-live="polite">
            {cards().map((card) => (
              <Card card={card} />
            ))}
            {state.effects.length === 0 && <p class="note">{model.waiting}</p>}
            {state.effects.length > 0 && !state.isOver && <p class="note">{model.sentBack}</p>}
          </div>
        </div>
      </div>
    </section>
  );
});
