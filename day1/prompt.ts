// The system prompt: what the model is told before the person says anything.

export function systemPrompt(): string {
  return "You are a helpful assistant in a terminal. Be brief. Answer in the user's language.";
}
