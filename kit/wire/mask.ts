// Keeps our key out of whatever the model or the person is shown.
import type { Endpoint, OnPiece } from "./model.ts";

export const MASK = "[masked-key]";

const SHORTEST_SECRET_CHARS = 8; // Masking a shorter one would garble ordinary text.

export function mask(text: string, secret: string): string {
  return secret.length < SHORTEST_SECRET_CHARS ? text : text.replaceAll(secret, MASK);
}

// Shows what goes over the wire, if --wire asks for that.
export function showOnWire(endpoint: Endpoint, text: string, onPiece: OnPiece): void {
  if (endpoint.showsWire) onPiece({ type: "notice", text: mask(text, endpoint.key) });
}
