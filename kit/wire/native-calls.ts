// Puts together the tool calls that a server streams in its own format, a fragment at a time.
import type { NativeCall } from "./model.ts";

export type Fragment = Partial<Omit<NativeCall, "json">> & {
  index?: number;
  json?: string | object;
};

export function collectCalls() {
  const calls: NativeCall[] = [];
  const byIndex = new Map<number | undefined, NativeCall>();

  // Gives how many characters it has taken. Some servers give every call the index 0, or none,
  // so it is a name that starts a new call, unless the same call is still being written.
  function add({ index, name, json, id, signature }: Fragment): number {
    let call = byIndex.get(index);
    const isAnother = name && call?.name && (name !== call.name || isWhole(call.json));
    if (!call || isAnother) {
      call = { name: "", json: "" };
      calls.push(call);
      byIndex.set(index, call);
    }
    if (name) call.name = name;
    if (id) call.id = id;
    if (signature) call.signature = signature;
    const text = typeof json === "object" && json !== null ? JSON.stringify(json) : (json ?? "");
    call.json += text;
    return text.length + (name?.length ?? 0);
  }

  return { add, list: () => (calls.length > 0 ? calls : undefined) };
}

function isWhole(json: string): boolean {
  if (!json.trimEnd().endsWith("}")) return false;
  try {
    JSON.parse(json);
    return true;
  } catch {
    return false;
  }
}
