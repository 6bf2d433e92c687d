// Assembles complete function calls from the fragments in which a server streams them.
import type { NativeCall } from "./model.ts";

export type Fragment = Partial<Omit<NativeCall, "json">> & {
  index?: number;
  json?: string | object;
};

export function collectCalls() {
  const calls: NativeCall[] = [];
  const byIndex = new Map<number | undefined, NativeCall>();

  // Returns the number of characters added. Some servers use index 0, or no index, for every call.
  // So a name starts a new call, unless it repeats the name of a call whose JSON is unfinished.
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

  return { add, list: () => (calls.length > 0 ? withoutRepeats(calls) : undefined) };
}

// Some servers stream a call twice. Others give one id to different calls, and those must all run.
function withoutRepeats(calls: NativeCall[]): NativeCall[] {
  const distinct = new Map<unknown, NativeCall>();
  for (const call of calls) {
    const args = isWhole(call.json) ? JSON.parse(call.json) : call.json;
    const identity = call.id ? JSON.stringify([call.id, call.name, args]) : call;
    distinct.set(identity, { ...distinct.get(identity), ...call });
  }
  return [...distinct.values()];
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
