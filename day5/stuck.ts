// Notices a model that is going round in circles.
import type { Action } from "./action.ts";
import type { Observation } from "./observation.ts";

export const WARN_AT = 3; // identical steps in a row
export const STOP_AT = 5;
export const WARNING =
  "You keep repeating an action and getting the same result. Do something else.";

// The result counts too: polling a build that is making progress is not being stuck.
export function createRepeatCounter(): (actions: Action[], observations: Observation[]) => number {
  let previous = "";
  let repeats = 0;
  return (actions, observations) => {
    const step = JSON.stringify([actions, observations]);
    repeats = step === previous ? repeats + 1 : 1;
    previous = step;
    return repeats;
  };
}
