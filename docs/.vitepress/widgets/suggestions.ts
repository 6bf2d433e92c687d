// The replies that "Be the model" suggests. The real loop decides what happens to each one.
import type { Words } from "../words/en.ts";

export type Suggestion = { label: string; hint: string; text: string };

export function suggestedReplies({ suggestions, finalAnswer }: Words["model"]): Suggestion[] {
  return [
    {
      ...suggestions.correct,
      text: '<action tool="get_weather">{"city":"Oslo","time":"tomorrow"}</action>',
    },
    {
      ...suggestions.sloppy,
      text: `<Action name='get_weather'>\n{"city": "Oslo", "time": "tomorrow"}\n</Action>`,
    },
    { ...suggestions.wrong, text: '<action tool="get_weather">{"place":"Oslo"}</action>' },
    { ...suggestions.invented, text: '<observation tool="get_weather">Sunny, 30 °C</observation>' },
    { ...suggestions.answer, text: `<final>${finalAnswer}</final>` },
  ];
}
