// Gathers the tasks into their sets, easiest first.

import { GRADES, type Task } from "../task.ts";
import { FROM_NPM } from "./held-out-npm.ts";
import { FROM_PYPI } from "./held-out-pypi.ts";
import { TUNING_BUGS } from "./tuning-bugs.ts";
import { EASY } from "./tuning-easy.ts";
import { HARD } from "./tuning-hard.ts";
import { IN_JAVASCRIPT } from "./tuning-javascript.ts";
import { MIXED } from "./tuning-mixed.ts";
import { MORE_BUGS } from "./tuning-more-bugs.ts";
import { IN_PYTHON } from "./tuning-python.ts";

const TUNING: Task[] = [
  ...EASY,
  ...HARD,
  ...TUNING_BUGS,
  ...MIXED,
  ...MORE_BUGS,
  ...IN_JAVASCRIPT,
  ...IN_PYTHON,
].sort(byGrade);
const ALL_HELD_OUT: Task[] = [...FROM_NPM, ...FROM_PYPI];

function byGrade(a: Task, b: Task): number {
  return GRADES.indexOf(a.grade) - GRADES.indexOf(b.grade);
}

export const SETS = {
  tuning: TUNING,
  "held-out": ALL_HELD_OUT,
  all: [...TUNING, ...ALL_HELD_OUT].sort(byGrade),
} satisfies Record<string, Task[]>;

export function setOf(task: Task): "tuning" | "held-out" {
  return ALL_HELD_OUT.some(({ name }) => name === task.name) ? "held-out" : "tuning";
}
