// Keeps one wrapper for each model, so that what we learn about one model never affects another.
import type { Endpoint, Model } from "./model.ts";

export function perModel(endpoint: Endpoint, wrap: () => Model): Model {
  const wrappers = new Map<string, Model>();
  return (...request) => {
    const wrapper = wrappers.get(endpoint.model) ?? wrap(); // /model changes `endpoint.model`.
    wrappers.set(endpoint.model, wrapper);
    return wrapper(...request);
  };
}
