// Plates for the colour-vision check: a ring with a gap, in dots that differ from the rest only in hue.

/** @typedef {"top" | "right" | "bottom" | "left"} Side */
/** @typedef {{gap: Side, dots: {x: number, y: number, radius: number, colour: string}[]}} Plate */

/** @type {Record<Side, [number, number]>} */
const SIDES = { top: [0, -1], right: [1, 0], bottom: [0, 1], left: [-1, 0] };

/** In linear sRGB, as are the axes. */
const MIDDLE = [0.36, 0.33, 0.12];

/**
 * Along `protan` only the long-wave cones respond, and along `deutan` only the middle-wave ones, by Smith and
 * Pokorny's fundamentals (Viénot, Brettel and Mollon, 1999). `example` runs from yellow to blue.
 */
const AXES = { protan: [1, -0.1266, -0.0045], deutan: [1, -0.4139, 0.0316], example: [-2, -1, 2.5] };

/** Far above a normal eye's threshold, so that a poor screen or a night filter fails nobody. */
const REACH = 0.17;
/** Brightness varies more from dot to dot than between ring and ground, and so gives nothing away. */
const BRIGHTNESS = [0.55, 1.45];
const RING = { inner: 0.36, outer: 0.72, halfGap: 0.19 };
const RADII = [0.038, 0.028, 0.02, 0.014];
const TRIES_A_RADIUS = 1500;
const SPACING = 0.004;

/** The first shows what to look for, and isn't scored. @type {(keyof typeof AXES)[]} */
export const SERIES = ["example", ...Array(4).fill(["protan", "deutan"]).flat()];
const SLIPS_ALLOWED = 1;

/** @param {boolean[]} right Whether each plate of SERIES was read rightly. */
export const passes = (right) => right.slice(1).filter((each) => !each).length <= SLIPS_ALLOWED;

/** @param {number} linear From 0.0031 to 1. */
const encode = (linear) => Math.round(255 * (1.055 * linear ** (1 / 2.4) - 0.055));

/**
 * Places that fill the unit disc without touching.
 * @param {() => number} random
 */
function scatter(random) {
  /** @type {{x: number, y: number, radius: number}[]} */
  const places = [];
  for (const radius of RADII) {
    for (let i = 0; i < TRIES_A_RADIUS; i++) {
      const [x, y] = [2 * random() - 1, 2 * random() - 1];
      if (Math.hypot(x, y) + radius > 1) continue;
      const touches = places.some(
        (other) => (x - other.x) ** 2 + (y - other.y) ** 2 < (radius + other.radius + SPACING) ** 2,
      );
      if (!touches) places.push({ x, y, radius });
    }
  }
  return places;
}

/**
 * @param {keyof typeof AXES} axis
 * @param {() => number} [random]
 * @returns {Plate}
 */
export function makePlate(axis, random = Math.random) {
  const gap = /** @type {Side} */ (Object.keys(SIDES)[Math.floor(4 * random())]);
  const [dx, dy] = SIDES[gap];
  const dots = scatter(random).map(({ x, y, radius }) => {
    const distance = Math.hypot(x, y);
    const inGap = x * dx + y * dy > 0 && Math.abs(x * dy - y * dx) < RING.halfGap;
    const inRing = distance > RING.inner && distance < RING.outer && !inGap;
    const shift = inRing ? REACH : axis === "example" ? 0 : -REACH;
    const brightness = BRIGHTNESS[0] + random() * (BRIGHTNESS[1] - BRIGHTNESS[0]);
    const channels = MIDDLE.map((middle, i) => encode((middle + shift * AXES[axis][i]) * brightness));
    return { x, y, radius, colour: `rgb(${channels.join(" ")})` };
  });
  return { gap, dots };
}
