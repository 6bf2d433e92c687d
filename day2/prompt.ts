// The system prompt: the instructions that the model reads before the user's first message.
import { tools } from "./tools.ts";

const RULES = `You are an agent in a terminal. You work by writing actions.
Write one or more and stop: the program runs them and sends you observations.
Once those show the work done, answer briefly, in the user's language, inside <final></final>.`;

const EXAMPLE = `Example:
User: What time is it in Tokyo?
You: <action tool="get_time">{"timezone":"Asia/Tokyo"}</action>
User: <observation tool="get_time">09:30</observation>
You: <final>It is 09:30 in Tokyo.</final>`;

const usages = tools.map((tool) => `${tool.example} ${tool.description}`);
export const ACTIONS = `Actions:\n${usages.join("\n")}`;

export const SYSTEM = [RULES, ACTIONS, EXAMPLE].join("\n\n");

export function correction(problem: string): string {
  const { example } = tools[0];
  return `${problem}\nSend an action, like ${example}, or your answer inside <final></final>.`;
}
