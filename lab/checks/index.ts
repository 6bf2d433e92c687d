// Every day's checks. Those of a day hold on all later days too.
import type { Check } from "./check.ts";
import { day1 } from "./day1.ts";
import { day1Person } from "./day1-person.ts";
import { day1Wire } from "./day1-wire.ts";
import { day2 } from "./day2.ts";
import { day2Dialects } from "./day2-dialects.ts";
import { day3 } from "./day3.ts";
import { day3Files } from "./day3-files.ts";
import { day3Guard } from "./day3-guard.ts";
import { day3Search } from "./day3-search.ts";
import { day3Shell } from "./day3-shell.ts";
import { day3Work } from "./day3-work.ts";
import { day4 } from "./day4.ts";
import { day4Log } from "./day4-log.ts";
import { day4Project } from "./day4-project.ts";
import { day4Window } from "./day4-window.ts";
import { day5 } from "./day5.ts";
import { day5Approvals } from "./day5-approvals.ts";
import { day5Changes } from "./day5-changes.ts";
import { day5Person } from "./day5-person.ts";
import { day5Rules } from "./day5-rules.ts";
import { day5SmallModels } from "./day5-small-models.ts";
import { day5StrongModels } from "./day5-strong-models.ts";
import { day5Wire } from "./day5-wire.ts";
import { attempts } from "./extra-attempts.ts";
import { images } from "./extra-images.ts";
import { mcp } from "./extra-mcp.ts";
import { native } from "./extra-native.ts";
import { notes } from "./extra-notes.ts";
import { rewrite } from "./extra-rewrite.ts";
import { subagents } from "./extra-subagents.ts";

export const CHECKS: Record<number, Check[]> = {
  1: [...day1, ...day1Wire, ...day1Person],
  2: [...day2, ...day2Dialects],
  3: [...day3, ...day3Files, ...day3Shell, ...day3Guard, ...day3Work, ...day3Search],
  4: [...day4, ...day4Window, ...day4Log, ...day4Project],
  5: [
    ...day5,
    ...day5Wire,
    ...day5Changes,
    ...day5Person,
    ...day5SmallModels,
    ...day5Rules,
    ...day5Approvals,
    ...day5StrongModels,
  ],
};

// An extra's checks stand alone, and need an agent that has passed day 5.
export const EXTRA_CHECKS: Record<string, Check[]> = {
  native,
  mcp,
  subagents,
  attempts,
  rewrite,
  images,
  notes,
};
