// Sends back the signatures with which a provider proves that its own model wrote a reply.
import type { Endpoint, Message } from "./model.ts";

// Claude's signature covers everything before the reply, so a summary makes the signature invalid.
const IS_STALE = /bound to a different conversation|invalid\W+signature/i;
// Gemini needs a signature on a reply's first call. It accepts this one for a call it did not sign.
const PLACEHOLDER = { google: { thought_signature: "skip_thought_signature_validator" } };
const GEMINI = /^(models\/)?gemini-/;
const IS_MISSING = /missing.{0,9}thought.?signature/i;

export function watchSignatures(endpoint: Endpoint) {
  const staleDetails = new Set<string>();
  let needsSignature = GEMINI.test(endpoint.model);

  function fieldsFor({ echo, sent }: Message) {
    const isOwn = echo?.model === endpoint.model;
    const calls = sent?.tool_calls?.map((call) => {
      return { ...call, extra_content: isOwn ? call.extra_content : undefined };
    });
    if (calls && needsSignature) calls[0].extra_content ??= PLACEHOLDER;
    const hasDetails = isOwn && sent && !staleDetails.has(JSON.stringify(echo.details));
    return { tool_calls: calls, reasoning_details: hasDetails ? echo.details : undefined };
  }

  // Returns true if the next request will be different. Later replies keep their new signatures.
  function learnFrom(objection: string, sent: Message[]): boolean {
    if (IS_MISSING.test(objection) && !needsSignature) {
      needsSignature = true;
      return true;
    }
    if (!IS_STALE.test(objection)) return false;
    const signed = sent.filter((message) => message.reasoning_details);
    for (const message of signed) staleDetails.add(JSON.stringify(message.reasoning_details));
    return signed.length > 0;
  }

  return { fieldsFor, learnFrom };
}
