// Rates one program by its name and arguments. A list like this catches accidents, not attacks.
import { homedir } from "node:os";
import { normalize } from "node:path";
import type { Invocation } from "./invocations.ts";
import { readOptions } from "./options.ts";
import type { Risk } from "./request.ts";

type Rule = { program: RegExp; when?: (call: Invocation) => boolean; why: string };

const SHUTS_DOWN = /^(shutdown|reboot|poweroff|halt)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun|cargo|poetry|uv|lerna)$/;
const LEADS_TO_ANOTHER = /^(run|npm|exec|dlx|recursive|workspaces?)$/; // As in `yarn npm publish`.
// This matches `shutdown` and /sbin/shutdown, but not a project's own ./scripts/shutdown.
const SYSTEM_PROGRAM = /^([^/]+|\/(.*\/)?s?bin\/[^/]+)$/;
const HOME = /^(~|\$HOME\b|\$\{HOME\})/;

// biome-ignore format: the table has one row a line.
const FORBIDDEN: Rule[] = [
  { program: /^(mkfs.*|wipefs)$/, why: "it formats a disk" },
  { program: /^diskutil$/, when: ({ args }) => /^erase/.test(args[0]), why: "it formats a disk" },
  { program: SHUTS_DOWN, why: "it shuts the machine down" },
  { program: /^systemctl$/, when: ({ args }) => SHUTS_DOWN.test(args[0]), why: "it shuts the machine down" },
  { program: /^rm$/, when: (call) => isRecursive(call) && call.args.some(isEverything), why: "it wipes / or the home folder" },
];

// biome-ignore format: the table has one row a line.
const RISKY: Rule[] = [
  { program: /^rm$/, when: isRecursive, why: "it deletes whole folders" },
  { program: /^(rm|unlink|shred)$/, when: ({ isForMany }) => isForMany, why: "it deletes many files" },
  { program: /^find$/, when: ({ args }) => args.includes("-delete"), why: "it deletes many files" },
  { program: /^rsync$/, when: ({ args }) => args.some((arg) => arg.startsWith("--del")), why: "it deletes many files" },
  { program: /^(sudo|doas|su)$/, why: "it runs as another user" },
  { program: PACKAGE_MANAGER, when: publishes, why: "it publishes" },
  { program: /^(docker|gem)$/, when: ({ args }) => args[0] === "push", why: "it publishes" },
  { program: /^twine$/, when: ({ args }) => args[0] === "upload", why: "it publishes" },
  { program: /^python3?$/, when: ({ args }) => args.slice(0, 3).join(" ") === "-m twine upload", why: "it publishes" },
];

export function programRisk(call: Invocation): Risk | undefined {
  const applies = ({ program, when }: Rule) => program.test(call.program) && (!when || when(call));
  const forbidden = SYSTEM_PROGRAM.test(call.path) ? FORBIDDEN.find(applies) : undefined;
  if (forbidden) return { level: "forbidden", why: forbidden.why };
  const risky = RISKY.find(applies);
  if (risky) return { level: "risky", why: risky.why };
}

function isRecursive({ args }: Invocation): boolean {
  return readOptions(args).has("-r", "-R", "--recursive");
}

// This is true for /, the home folder and the folders between them, with or without a final /*.
function isEverything(word: string): boolean {
  const path = word.replace(HOME, homedir).replace(/\/\*$/, "/");
  return path.startsWith("/") && `${homedir()}/`.startsWith(normalize(`${path}/`));
}

// `cargo test publish` does not publish: there, "publish" is an argument of another subcommand.
function publishes({ args }: Invocation): boolean {
  const at = args.findIndex((word) => /^(un)?publish$/.test(word));
  if (at < 0) return false;
  const before = args.slice(0, at);
  const subcommand = before.find(
    (word, i) => !/^[-+]/.test(word) && !/^-[^=]*$/.test(before[i - 1]),
  );
  return subcommand === undefined || LEADS_TO_ANOTHER.test(subcommand);
}
