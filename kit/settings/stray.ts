// Warns about a variable that is ignored and is probably a mistake, such as OPENAI_API_BASE.
import { RUN_VARIABLE, SUBAGENT_VARIABLE } from "./extras.ts";
import type { SettingsFile } from "./file.ts";
import { FLAGS, type Flag } from "./flags.ts";
import type { LookUp } from "./lookup.ts";
import { PROVIDERS } from "./providers.ts";

// Other programs use OPENAI_ variables too, so we warn about these only if our own one is not set.
const LOOK_ALIKES = [
  { name: /^OPENAI_.*(BASE|URL|HOST|ENDPOINT)/i, flag: "base-url" },
  { name: /^OPENAI_(API_?)?(KEY|TOKEN)$/i, flag: "api-key" },
  { name: /^OPENAI_.*MODEL/i, flag: "model" },
];

const ONLY_IN_ENVIRONMENT = ["TAGLOOP_HOME", SUBAGENT_VARIABLE, RUN_VARIABLE];

export function findStrays(flags: Flag[], lookUp: LookUp, file: SettingsFile): string[] {
  const ours = [...FLAGS, ...flags].flatMap(({ variable }) => variable ?? []);
  const known = [...ours, ...PROVIDERS.map(({ keyVariable }) => keyVariable)];
  const warnings: string[] = [];

  function check(name: string, place: string, isOurFile: boolean): void {
    const meant = LOOK_ALIKES.find((row) => row.name.test(name))?.flag;
    const standsIn = meant !== undefined && lookUp(meant).place === "default";
    if (!standsIn && !isOurFile && !/^TAGLOOP_/i.test(name)) return;
    const guess = FLAGS.find((flag) => flag.name === meant)?.variable ?? nearest(name, ours);
    const advice = guess ? `Did you mean ${guess}?` : "--help lists the variables.";
    warnings.push(`Warning: ${name} in ${place} is ignored. ${advice}`);
  }

  for (const [name, value] of Object.entries(process.env)) {
    if (value && !known.includes(name) && !ONLY_IN_ENVIRONMENT.includes(name))
      check(name, "the environment", false);
  }
  for (const [name, value] of Object.entries(file.values)) {
    if (value && !known.includes(name)) check(name, file.path, true);
  }
  return warnings;
}

// Guesses the intended variable. A typo rarely changes the first three letters after the prefix.
function nearest(name: string, variables: string[]): string | undefined {
  const stemOf = (variable: string) => variable.toUpperCase().replace(/^[A-Z]+_/, "");
  const stem = stemOf(name);
  const startsAlike = (variable: string) => stemOf(variable).slice(0, 3) === stem.slice(0, 3);
  const alike = variables.filter(startsAlike);
  return alike.find((variable) => stemOf(variable).at(-1) === stem.at(-1)) ?? alike[0];
}
