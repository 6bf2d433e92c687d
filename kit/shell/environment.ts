// Builds a command's environment: the user's variables, with no API key, pager or editor.

// A pager or editor would wait for input for ever. We set nothing else, because even NO_COLOR can
// fail tests that pass in the user's terminal.
const NOBODY_IS_WATCHING = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  EDITOR: "false",
  VISUAL: "false",
  GIT_EDITOR: "false",
};

export function environmentWithout(secret: string): NodeJS.ProcessEnv {
  const environment: NodeJS.ProcessEnv = {};
  for (const [name, value] of Object.entries(process.env)) {
    const holdsKey = name === "OPENAI_API_KEY" || (secret !== "" && value === secret);
    if (!holdsKey) environment[name] = value;
  }
  return { ...environment, ...NOBODY_IS_WATCHING };
}
