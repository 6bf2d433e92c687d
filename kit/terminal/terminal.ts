// Puts the screen, the keyboard and a display together, as the one terminal that a program has.
import type { Answer, Request } from "../guard/index.ts";
import { clip, OBSERVATION_BYTES, withoutTagAdvice } from "../protocol/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Event, Listener, Outcome, Report, Sources, Totals } from "../turn/index.ts";
import * as turns from "../turn/index.ts";
import { mask } from "../wire/index.ts";
import { briefDisplay } from "./brief-display.ts";
import { createConversation } from "./conversation.ts";
import { exitCleanly, interruptible, stopWhenKilled } from "./exits.ts";
import { hasTerminal } from "./keyboard.ts";
import { withMarkdown } from "./markdown.ts";
import { askPerson } from "./question.ts";
import { createScreen, type Screen } from "./screen.ts";
import { wrapAtSpaces } from "./width.ts";

// Only a live display, a conversation's, streams the answer. Under -p it is printed at the end.
export type Display = (screen: Screen, live: boolean) => Listener;

const LONG_TURN_MS = 10_000; // By then the person may be looking at something else.

export function openTerminal(settings: Settings, display: Display = briefDisplay) {
  const screen = withMarkdown(createScreen());
  const draw = display(screen, !settings.task);
  const { useKeyboard, findSaver, ...conversation } = createConversation(screen, settings);
  const isScripted = Boolean(settings.task) || !hasTerminal();
  let diffJustShown: string | undefined;
  let account: ReturnType<typeof turns.keepAccount> | undefined;
  let hasReported = false;
  stopWhenKilled(Boolean(settings.task));
  exitCleanly(screen, (error) => {
    const report = { ...turns.reportOfError(error), ...account?.facts() };
    if (settings.json && !hasReported) console.log(turns.formatJson(report));
  });

  // Runs one turn to its end, whatever goes wrong in it. Ctrl+C and Esc abort the signal.
  function runTurn(turn: (signal: AbortSignal) => Promise<Outcome>): Promise<Outcome> {
    return interruptible(async (signal) => {
      const startedAt = Date.now();
      const outcome = await turn(signal).catch(turns.outcomeOfError);
      if (Date.now() - startedAt > LONG_TURN_MS && !signal.aborted) screen.ring();
      const wasStopped = signal.aborted && outcome.status !== "done";
      return wasStopped ? { status: "interrupted", reason: "Interrupted." } : outcome;
    });
  }

  function show(event: Event): void {
    account?.add(event.type === "edited" ? forTheLog(event.diff) : event);
    if (event.type === "action") diffJustShown = undefined;
    if (event.type === "edited" && event.diff === diffJustShown) return;
    if (event.type === "recap" && isScripted) return;
    const wouldBlameTags = settings.native && event.type === "unusable";
    draw(wouldBlameTags ? withoutTagAdvice([event])[0] : event);
    if (event.type === "end") finish(event.outcome);
  }

  function forTheLog(diff: string): Event {
    return { type: "edited", diff: clip(mask(diff, settings.secret), OBSERVATION_BYTES, "") };
  }

  function finish(outcome: Outcome): void {
    screen.endLine();
    if (outcome.status !== "done") screen.line("error", outcome.reason);
    if (settings.task && outcome.answer && !settings.json) screen.line("model", outcome.answer);
    if (isScripted) process.exitCode = turns.EXIT_CODES[outcome.status];
    if (account) showReport({ ...account.facts(), outcome });
  }

  function showReport(report: Report): void {
    const expectsCheck = Boolean(settings.task || settings.verify);
    screen.line("note", wrapAtSpaces(turns.formatLastLine(report, expectsCheck)));
    if (settings.json) console.log(turns.formatJson(report));
    hasReported = true;
  }

  // From now on each turn is added up, and reported when it ends or the program crashes.
  function reportTurns(sources: Sources): Totals {
    account = turns.keepAccount(sources);
    return account.tally;
  }

  async function ask(request: Request, signal: AbortSignal): Promise<Answer> {
    if (!hasTerminal()) return { type: "nobody" };
    diffJustShown = request.detail;
    const asker = { keyboard: useKeyboard(), screen, save: findSaver() };
    const answer = await askPerson(asker, request, signal);
    screen.spin();
    return answer;
  }

  const onlyForReleasedDays = { showReport, stopCleanlyWhenKilled: () => {} };
  return { ...conversation, runTurn, show, ask, reportTurns, ...onlyForReleasedDays };
}
