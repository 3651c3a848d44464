// The bare shape of the head, about two units tall and facing +Z, as a distance field. Features are laid on it.

import { Color } from "three";
import { vector } from "./surface.js";

const CENTRE = vector(0, -0.15, 0);
const BISECTIONS = 24;

/** The eye on the +X side. */
export const EYE = { x: 0.345, y: 0.03 };
export const SKIN = new Color(0xdc9c74);
const BLUSH = new Color(0xdd6f5c);

/** Falls smoothly from 1 at a distance of 0 to nothing at 1. */
export const bump = (distance) => Math.max(0, 1 - distance * distance) ** 3;

/** The union of two shapes, with the crease between them filled over about `width`. */
function blend(a, b, width) {
  const overlap = Math.max(width - Math.abs(a - b), 0) / width;
  return Math.min(a, b) - (overlap ** 3 * width) / 6;
}

function distanceTo(signedX, y, z) {
  const x = Math.abs(signedX);
  const egg = ([cx, cy, cz], [rx, ry = rx, rz = rx]) =>
    (Math.sqrt(((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 + ((z - cz) / rz) ** 2) - 1) *
    Math.min(rx, ry, rz);
  let d = egg([0, 0.22, -0.06], [0.86, 0.88, 0.9]);
  d = blend(d, egg([0, -0.36, 0.13], [0.7, 0.62, 0.66]), 0.4);
  d = blend(d, egg([0.33, -0.33, 0.44], [0.3]), 0.25);
  d = blend(d, egg([0, -0.8, 0.42], [0.24, 0.2, 0.22]), 0.35);
  if (z > 0) d += 0.045 * bump(Math.hypot((x - EYE.x) / 0.42, (y - EYE.y - 0.04) / 0.36));
  d = blend(d, egg([0, -0.1, 0.8], [0.06, 0.2, 0.1]), 0.14);
  d = blend(d, egg([0, -0.245, 0.89], [0.095, 0.085, 0.1]), 0.1);
  return blend(d, egg([0.095, -0.28, 0.83], [0.06, 0.05, 0.06]), 0.06);
}

/** Every target asks again for most of the same points. */
const hits = new Map();

function hit(from, direction) {
  const key = [...from, ...direction].join();
  if (!hits.has(key)) {
    let [inside, outside] = [0, 1.6];
    for (let i = 0; i < BISECTIONS; i++) {
      const t = (inside + outside) / 2;
      if (distanceTo(from.x + t * direction.x, from.y + t * direction.y, from.z + t * direction.z) < 0)
        inside = t;
      else outside = t;
    }
    hits.set(key, inside);
  }
  return hits.get(key);
}

/** The point `lift` above the skin, at angles in radians from the front and from the horizontal. */
export function around(azimuth, elevation, lift = 0) {
  const direction = vector().setFromSphericalCoords(1, Math.PI / 2 - elevation, azimuth);
  return direction.multiplyScalar(hit(CENTRE, direction) + lift).add(CENTRE);
}

/** The point `lift` in front of the face, at a place in the front view. */
export const onFace = (x, y, lift = 0) =>
  vector(x, y, hit(vector(x, y, 0.25), vector(0, 0, 1)) + 0.25 + lift);

export function skinColour({ x, y, z }) {
  const near = (cx, cy, rx, ry) => (z > 0 ? bump(Math.hypot((Math.abs(x) - cx) / rx, (y - cy) / ry)) : 0);
  const blush = 0.5 * near(0.47, -0.32, 0.36, 0.28) + 0.45 * near(0, -0.25, 0.2, 0.17);
  const shade = 0.2 * near(EYE.x, EYE.y + 0.08, 0.34, 0.26) + 0.3 * near(0, -0.345, 0.17, 0.06);
  return SKIN.clone()
    .lerp(BLUSH, blush + 0.6 * shade)
    .multiplyScalar(1 - shade);
}
