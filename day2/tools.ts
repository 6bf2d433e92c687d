// The list of tools. A tool is a function, plus the text that tells the model how to call it.
import type { Tool } from "../kit/protocol/index.ts";

const getTime: Tool = {
  name: "get_time",
  description: "The date and time now. timezone is optional.",
  example: '<action tool="get_time">{"timezone":"Asia/Tokyo"}</action>',
  parameters: ["timezone?"], // A "?" marks an optional parameter.
  run(args) {
    const timeZone = args.timezone || undefined;
    try {
      return new Date().toLocaleString("en-GB", { dateStyle: "full", timeStyle: "long", timeZone });
    } catch {
      throw new Error(`"${timeZone}" is no time zone. Give an IANA name such as Asia/Tokyo.`);
    }
  },
};

const getWeather: Tool = {
  name: "get_weather",
  description: "Simulated weather for a city. time is optional.",
  example: '<action tool="get_weather">{"city":"Paris","time":"tomorrow"}</action>',
  parameters: ["city", "time?"],
  run({ city, time = "now" }) {
    // The same question always gets the same made-up weather.
    let seed = 0;
    for (const byte of Buffer.from(`${city}${time}`.toLowerCase())) seed += byte;
    const sky = ["sunny", "cloudy", "rainy", "windy"][seed % 4];
    return `${city}, ${time}: ${sky}, ${5 + (seed % 23)} °C (simulated, not real)`;
  },
};

export const tools = [getTime, getWeather];
