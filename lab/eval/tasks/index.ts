// Gathers the tasks into their sets, easiest first.

import { GRADES, type Task } from "../task.ts";
import { HELD_OUT } from "./held-out.ts";
import { EASY } from "./tuning-easy.ts";
import { HARD } from "./tuning-hard.ts";

const TUNING: Task[] = [...EASY, ...HARD];

function byGrade(a: Task, b: Task): number {
  return GRADES.indexOf(a.grade) - GRADES.indexOf(b.grade);
}

export const SETS = {
  tuning: TUNING,
  "held-out": HELD_OUT,
  all: [...TUNING, ...HELD_OUT].sort(byGrade),
} satisfies Record<string, Task[]>;

export function setOf(task: Task): "tuning" | "held-out" {
  return HELD_OUT.includes(task) ? "held-out" : "tuning";
}
