// The seeds of a property test. MORE_CASES=100 runs a hundred times as many, and SEED=N only that one.

export function seeds(usualCount) {
  if (process.env.SEED) return [Number(process.env.SEED)];
  const length = usualCount * Number(process.env.MORE_CASES ?? 1);
  // Neighbouring seeds would start with nearly the same numbers, so these are spread out.
  return Array.from({ length }, (_, i) => Math.imul(i + 1, 2654435761) >>> 0);
}
