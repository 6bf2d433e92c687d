// The get_weather tool. It is simulated: the same question always gets the same made-up weather.
import type { Tool } from "../tool.ts";

const SKIES = ["sunny", "cloudy", "rainy", "windy"];

export const getWeather: Tool = {
  name: "get_weather",
  description: "Simulated weather for a city, now or at a time such as tomorrow.",
  parameters: ["city", "time?"],
  run({ city, time = "now" }) {
    const seed = Buffer.from(`${city}${time}`.toLowerCase()).reduce((sum, byte) => sum + byte, 0);
    return `${city}, ${time}: ${SKIES[seed % 4]}, ${5 + (seed % 23)} °C (simulated, not real)`;
  },
};
