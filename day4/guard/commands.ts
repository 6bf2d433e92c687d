// How risky a shell command is. Any list like this can be got around: it only catches accidents.
import { homedir } from "node:os";
import { basename, normalize } from "node:path";
import { isSecret, writeRisk } from "./paths.ts";
import type { Risk } from "./permit.ts";
import { splitCommands } from "./words.ts";

// Each pattern is tried on one simple command, with its words joined by spaces.
const RULES: [level: Risk["level"], pattern: RegExp, why: string][] = [
  ["forbidden", /^(mkfs\S*|wipefs|diskutil erase\w+) /, "it formats a disk"],
  ["forbidden", /^(systemctl )?(shutdown|reboot|poweroff|halt) /, "it shuts the machine down"],
  ["risky", /^rm (.* )?(-[a-z]*r[a-z]*|--recursive) /i, "it deletes whole folders"],
  ["risky", /^find .* -delete /, "it deletes many files"],
  ["risky", /^(sudo|doas|su) /, "it runs as another user"],
  ["risky", /^git (.* )?push (.* )?(--force|-[a-z]*f|\+)/, "it overwrites a remote's history"],
  ["risky", /^git (.* )?(reset (.* )?--hard|clean (.* )?-+[a-z]*f)/, "it throws work away"],
  ["risky", /^(npm|pnpm|yarn|bun|cargo|poetry|uv) (-\S+ )*(un)?publish /, "it publishes"],
  ["risky", /^(twine upload|docker push|gem push|gh release create) /, "it publishes"],
];
const DOWNLOAD_TO_SHELL =
  /\b(curl|wget)\s.*\|\s*(sudo\s+)?\S*\b(ba|z|da)?sh\b|sh\s.*[$<]\((curl|wget)\s/;
const WRAPPER = /^(sudo|doas|env|nohup|nice|time|timeout|xargs|exec|find)$/;
const TAKES_PATTERN = /^(e?grep|rg|sed|awk|jq)$/; // so `grep item.key` names no file
const PREAMBLE = /^(\w+=.*|[{!]|command|if|then|elif|else|while|until|do)$/s;
const RUNS_TEXT = /^(eval|(ba|z|da)?sh)$/;
const ORDER = ["forbidden", "risky"];

export function commandLevel(line: string): Risk {
  const risks = findRisks(line).sort((a, b) => ORDER.indexOf(a.level) - ORDER.indexOf(b.level));
  return risks[0] ?? { level: "ordinary" };
}

function findRisks(line: string): Risk[] {
  const commands = splitCommands(line);
  const risks = commands.flatMap(judge);
  const downloads = commands.some((words) => words.some((word) => /^(curl|wget)$/.test(word)));
  if (downloads && DOWNLOAD_TO_SHELL.test(line))
    risks.push({ level: "risky", why: "it runs a download" });
  return risks;
}

function judge(words: string[]): Risk[] {
  if (words.length === 0) return [];
  const program = basename(words[0]);
  const args = words.slice(1);
  const text = `${[program, ...args].map((word) => word.replace(/\s/g, "_")).join(" ")} `;
  const risks: Risk[] = RULES.filter((rule) => rule[1].test(text)).map(([level, , why]) => ({
    level,
    why,
  }));

  if (program === "rm" && risks.length > 0 && args.some(isEverything)) {
    risks.push({ level: "forbidden", why: "it wipes / or the home folder" });
  }
  const pattern = TAKES_PATTERN.test(program)
    ? words.findIndex((word, i) => i && word[0] !== "-")
    : -1;
  if (words.some((word, i) => i !== pattern && isSecret(word.replace(/^\S*[=@:]/, "")))) {
    risks.push({ level: "risky", why: "it names a file that may hold secrets" });
  }
  const writesAll = /^(tee|shred)$/.test(program);
  const written = words.filter(
    (word, i) => writesAll || words[i - 1]?.[0] === ">" || /^of=/.test(word),
  );
  if (/^(cp|mv)$/.test(program)) written.push(...args.slice(-1));
  risks.push(...written.flatMap((path) => writeRisk(path.replace(/^of=/, "")) ?? []));

  // A command can hand its words on to another: `sudo rm …`, `A=1 rm …`, `bash -c "rm …"`.
  if (PREAMBLE.test(words[0])) risks.push(...judge(args));
  if (WRAPPER.test(program)) risks.push(...judge(wrapped(program, args)));
  if (RUNS_TEXT.test(program)) risks.push(...findRisks(wrapped(program, args).join(" ")));
  return risks;
}

function wrapped(program: string, args: string[]): string[] {
  const start = args.findIndex((word, i) => {
    const before = args[i - 1] ?? "";
    if (program === "find") return before.startsWith("-exec");
    return !/^(-|\d|\{\})/.test(word) && !/^-[ug]$/.test(before);
  });
  return start < 0 ? [] : args.slice(start);
}

function isEverything(word: string): boolean {
  const path = word.replace(/^(~|\$HOME\b|\$\{HOME\})/, homedir).replace(/\/\*$/, "/");
  return path.startsWith("/") && `${homedir()}/`.startsWith(normalize(`${path}/`));
}
