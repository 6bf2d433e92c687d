// Sends back the signatures with which a provider proves that its own model wrote a reply.
import type { Endpoint, Message } from "./model.ts";

// Claude's signature covers everything before the reply, so a summary makes the signature invalid.
const IS_STALE = /bound to a different conversation|invalid\W+signature/i;

export function watchSignatures(endpoint: Endpoint) {
  const staleDetails = new Set<string>();

  function fieldsFor({ echo, sent }: Message) {
    const isOwn = echo?.model === endpoint.model;
    const unsigned = sent?.tool_calls?.map((call) => ({ ...call, extra_content: undefined }));
    const calls = isOwn ? sent?.tool_calls : unsigned;
    const hasDetails = isOwn && sent && !staleDetails.has(JSON.stringify(echo.details));
    return { tool_calls: calls, reasoning_details: hasDetails ? echo.details : undefined };
  }

  // Returns true if the next request will be different. Later replies keep their new signatures.
  function learnFrom(objection: string, messages: Message[]): boolean {
    if (!IS_STALE.test(objection)) return false;
    const sent = messages.map((message) => fieldsFor(message).reasoning_details).filter(Boolean);
    for (const details of sent) staleDetails.add(JSON.stringify(details));
    return sent.length > 0;
  }

  return { fieldsFor, learnFrom };
}
