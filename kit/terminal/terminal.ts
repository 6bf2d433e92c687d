// Combines the screen, the keyboard and a display into the `terminal` object that the agent uses.
import type { Answer, Request } from "../guard/index.ts";
import { withoutTagAdvice } from "../protocol/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Event, Listener, Outcome, Report, Totals } from "../turn/index.ts";
import * as turns from "../turn/index.ts";
import { withoutKeys } from "../wire/index.ts";
import { briefDisplay } from "./brief-display.ts";
import { createConversation } from "./conversation.ts";
import { exitCleanly, stopWhenKilled } from "./exits.ts";
import { hasTerminal } from "./keyboard.ts";
import { differencesFrom } from "./last-time.ts";
import { withMarkdown } from "./markdown.ts";
import { withKeysMasked } from "./masked-screen.ts";
import { withReportTurns } from "./released.ts";
import { createScreen, type Screen } from "./screen.ts";
import { wrapAtSpaces } from "./width.ts";

// `live` is true in a conversation, where the answer streams. With -p it is printed at the end.
type Display = (screen: Screen, live: boolean) => Listener;

const LONG_TURN_MS = 10_000; // After a turn this long, we ring the bell to call the user back.

export function openTerminal(settings: Settings, display: Display = briefDisplay) {
  const screen = withKeysMasked(withMarkdown(createScreen()), settings.keys);
  const draw = display(screen, !settings.task);
  const runner = turns.createRunner();
  const { noteOutcome, ...conversation } = createConversation(screen, settings, runner);
  const isScripted = Boolean(settings.task) || !hasTerminal();
  let diffJustShown: string | undefined;
  let reportSoFar: (() => Partial<Report>) | undefined;
  let hasReported = false;
  stopWhenKilled(runner, settings);
  exitCleanly(screen, (error) => {
    if (!hasReported) printJson({ ...turns.reportOfError(error), ...reportSoFar?.() });
  });

  // Runs one turn to its end, whatever goes wrong in it, and sets the exit code. Ctrl+C and Esc
  // abort the signal.
  function runTurn(turn: (signal: AbortSignal) => Promise<Outcome>): Promise<Outcome> {
    return runner.run(async (signal) => {
      const startedAt = Date.now();
      let outcome = await turn(signal).catch(turns.outcomeOfError);
      if (Date.now() - startedAt > LONG_TURN_MS && !signal.aborted) screen.ring();
      const wasStopped = signal.aborted && outcome.status !== "done";
      if (wasStopped) outcome = { status: "interrupted", reason: "Interrupted." };
      if (isScripted) process.exitCode = turns.EXIT_CODES[outcome.status];
      noteOutcome(outcome);
      return outcome;
    });
  }

  // This only draws the event. No decision of the program depends on it.
  function show(given: Event): void {
    if (given.type === "action") diffJustShown = undefined;
    if (given.type === "edited" && given.diff === diffJustShown) return;
    if (given.type === "recap") {
      const text = given.settings && differencesFrom(given.settings, settings);
      if (text) show({ type: "notice", text });
      if (isScripted) return;
    }
    // We mask the keys first, because a display could shorten a line in the middle of a key.
    const isShownWhole = ["text", "reasoning", "end"].includes(given.type);
    const event = isShownWhole ? given : withoutKeys(given, settings.keys);
    const wouldBlameTags = settings.native && event.type === "unusable";
    draw(wouldBlameTags ? withoutTagAdvice([event])[0] : event);
    if (event.type === "end") showOutcome(event.outcome);
  }

  function showOutcome(outcome: Outcome): void {
    screen.endLine();
    if (outcome.status !== "done") screen.line("error", outcome.reason);
    if (settings.task && outcome.answer && !settings.json) screen.line("model", outcome.answer);
  }

  // Returns a function that prints a turn's last line and its --json. If the program crashes, the
  // JSON is still printed, with what the tally knows by then.
  function reporter(tally: Totals, session: { id: string }): (outcome: Outcome) => void {
    const facts = () => ({ tally, session: session.id, ...tally.changes.facts() });
    reportSoFar = facts;
    return (outcome) => showReport({ ...facts(), outcome });
  }

  function showReport(report: Report): void {
    const expectsCheck = Boolean(settings.task || settings.verify);
    screen.line("note", wrapAtSpaces(turns.formatLastLine(report, expectsCheck)));
    printJson(report);
    hasReported = true;
  }

  function printJson(report: Report): void {
    if (settings.json) console.log(turns.formatJson(withoutKeys(report, settings.keys)));
  }

  async function ask(request: Request, signal: AbortSignal): Promise<Answer> {
    if (!hasTerminal()) return { type: "nobody" };
    diffJustShown = request.detail;
    const answer = await conversation.ask(request, signal);
    screen.spin();
    return answer;
  }

  return {
    ...conversation,
    runTurn,
    ask,
    reporter,
    showReport,
    ...withReportTurns(show, reporter),
  };
}
