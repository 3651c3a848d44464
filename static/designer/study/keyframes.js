/**
 * Picks up to `most` steps for a filmstrip: the first, the last, and between them more of the early ones,
 * where most changes.
 * @template T
 * @param {T[]} steps
 * @param {number} most
 */
export function keyframes(steps, most) {
  if (steps.length <= most) return steps;
  const spare = steps.length - most;
  return Array.from({ length: most }, (_, i) => steps[i + Math.round(spare * (i / (most - 1)) ** 2)]);
}
