// Fits a stranger's tool to our protocol: its name to what servers take, and text to its types.
import type { Args, Schema } from "./tool.ts";

const NAME_CHARS = 64;

export function toolName(wanted: string): string {
  return wanted.replace(/[^\w-]/g, "_").slice(-NAME_CHARS);
}

// Text stays text wherever the schema allows text, so "007" is never turned into a number.
export function withTypes(args: Args, schema: Schema): Args {
  const typed = Object.entries(args).map(([name, value]) => {
    const isReady = typeof value !== "string" || takesText(schema.properties?.[name], schema);
    if (isReady) return [name, value];
    try {
      return [name, JSON.parse(value)];
    } catch {
      throw new Error(
        `${name} must be JSON that fits ${JSON.stringify(schema.properties?.[name])}.`,
      );
    }
  });
  return Object.fromEntries(typed);
}

function takesText(given: Schema | undefined, whole: Schema, depth = 0): boolean {
  const schema = whole.$defs?.[given?.$ref?.split("/").at(-1) ?? ""] ?? given;
  const choices = schema?.anyOf ?? schema?.oneOf;
  if (choices && depth < 3) return choices.some((choice) => takesText(choice, whole, depth + 1));
  if (schema?.enum) return schema.enum.some((value) => typeof value === "string");
  return [schema?.type ?? "string"].flat().includes("string");
}
