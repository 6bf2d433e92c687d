// The system prompt: what the model is told before the person says anything.
import { signature, type Tool } from "./tool.ts";

const ACTION = '<action tool="get_time">{"timezone": "Asia/Tokyo"}</action>';

const RULES = `You are an agent in a terminal. Be brief. Answer in the user's language.
To use a tool, write an action and stop. The program runs it and sends you an observation.
When you have the answer, write it inside <final></final>.`;

const EXAMPLE = `Example:
User: What time is it in Tokyo?
You: ${ACTION}
User: <observation tool="get_time">09:30</observation>
You: <final>It is 09:30 in Tokyo.</final>`;

export function systemPrompt(tools: Tool[]): string {
  const list = tools.map((tool) => `- ${signature(tool)}: ${tool.description}`);
  return [RULES, `Tools:\n${list.join("\n")}`, EXAMPLE].join("\n\n");
}

export function correction(problem: string): string {
  return `${problem}\nSend an action, like ${ACTION}, or your answer inside <final></final>.`;
}
