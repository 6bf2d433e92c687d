// Keeps learners' code from an earlier release working. The current days call none of this.
import fs from "node:fs";
import type { Tool } from "../protocol/index.ts";
import { type Event, keepTally, type Listener, type Outcome, type Totals } from "../turn/index.ts";

type Session = { id: string; withLog: (event: Event, append: (file: number) => void) => boolean };
type Sources = { tools: Tool[]; session: Session; changes: { add: Listener } };
type Reporter = (tally: Totals, session: Session) => (outcome: Outcome) => void;

// That code sends these events only to the screen, so we add them to its log here.
const UNLOGGED = ["watch", "changed", "subagent"];

// After `reportTurns` is called, `show` also updates the tally, the change tracker and the log.
export function withReportTurns(draw: Listener, reporter: Reporter) {
  let listener = draw;

  function reportTurns({ session, changes }: Sources): Totals {
    const tally = keepTally();
    const report = reporter(tally, session);
    listener = (event) => {
      const line = () => `${JSON.stringify({ ...event, at: Date.now() })}\n`;
      const append = (file: number) => fs.appendFileSync(file, line());
      if (UNLOGGED.includes(event.type)) session.withLog(event, append);
      tally.add(event);
      changes.add(event);
      draw(event);
      if (event.type === "end") report(event.outcome);
    };
    return tally;
  }

  const show: Listener = (event) => listener(event);
  return { show, reportTurns, stopCleanlyWhenKilled: () => {} };
}
