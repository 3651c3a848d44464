// A slider's movement, as a replay shows it.

/** @typedef {[ms: number, position: number][]} Movement */

/**
 * From the handle's start to the answer. Workers' programs send the trace, so it may be missing or out of order.
 * @param {{start: number | null, value: number, elapsed_ms: number | null, trace: Movement | null}} answer
 * @returns {Movement}
 */
export function movementOf({ start, value, elapsed_ms, trace }) {
  let latest = 0;
  /** @type {Movement} */
  const points = [[0, start ?? value], ...(trace ?? []), [Math.max(1, elapsed_ms ?? 0), value]];
  return points.map(([ms, position]) => [
    (latest = Math.max(latest, ms)),
    Math.min(1, Math.max(0, position)),
  ]);
}

/** The handle rests where it was last put. @type {(movement: Movement, ms: number) => number} */
export const positionAt = (movement, ms) => (movement.findLast(([at]) => at <= ms) ?? movement[0])[1];
