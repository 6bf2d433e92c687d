// Keeps the compare page's choice in its address, such as compare.html#version=folder&from=2&to=3.
import { onMounted, onUnmounted, shallowRef } from "vue";
import { VERSIONS, type Version } from "../data.ts";

export type Choice = { version: Version; from: number; to: number };

export function useChoice(days: number[]) {
  const choice = shallowRef<Choice>(); // There is no address to read while the site is being built.

  // Anyone can edit the address, so a value that we do not know is replaced by the default.
  function readAddress(): void {
    const given = new URLSearchParams(location.hash.slice(1));
    const dayIn = (name: string) => days.find((day) => String(day) === given.get(name));
    choice.value = {
      version: VERSIONS.find((version) => version === given.get("version")) ?? VERSIONS[0],
      from: dayIn("from") ?? days[0],
      to: dayIn("to") ?? days[1],
    };
  }

  // The choice follows a # and not a ?, because VitePress's language menu keeps that part.
  function choose(name: keyof Choice, value: string): void {
    const fields = Object.entries({ ...choice.value, [name]: value });
    const address = fields.map(([field, chosen]) => `${field}=${chosen}`).join("&");
    history.replaceState(history.state, "", `#${address}`);
    window.dispatchEvent(new HashChangeEvent("hashchange"));
  }

  onMounted(() => {
    readAddress();
    window.addEventListener("hashchange", readAddress);
  });
  onUnmounted(() => window.removeEventListener("hashchange", readAddress));
  return { choice, choose };
}
