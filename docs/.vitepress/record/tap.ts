// Runs inside a copy of a day while its demo plays. It writes down what happens, and changes nothing.
import { appendFileSync } from "node:fs";
import type { Answer } from "../../../kit/guard/index.ts";
import type { Settings } from "../../../kit/settings/index.ts";
import type { openTerminal } from "../../../kit/terminal/index.ts";
import type { Event } from "../../../kit/turn/index.ts";

type Note =
  | { type: "start"; flags: string[]; windowTokens: number }
  | { type: "typed"; line: string }
  | { type: "request"; body: string }
  | { type: "response"; body: string }
  | { type: "question"; subject: string; answer: Answer }
  | { type: "event"; event: Event };

// A subagent is another process that writes to the same file, so each entry names its process.
export type Entry = Note & { pid: number; parentPid: number };

export function tap(terminal: ReturnType<typeof openTerminal>, settings: Settings, file: string) {
  function write(note: Note): void {
    const entry: Entry = { ...note, pid: process.pid, parentPid: process.ppid };
    appendFileSync(file, `${JSON.stringify(entry)}\n`);
  }
  write({ type: "start", flags: process.argv.slice(2), windowTokens: settings.contextWindow });

  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url, options) => {
    write({ type: "request", body: String(options?.body) });
    const response = await realFetch(url, options);
    const body = await response.text();
    write({ type: "response", body });
    return new Response(body, response);
  };

  const { show, ask, readTasks } = terminal;
  terminal.show = (event) => {
    write({ type: "event", event });
    show(event);
  };
  terminal.ask = async (request, signal) => {
    const answer = await ask(request, signal);
    write({ type: "question", subject: request.subject, answer });
    return answer;
  };
  terminal.readTasks = async function* (commands) {
    const tapped = commands.map((command) => ({
      ...command,
      run(signal: AbortSignal, argument: string) {
        write({ type: "typed", line: command.name.split(" ")[0] });
        return command.run(signal, argument);
      },
    }));
    for await (const line of readTasks(tapped)) {
      write({ type: "typed", line });
      yield line;
    }
  };
}
