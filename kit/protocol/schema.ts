// Adapts an MCP tool: makes its name valid, and converts its arguments to the schema's types.

import type { Args, Schema } from "./tool.ts";
import { jsonOrText, parseExactly } from "./values.ts";

const NAME_CHARS = 64;
const MAX_DEPTH = 10; // A schema may refer to itself.

export function toolName(wanted: string): string {
  return validName(wanted).slice(-NAME_CHARS);
}

// 文档 becomes u6587u6863. With "_" for each character, any two such names could be the same.
export function validName(wanted: string): string {
  const asCode = (character: string) => `u${character.codePointAt(0)?.toString(16)}`;
  return wanted.replace(/\P{ASCII}/gu, asCode).replace(/[^\w-]/g, "_");
}

// Returns a schema that lists all its parameters at the top level, with no oneOf, allOf or $ref
// there. A $ref that cannot be followed stays, so that the caller can leave the tool out.
export function flatSchema(given?: Schema, whole = given, depth = 0) {
  const { $ref, anyOf, oneOf, allOf, ...own } = given ?? {};
  const target = $ref && depth < MAX_DEPTH ? follow($ref, whole) : undefined;
  const flatten = (schemas?: Schema[]): Schema[] =>
    Object.values(schemas ?? []).map((schema) => flatSchema(schema, whole, depth + 1));
  const always: Schema[] = [own, ...flatten(allOf), ...flatten(target && [target])];
  const choices = flatten(anyOf ?? oneOf); // The server checks what each choice requires.
  const required = always.flatMap((part) => (Array.isArray(part.required) ? part.required : []));
  const properties: Record<string, Schema> = {};
  for (const part of [...always, ...choices]) {
    for (const [name, property] of Object.entries(part.properties ?? {})) {
      const isNew = !Object.hasOwn(properties, name);
      properties[name] = isNew ? property : { anyOf: [properties[name], property] };
    }
  }
  Object.assign(properties, own.properties); // A choice can only narrow a top-level parameter.
  for (const name of required) properties[name] ??= {};
  const lost = target ? always.find((part) => part.$ref)?.$ref : $ref;
  return { ...own, type: "object", properties, required: [...new Set(required)], $ref: lost };
}

// Text stays text wherever the schema allows text, so "007" is never turned into a number.
export function withTypes(args: Args, schema: Schema): Args {
  const typed = Object.entries(args).map(([name, value]) => {
    const property = schema.properties?.[name];
    const takesText = typesOf(property, schema).includes("string");
    if (typeof value !== "string" || takesText) return [name, value];
    try {
      return [name, parseExactly(value)];
    } catch (error) {
      if (error instanceof RangeError) throw error;
      throw new Error(`${name} must be JSON that fits ${JSON.stringify(property)}.`);
    }
  });
  return Object.fromEntries(typed);
}

// Everything in a tag is text. For a "string or null", this turns the text null into a real null.
export function withOtherTypes(args: Args, schema: Schema): Args {
  const typed = { ...args };
  for (const [name, text] of Object.entries(args)) {
    const types = typesOf(schema.properties?.[name], schema);
    if (typeof text !== "string" || !types.includes("string")) continue;
    const value = jsonOrText(text);
    const type = typeOf(value);
    const fits = types.includes(type) || (types.includes("integer") && Number.isInteger(value));
    const wouldChange = type === "number" && String(value) !== text.trim(); // 1.10 would be 1.1.
    if (fits && type !== "string" && !wouldChange) typed[name] = parseExactly(text);
  }
  return typed;
}

// A parameter whose schema names no type is treated as text.
function typesOf(given: Schema | undefined, whole: Schema, depth = 0): string[] {
  if (!given || depth > MAX_DEPTH) return ["string"];
  if (given.type) return [given.type].flat();
  const inner = (schema?: Schema) => typesOf(schema, whole, depth + 1);
  if (given.$ref) return inner(follow(given.$ref, whole));
  const isMoreThanText = (types: string[]) => types.some((type) => type !== "string");
  if (given.allOf) return given.allOf.map(inner).find(isMoreThanText) ?? ["string"];
  const choices = given.anyOf ?? given.oneOf;
  return choices?.flatMap(inner) ?? (given.enum ?? [given.const ?? ""]).map(typeOf);
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

// A reference looks like "#/$defs/Point".
function follow(reference: string, whole?: Schema): Schema | undefined {
  let part: Args | undefined = whole;
  for (const key of reference.split("/").slice(1)) part = part?.[key];
  return part;
}
