// A stylised head with morph targets. The head is a function of its weights, and each target is that function's
// derivative, so every weight makes sense from -1 to 1. Its meshes share targets by name.

import { Color, MathUtils, SplineCurve, Vector2 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { brow, eye, mouth } from "./face.js";
import { HAIR, hair } from "./hair.js";
import { around, bump, EYE, SKIN, skinColour } from "./skull.js";
import { painted, sheet, vector, withNormals } from "./surface.js";

const { smoothstep } = MathUtils;
const TURN = 2 * Math.PI;
const METRES_PER_UNIT = 0.11;
const STEP = 0.1;
/** Differences below these can't be seen, and leaving them out keeps the targets sparse. */
const SMALLEST = { position: 0.0005 * METRES_PER_UNIT, normal: 0.02 };

/**
 * A displacement of everything within `reach` of a place and of its mirror image. `push` gets the offset from
 * that place; both are written for the +X side.
 */
const near = (place, reach, push) => (point) => {
  const total = vector(0, 0, 0);
  for (const side of place[0] ? [1, -1] : [1]) {
    const offset = vector(side * point.x, point.y, point.z).sub(vector(...place));
    const [x, y, z] = push(offset);
    total.addScaledVector(
      vector(side * x, y, z),
      bump(
        offset
          .clone()
          .divide(vector(...reach))
          .length(),
      ),
    );
  }
  return total;
};
const EYES = [
  [EYE.x, EYE.y, 0.75],
  [0.5, 0.5, 0.7],
];
const MOUTH = [
  [0, -0.56, 0.75],
  [0.7, 0.36, 0.6],
];

/** The targets that bend space, and so carry skin, features and hair along together. */
const WARPS = {
  head_width: ({ x }) => vector(0.07 * x, 0, 0),
  head_depth: ({ z }) => vector(0, 0, -0.12 * smoothstep(-z, -0.1, 0.9)),
  forehead_height: ({ y }) => vector(0, 0.1 * smoothstep(y, 0.3, 0.9), 0),
  forehead_width: ({ x, y }) => vector(0.08 * x * smoothstep(y, 0.1, 0.7), 0, 0),
  face_length: ({ y }) => vector(0, -0.09 * smoothstep(-y, 0.05, 0.9), 0),
  cheekbone_width: near([0.75, -0.15, 0.4], [0.45, 0.4, 0.55], () => [0.055, 0.01, 0.02]),
  cheek_fullness: near([0.56, -0.45, 0.55], [0.55, 0.55, 0.65], () => [0.05, -0.012, 0.04]),
  jaw_width: near([0.6, -0.7, 0.15], [0.65, 0.65, 0.85], () => [0.075, -0.035, 0]),
  chin_length: near([0, -1.02, 0.5], [0.8, 0.5, 0.75], () => [0, -0.06, 0.01]),
  chin_width: near([0.25, -0.95, 0.5], [0.45, 0.45, 0.6], () => [0.04, -0.02, 0.01]),
  chin_forward: near([0, -0.92, 0.6], [0.65, 0.48, 0.7], () => [0, 0, 0.065]),
  eye_size: near(...EYES, ({ x, y }) => [0.26 * x, 0.26 * y, -0.1 * x]),
  eye_width: near(...EYES, ({ x }) => [0.2 * x, 0, -0.08 * x]),
  eye_spacing: near(...EYES, () => [0.04, 0, -0.015]),
  eye_height: near(...EYES, () => [0, 0.045, 0]),
  eye_tilt: near(...EYES, ({ x, y }) => [-0.25 * y, 0.25 * x, 0]),
  eye_depth: near(...EYES, () => [0, 0, -0.035]),
  nose_width: near([0, -0.26, 0.88], [0.36, 0.26, 0.35], ({ x }) => [0.35 * x, 0, 0]),
  nose_length: near([0, -0.26, 0.9], [0.36, 0.33, 0.35], () => [0, -0.045, 0]),
  nose_forward: near([0, -0.23, 0.98], [0.26, 0.3, 0.3], () => [0, 0, 0.065]),
  nose_bridge: near([0, -0.03, 0.86], [0.15, 0.28, 0.3], () => [0, 0, 0.04]),
  nose_tip_size: near([0, -0.24, 0.91], [0.24, 0.22, 0.26], ({ x, y, z }) => [0.35 * x, 0.35 * y, 0.35 * z]),
  nose_upturned: near([0, -0.25, 1], [0.2, 0.22, 0.2], () => [0, 0.04, 0.005]),
  mouth_height: near(...MOUTH, () => [0, 0.035, 0.012]),
  mouth_forward: near(...MOUTH, () => [0, 0, 0.04]),
};

/** The targets that reshape one feature, by the function that builds it. */
const SHAPES = [
  ...[
    "upper_lid_open",
    "lower_lid_raised",
    "iris_size",
    "pupil_size",
    "gaze_sideways",
    "gaze_up",
    "lash_weight",
  ],
  ...["brow_height", "brow_arch", "brow_thickness", "brow_length", "brow_spacing"],
  ...["inner_brow_raised", "outer_brow_raised", "one_brow_raised"],
  ...[
    "smile",
    "smirk",
    "mouth_width",
    "lips_parted",
    "upper_lip_fullness",
    "lower_lip_fullness",
    "cupids_bow",
  ],
  ...["ear_size", "ear_flare", "ear_point", "ear_height", "neck_width"],
  ...["hair_volume", "fringe_length", "quiff"],
];

/** Runs from -1 to 1 as t does, but at only `pace` near 0, so that the face gets the finest mesh. */
const crowded = (t, pace) => pace * t + (1 - pace) * t ** 3;

function skull() {
  const at = (u, v) => {
    const [across, up] = [2 * u - 1, 2 * v - 1];
    // The finest rows lie a little below the horizontal, on the nose.
    const point = around(Math.PI * crowded(across, 0.3), 1.569 * crowded(up, 0.51) - 0.1 * (1 - up * up));
    return painted(point, skinColour(point));
  };
  return sheet(72, 60, at, { closed: true });
}

/** A dish with a rolled rim: v runs from its back, over the rim, to the middle of its hollow. */
function ear(w, side) {
  const size = 1 + 0.22 * w.ear_size;
  const at = (u, v) => {
    const [c, s] = [Math.cos(TURN * u), Math.sin(TURN * u)];
    const radius = Math.sin(Math.PI * (0.002 + 0.996 * v));
    const hollow = v > 0.5 ? bump(radius / 0.95) : 0;
    const tip = 0.05 * w.ear_point * radius * bump(Math.hypot(c - 0.5, s - 0.87) / 0.9);
    const point = vector((0.135 + 0.02 * s) * radius * c + 0.09 + 0.6 * tip, 0.195 * radius * s + tip, 0);
    point.z = -0.065 * Math.cos(Math.PI * v) - 0.085 * hollow;
    point.multiplyScalar(size).applyAxisAngle(vector(0, 1, 0), 0.6 - 0.35 * w.ear_flare);
    point.add(vector(0.78, -0.12 + 0.05 * w.ear_height, 0.04)).x *= side;
    return painted(point, SKIN.clone().lerp(new Color(0xb85c48), 0.2 + 0.6 * hollow));
  };
  return sheet(20, 12, at, { closed: true, flipped: side < 0 });
}

/** An upright shape with oval sections, from rows [height, half width, half depth], bottom first. */
function column(profile, rows, paint) {
  const [widths, depths] = [1, 2].map(
    (i) => new SplineCurve(profile.map((row) => new Vector2(row[i], row[0]))),
  );
  const at = (u, v) => {
    const { x, y } = widths.getPoint(v);
    const point = vector(x * Math.sin(TURN * u), y, depths.getPoint(v).x * Math.cos(TURN * u) - 0.08);
    return painted(point, paint(point));
  };
  return sheet(40, rows, at, { closed: true });
}

function neck(w) {
  const r = 0.31 + 0.05 * w.neck_width;
  const shaded = ({ y }) => SKIN.clone().lerp(new Color(0x7c3f2a), 0.75 * smoothstep(y, -1.35, -0.9));
  return column(
    [
      [-1.5, 0.37, 0.35],
      [-1.15, r, r],
      [-0.6, r + 0.04, r + 0.04],
    ],
    8,
    shaded,
  );
}

function jumper() {
  // prettier-ignore
  const body = [[-2.8, 0.01, 0.01], [-2.75, 1.3, 0.6], [-2.1, 1.3, 0.66], [-1.72, 1.12, 0.58], [-1.5, 0.68, 0.46], [-1.38, 0.36, 0.34]];
  // prettier-ignore
  const collar = [[-1.48, 0.44, 0.42], [-1.41, 0.49, 0.47], [-1.3, 0.46, 0.44], [-1.25, 0.4, 0.38], [-1.32, 0.3, 0.28]];
  return [column(body, 24, () => new Color(0x2c7a80)), column(collar, 12, () => new Color(0x24666c))];
}

const MATERIALS = {
  Skin: { roughness: 0.55 },
  Eyes: { roughness: 0.9 },
  Glints: { colour: 0, roughness: 1, emissive: 0xffffff },
  Lips: { roughness: 0.42 },
  Brows: { roughness: 0.8 },
  Hair: { roughness: 0.62 },
  Neck: { roughness: 0.65 },
  Jumper: { roughness: 0.95 },
};
/** These stay put while the head changes shape. */
const UNWARPED = ["Neck", "Jumper"];

/** One geometry for each material, with one weight at STEP and the rest neutral. */
function build(moved) {
  const w = Object.fromEntries(SHAPES.map((name) => [name, name === moved ? STEP : 0]));
  const both = (feature, ...more) => [1, -1].map((side) => feature(w, side, ...more));
  const eyes = both(eye);
  const { lips, inside, teeth } = mouth(w);
  const pieces = {
    Skin: [skull(), ...both(ear), ...eyes.map(({ lids }) => lids)],
    Eyes: eyes.flatMap(({ white, iris }) => [white, iris]),
    Glints: eyes.map(({ glint }) => glint),
    Lips: [...lips, inside, teeth],
    Brows: [...both(brow, HAIR.clone().multiplyScalar(0.7)), ...eyes.map(({ lashes }) => lashes)],
    Hair: hair(w),
    Neck: [neck(w)],
    Jumper: jumper(),
  };
  return Object.entries(pieces).map(([name, list]) => {
    const geometry = mergeGeometries(list);
    const { position } = geometry.attributes;
    for (let i = 0; moved in WARPS && !UNWARPED.includes(name) && i < position.count; i++) {
      const point = vector().fromBufferAttribute(position, i);
      position.setXYZ(i, ...point.addScaledVector(WARPS[moved](point), STEP));
    }
    return withNormals(geometry.scale(METRES_PER_UNIT, METRES_PER_UNIT, METRES_PER_UNIT));
  });
}

function derivative(key, from, to) {
  const change = to.attributes[key].array.map((value, i) => (value - from.attributes[key].array[i]) / STEP);
  for (let i = 0; i < change.length; i += 3) {
    const size = Math.hypot(change[i], change[i + 1], change[i + 2]);
    // A normal that flips belongs to a sliver of a triangle.
    if (size < SMALLEST[key] || size > 2) change.fill(0, i, i + 3);
  }
  return change;
}

export function head() {
  const moved = [...Object.keys(WARPS), ...SHAPES].map((name) => ({ name, geometries: build(name) }));
  return build(null).map((geometry, part) => {
    const [name, material] = Object.entries(MATERIALS)[part];
    const targets = moved
      .map(({ name, geometries }) => ({
        name,
        position: derivative("position", geometry, geometries[part]),
        normal: derivative("normal", geometry, geometries[part]),
      }))
      .filter(({ position }) => position.some(Boolean));
    return { name, geometry, material: { name, ...material }, targets };
  });
}
