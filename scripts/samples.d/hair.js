// Hair as a cap with sculpted locks over it. Angles are in degrees around the skull.

import { Color, MathUtils, QuadraticBezierCurve, SplineCurve, Vector2 } from "three";
import { around } from "./skull.js";
import { painted, sheet } from "./surface.js";

const { degToRad, lerp, smoothstep } = MathUtils;
export const HAIR = new Color(0x47281a);

const scalp = (azimuth, elevation, lift) => around(degToRad(azimuth), degToRad(elevation), lift);

/** The elevation at which hair ends, every 15 degrees from the forehead to the nape. */
const HAIRLINE = new SplineCurve(
  [46, 46, 44, 38, 22, 0, 12, 4, -18, -28, -32, -33, -33].map((y, x) => new Vector2(x, y)),
);

function cap(volume) {
  const at = (u, v) => {
    const azimuth = 360 * u - 180;
    const t = v * v;
    const elevation = lerp(HAIRLINE.getPoint(Math.abs(azimuth) / 180).y, 89.9, t);
    const lift = volume * (0.055 * Math.min(v / 0.2, 1) ** 0.5 + 0.06 * smoothstep(elevation, 0, 50)) - 0.008;
    return painted(scalp(azimuth, elevation, lift), HAIR.clone().multiplyScalar(0.7));
  };
  return sheet(48, 10, at, { closed: true });
}

/** A lock through three points [azimuth, elevation], `width` wide, whose middle stands `rise` off the skull. */
function lock(points, width, rise, tone) {
  const curve = new QuadraticBezierCurve(...points.map((point) => new Vector2(...point)));
  const spine = (t, more = 0) =>
    scalp(...curve.getPoint(t), lerp(0.05, 0.045, t) + rise * Math.sin(Math.PI * t ** 0.7) + more);
  const at = (u, v) => {
    const centre = spine(v);
    const along = spine(Math.min(v + 0.02, 1)).sub(spine(Math.max(v - 0.02, 0)));
    const side = spine(v, 0.1).sub(centre).cross(along).normalize();
    const out = along.cross(side).normalize();
    const size = width * Math.max(Math.sin(Math.PI * v ** 0.75), 1e-3) ** 0.7;
    const [c, s] = [Math.cos(2 * Math.PI * u), Math.sin(2 * Math.PI * u)];
    const point = centre.addScaledVector(side, size * c).addScaledVector(out, 0.5 * size * s);
    return painted(point, HAIR.clone().multiplyScalar(tone * (0.7 + 0.35 * s + 0.25 * v)));
  };
  return sheet(8, 14, at, { closed: true });
}

// The fringe sweeps from a parting on the +X side. Each row: root, bend, tip, width, rise, tone.
// prettier-ignore
const FRINGE = [
  [[40, 45], [4, 50], [-14, 35], 0.13, 0.09, 1.1],
  [[43, 49], [-12, 58], [-40, 31], 0.18, 0.14, 1.25],
  [[50, 54], [-32, 68], [-62, 21], 0.2, 0.17, 1.05],
  [[30, 50], [56, 46], [66, 17], 0.14, 0.08, 1.15],
];
// prettier-ignore
const CROWN = [
  [[70, 60], [-62, 84], [-84, 18], 0.22, 0.16, 1.2],
  [[-60, 88], [-104, 60], [-108, 8], 0.22, 0.11, 1],
  [[30, 58], [76, 54], [86, 17], 0.18, 0.11, 1],
  [[20, 72], [100, 62], [108, 8], 0.2, 0.11, 1.15],
  ...[130, 155, 180, 205, 230].map((back, i) => [[back - 10, 86], [back - 6, 40], [back, -30], 0.23, 0.09, 1 + 0.15 * (i % 2)]),
];

export function hair(w) {
  const volume = 1 + 0.35 * w.hair_volume;
  const swept = ([azimuth, elevation]) => [azimuth, elevation - 5 * w.fringe_length];
  return [
    cap(volume),
    ...FRINGE.map(([root, bend, tip, width, rise, tone]) =>
      lock([root, bend, swept(tip)], width, rise * volume + 0.04 * w.quiff, tone),
    ),
    ...CROWN.map(([root, bend, tip, width, rise, tone]) =>
      lock([root, bend, tip], width, rise * volume, tone),
    ),
  ];
}
