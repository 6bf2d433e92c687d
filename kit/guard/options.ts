// Reads a program's options in all their spellings: -rf, -r -f, --force, and --forc.

export type Options = { has: (...names: string[]) => boolean; operands: string[] };

// `withValue` lists the options that take the next word as their value, like -b in `-b main`.
export function readOptions(args: string[], withValue: string[] = []): Options {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const before = args.slice(0, end).filter((_, i) => !withValue.includes(args[i - 1]));
  const options = before.filter((word) => word.startsWith("-")).map((word) => word.split("=")[0]);
  const operands = [...before.filter((word) => !word.startsWith("-")), ...args.slice(end + 1)];

  function isSpellingOf(name: string, option: string): boolean {
    if (name.startsWith("--")) return option.length > 2 && name.startsWith(option);
    return !option.startsWith("--") && lettersOf(option).includes(name[1]);
  }

  // In -enode_modules, all that follows the e is its value.
  function lettersOf(cluster: string): string {
    const last = [...cluster].findIndex((letter) => withValue.includes(`-${letter}`));
    return last < 0 ? cluster : cluster.slice(0, last + 1);
  }

  function has(...names: string[]): boolean {
    return names.some((name) => options.some((option) => isSpellingOf(name, option)));
  }

  return { has, operands };
}
