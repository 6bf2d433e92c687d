// The system prompt: what the model is told before the person says anything.
import { type Tool, usage } from "./tool.ts";

const ACTION = '<action tool="get_time">{"timezone": "Asia/Tokyo"}</action>';

const RULES = `You are an agent in a terminal. You work by writing actions. Write one or more and stop: \
the program runs them and sends you observations. Once those show the work done, answer briefly, \
in the user's language, inside <final></final>.`;

const EXAMPLE = `Example:
User: What time is it in Tokyo?
You: ${ACTION}
User: <observation tool="get_time">09:30</observation>
You: <final>It is 09:30 in Tokyo.</final>`;

export function systemPrompt(tools: Tool[]): string {
  const actions = `Actions:\n${tools.map(usage).join("\n")}`;
  return [RULES, actions, EXAMPLE].join("\n\n");
}

export function correction(problem: string): string {
  return `${problem}\nSend an action, like ${ACTION}, or your answer inside <final></final>.`;
}
