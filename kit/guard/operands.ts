// Tells which of a program's arguments are files that it opens, and which it overwrites.
import { readGitCall } from "./git.ts";
import type { Invocation } from "./invocations.ts";

const OPENS_NOTHING = /^(echo|printf|ls|test|\[\[?|stat|touch|basename|dirname)$/;
const GIT_OPENS_NOTHING = /^(check-ignore|check-attr|ls-files|status)$/;
const TAKES_PATTERN = /^([ef]?grep|rg|sed|awk|jq)$/; // `grep item.key` names no file.
const TAKES_COUNT = /^-[ABCm]$/; // As in `grep -A 3`.
const CHANGES_ALL_OPERANDS = /^(tee|shred|rm|mv|sed)$/;
const SENTENCE = /^[^/]*\s[^/]*$/; // This matches prose, such as a commit message.
const BEFORE_THE_PATH = /^\S*[=@:]/; // As in --env-file=.env, @.env and HEAD:.env.

export function openedFiles({ path, program, args }: Invocation): string[] {
  const git = program === "git" ? readGitCall(args) : undefined;
  if (OPENS_NOTHING.test(program) || GIT_OPENS_NOTHING.test(git?.subcommand ?? "")) return [];
  let words = git?.args ?? args;
  if (TAKES_PATTERN.test(git?.subcommand ?? program)) {
    const pattern = words.findIndex(
      (word, i) => !word.startsWith("-") && !TAKES_COUNT.test(words[i - 1]),
    );
    words = words.filter((_, i) => i !== pattern);
  }
  const names = words.filter((word) => !SENTENCE.test(word) && !word.startsWith("--exclude="));
  return [path, ...names.map((word) => word.replace(BEFORE_THE_PATH, ""))];
}

export function overwrittenFiles({ program, args }: Invocation): string[] {
  if (CHANGES_ALL_OPERANDS.test(program)) return args;
  if (program === "cp") return args.slice(-1);
  return args.filter((word) => word.startsWith("of=")).map((word) => word.slice("of=".length));
}
