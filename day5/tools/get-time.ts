// The get_time tool: a model has no clock.
import type { Tool } from "../tool.ts";

export const getTime: Tool = {
  name: "get_time",
  description: "The date and time now. timezone is an IANA name such as Asia/Tokyo.",
  parameters: ["timezone?"],
  readOnly: true,
  run({ timezone }) {
    try {
      const style = { dateStyle: "full", timeStyle: "long" } as const;
      return new Date().toLocaleString("en-GB", { ...style, timeZone: timezone || undefined });
    } catch {
      throw new Error(`"${timezone}" is no time zone. Give an IANA name such as Asia/Tokyo.`);
    }
  },
};
