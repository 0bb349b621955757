/** Within 1e-4 of `Math.tanh`, several times as quick, and the same in every engine. */
export function tanh(x: number): number {
  if (x > 4.97) return 1;
  if (x < -4.97) return -1;
  const s = x * x;
  return (x * (135135 + s * (17325 + s * (378 + s)))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}

/** For bot files. */
export const ACTIVATION_SOURCES = {
  tanh: `// tanh, by arithmetic that is the same in every engine.
function activate(x) {
  if (x > 4.97) return 1;
  if (x < -4.97) return -1;
  const s = x * x;
  return (x * (135135 + s * (17325 + s * (378 + s)))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}`,
  relu: "const activate = (x) => Math.max(0, x);",
} as const;
