// Adapts an MCP tool: makes its name valid, and converts its arguments to the schema's types.
import type { Args, Schema } from "./tool.ts";

const NAME_CHARS = 64;
const MAX_DEPTH = 10; // A schema may refer to itself.

export function toolName(wanted: string): string {
  return wanted.replace(/[^\w-]/g, "_").slice(-NAME_CHARS);
}

// Text stays text wherever the schema allows text, so "007" is never turned into a number.
export function withTypes(args: Args, schema: Schema): Args {
  const typed = Object.entries(args).map(([name, value]) => {
    const property = schema.properties?.[name];
    if (typeof value !== "string" || takesText(property, schema)) return [name, value];
    try {
      return [name, JSON.parse(value)];
    } catch {
      throw new Error(`${name} must be JSON that fits ${JSON.stringify(property)}.`);
    }
  });
  return Object.fromEntries(typed);
}

function takesText(given: Schema | undefined, whole: Schema, depth = 0): boolean {
  if (!given || depth > MAX_DEPTH) return true;
  const inner = (schema?: Schema) => takesText(schema, whole, depth + 1);
  if (given.$ref) return inner(follow(given.$ref, whole));
  const choices = given.anyOf ?? given.oneOf;
  if (choices) return choices.some(inner);
  if (given.allOf) return given.allOf.every(inner);
  if (given.enum) return given.enum.some((value) => typeof value === "string");
  return [given.type ?? "string"].flat().includes("string");
}

// A reference looks like "#/$defs/Point".
function follow(reference: string, whole: Schema): Schema | undefined {
  let part: Args | undefined = whole;
  for (const key of reference.split("/").slice(1)) part = part?.[key];
  return part;
}
