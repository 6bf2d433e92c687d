// Gathers the tasks into their sets, easiest first.

import { GRADES, type Task } from "../task.ts";
import { IN_JAVASCRIPT } from "./held-out-javascript.ts";
import { IN_PYTHON } from "./held-out-python.ts";
import { TUNING_BUGS } from "./tuning-bugs.ts";
import { EASY } from "./tuning-easy.ts";
import { HARD } from "./tuning-hard.ts";
import { MIXED } from "./tuning-mixed.ts";
import { MORE_BUGS } from "./tuning-more-bugs.ts";

const TUNING: Task[] = [...EASY, ...HARD, ...TUNING_BUGS, ...MIXED, ...MORE_BUGS].sort(byGrade);
const ALL_HELD_OUT: Task[] = [...IN_JAVASCRIPT, ...IN_PYTHON];

function byGrade(a: Task, b: Task): number {
  return GRADES.indexOf(a.grade) - GRADES.indexOf(b.grade);
}

export const SETS = {
  tuning: TUNING,
  "held-out": ALL_HELD_OUT,
  all: [...TUNING, ...ALL_HELD_OUT].sort(byGrade),
} satisfies Record<string, Task[]>;

export function setOf(task: Task): "tuning" | "held-out" {
  return ALL_HELD_OUT.includes(task) ? "held-out" : "tuning";
}
