// What came of an action, and the text in which the model reads it.

// "failed" ran and went wrong; "refused" never ran. The model sees both as an error.
export type Observation = { tool: string; status: "ok" | "failed" | "refused"; text: string };

export function formatObservation({ tool, status, text }: Observation): string {
  // Text that holds our closing tag could pass the rest of itself off as the program's words.
  let tag = "observation";
  for (let n = 1; text.toLowerCase().includes(`</${tag}`); n++) tag = `observation-${n}`;
  const error = status === "ok" ? "" : ' status="error"';
  return `<${tag} tool="${tool}"${error}>\n${text}${text.endsWith("\n") ? "" : "\n"}</${tag}>`;
}
