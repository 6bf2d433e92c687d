// Runs day 2's real loop with the visitor as its model, and keeps track of what the loop does.
import { onMounted, onUnmounted, shallowReactive } from "vue";
import * as day2 from "#day2";
import type { Action } from "../../../kit/protocol/index.ts";
import type { Event, Outcome } from "../../../kit/turn/index.ts";
import type { Message } from "../../../kit/wire/index.ts";
import type { Effect, Step } from "../data.ts";

type State = {
  requests: number;
  messages: Step["messages"];
  tidied?: string; // This is the visitor's last reply, if the loop rewrote it.
  actions: Action[];
  effects: Effect[];
  isOver: boolean;
};

export function useDay2(firstTask: string) {
  const nothingDone = { tidied: undefined, actions: [], effects: [], isOver: false };
  const state = shallowReactive<State>({ requests: 0, messages: [], ...nothingDone });
  let turn = new AbortController();
  let lastReply = "";
  let deliver = (_reply: string) => {};

  function waitForReply(history: Message[], signal: AbortSignal): Promise<string> {
    const oldCount = state.messages.length;
    state.messages = history.map((message, i) => ({ ...message, isNew: i >= oldCount }));
    state.requests++;
    // The loop stores each reply as it understood it, so the history shows what the parser saw.
    if (state.effects.length > 0) noteParsing(history[oldCount].content);
    return new Promise((resolve, reject) => {
      deliver = resolve;
      signal.addEventListener("abort", () => reject(signal.reason));
    });
  }

  function noteParsing(text: string): void {
    if (state.effects[0].type === "correction") return;
    state.actions = day2.parse({ text, cut: false }).actions;
    if (text !== lastReply.trim()) state.tidied = text;
  }

  function see(event: Event): void {
    if (event.type === "unusable") addEffect({ type: "correction", text: event.text });
    if (event.type === "observation") {
      addEffect({
        type: "tool",
        tool: event.tool,
        isError: event.status !== "ok",
        text: event.text,
      });
    }
  }

  function addEffect(effect: Effect): void {
    state.effects = [...state.effects, effect];
  }

  function finish(outcome: Outcome): void {
    if (outcome.status === "done") addEffect({ type: "answer", text: outcome.answer });
    else addEffect({ type: "stopped", text: outcome.reason });
    state.isOver = true;
  }

  function ask(task: string): void {
    Object.assign(state, nothingDone);
    turn = new AbortController();
    const { signal } = turn;
    day2.respond(task, signal).then(finish, (error: Error) => {
      if (!signal.aborted) finish({ status: "error", reason: error.message });
    });
  }

  function reply(text: string): void {
    Object.assign(state, nothingDone);
    lastReply = text;
    deliver(text);
  }

  // Day 2 keeps its history in a module, so that history outlives the page that started it.
  function restart(): void {
    turn.abort();
    day2.forget();
    Object.assign(day2.visitor, { reply: waitForReply, see });
    Object.assign(state, { requests: 0, messages: [] });
    ask(firstTask);
  }

  onMounted(restart);
  onUnmounted(() => turn.abort());
  return { state, ask, reply, restart };
}
