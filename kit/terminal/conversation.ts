// Reads a conversation: runs the lines that are commands, and yields the others as tasks.
import type { Answer, Request } from "../guard/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Outcome, Runner } from "../turn/index.ts";
import { type Command, EXIT, readCall, runCall, spellingsOf, withHelpAndExit } from "./commands.ts";
import { complete } from "./complete.ts";
import { hasTerminal, type Keyboard, openKeyboard, openPipe } from "./keyboard.ts";
import { askPerson } from "./question.ts";
import type { Screen } from "./screen.ts";

const CHANGES_CONVERSATION = /^\/(reset|clear|plan( .*)?|resume \S+|exit|quit|q)$/s;
const OFFER = "Carry out this plan? Type y to leave plan mode and start. Or keep planning.";
const CARRY_OUT = "Plan mode is now off. Carry out the plan.";

export function createConversation(screen: Screen, settings: Settings, runner: Runner) {
  let commands: Command[] = [];
  let keyboard: Keyboard | undefined;
  let hasPlan = false;
  const prompt = () => (settings.readOnly ? "plan> " : "> ");

  function noteOutcome(outcome: Outcome): void {
    hasPlan = settings.readOnly && outcome.status === "done";
  }

  // We open the keyboard only when needed, because -p must not touch stdin unless it has to ask.
  function useKeyboard(): Keyboard {
    const completer = (line: string) =>
      complete(line, commands.flatMap(spellingsOf), settings.root);
    keyboard ??= hasTerminal()
      ? openKeyboard(screen, settings, completer, runner.interrupt)
      : openPipe(screen);
    return keyboard;
  }

  // Yields the task from -p, or else each message that the user types.
  async function* readTasks(given: Command[]): AsyncGenerator<string> {
    commands = withHelpAndExit(given);
    if (settings.task) yield await afterCommand(settings.task);
    else yield* readTyped(useKeyboard(), hasTerminal());
    keyboard?.close();
  }

  // A task on the command line can start with /plan too. This runs /plan, and returns the task.
  async function afterCommand(line: string): Promise<string> {
    const call = readCall(line, commands, false);
    if (!call?.task) return line;
    await runner.run((signal) => runCall(call, screen, signal));
    return call.task;
  }

  async function* readTyped(keyboard: Keyboard, isTyped: boolean): AsyncGenerator<string> {
    screen.line("note", `Talking to ${settings.endpoint.model}. /help lists the commands.`);
    if (settings.opening) {
      screen.line("person", prompt() + settings.opening);
      yield await afterCommand(settings.opening);
    }
    const hasPlanMode = commands.flatMap(spellingsOf).includes("/plan");
    while (true) {
      // Only a line that is typed after the offer can answer it.
      const isOffered = hasPlan && hasPlanMode && isTyped && !keyboard.hasInput();
      hasPlan = false;
      if (isOffered) screen.line("question", OFFER);
      const line = (await keyboard.next(prompt()))?.trim();
      if (line === undefined) return;
      if (isOffered && /^no?$/i.test(line)) continue;
      const isYes = isOffered && /^y(es)?$/i.test(line);
      const call = readCall(isYes ? "/plan" : line, commands, isTyped);
      if (call) await runner.run((signal) => runCall(call, screen, signal));
      if (call?.command === EXIT) return;
      const task = call ? call.task : line;
      if (isYes) yield CARRY_OUT;
      else if (task) yield task;
    }
  }

  // Returns the messages typed during this turn. Commands wait until the turn ends. So does a
  // message after /reset or /plan, because the user meant it for the next turn.
  function waitingMessages(): string[] {
    if (settings.task || !keyboard) return [];
    const end = keyboard.queue.findIndex((line) => CHANGES_CONVERSATION.test(line.trim()));
    const lines = end < 0 ? keyboard.queue : keyboard.queue.slice(0, end);
    return lines.filter((line) => !readCall(line.trim(), commands, true));
  }

  // If the turn was interrupted, the messages stay in the queue and start the next turn.
  function takeMessages(signal: AbortSignal): string[] {
    const messages = signal.aborted ? [] : waitingMessages();
    for (const message of messages) keyboard?.queue.splice(keyboard.queue.indexOf(message), 1);
    return messages;
  }

  // The user can save an approved command prefix or MCP tool only if this agent has /allow.
  function ask(request: Request, signal: AbortSignal): Promise<Answer> {
    const command = commands.find(({ name }) => name === "/allow WORDS");
    const save = command && ((argument: string) => runCall({ command, argument }, screen, signal));
    return askPerson({ keyboard: useKeyboard(), screen, save }, request, signal);
  }

  const hasMessage = () => waitingMessages().length > 0;
  return { readTasks, takeMessages, hasMessage, ask, noteOutcome };
}
