// Eyes, brows and mouth, laid on the skull. `w` holds the weights that shape them; 0 is neutral.

import { Color, MathUtils } from "three";
import { bump, EYE, onFace, skinColour } from "./skull.js";
import { painted, sheet } from "./surface.js";

const { lerp, smoothstep } = MathUtils;
const TURN = 2 * Math.PI;
const MOUTH_Y = -0.555;
const colour = (hex) => new Color(hex);

/** A rounded stroke on the face. `path(t)` gives x, y, half its width and the height of its base. */
function stroke(path, plumpness, paint, { steps = 24, flipped = false } = {}) {
  const at = (t, across) => {
    const [x, y, half, lift] = path(t);
    const [before, after] = [path(Math.max(t - 0.01, 0)), path(Math.min(t + 0.01, 1))];
    const heading = Math.atan2(after[1] - before[1], Math.abs(after[0] - before[0]));
    const side = -half * Math.cos(Math.PI * across);
    const sideways = side * Math.sin(heading) * (flipped ? 1 : -1);
    const point = onFace(
      x + sideways,
      y + side * Math.cos(heading),
      lift + plumpness * half * Math.sin(Math.PI * across),
    );
    return painted(point, paint);
  };
  return sheet(steps, 5, at, { flipped });
}

/** 0 at both ends of a stroke, and rounded there. */
const taper = (t) => Math.sqrt(Math.max(Math.sin(Math.PI * t), 1e-3));

/** `side` is 1 or -1. Within an eye, x runs from the nose outward. */
export function eye(w, side) {
  const flipped = side < 0;
  const dome = (x, y) => 0.046 - 1.0 * (x * x + y * y);
  const at = (x, y, lift) => onFace(side * (EYE.x + x), EYE.y + y, lift);
  const rim = (angle) => {
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    const opening = s > 0 ? 0.135 + 0.04 * w.upper_lid_open : 0.112 - 0.04 * w.lower_lid_raised;
    return [0.18 * c, opening * s * (0.8 + 0.2 * Math.abs(s)) + 0.012 * c - 0.01];
  };
  // Discs are drawn from the edge inward.
  const disc = (rows, point) =>
    sheet(28, rows, (u, v) => point(Math.cos(TURN * u), Math.sin(TURN * u), v), { closed: true, flipped });

  const white = disc(6, (c, s, v) => {
    const [x, y] = [0.2 * c * (1.001 - v), 0.19 * s * (1.001 - v)];
    const shade = Math.max(smoothstep(y, 0, 0.17), 0.6 * smoothstep(Math.abs(x), 0.1, 0.2));
    return painted(at(x, y, dome(x, y)), colour(0xf6f3ee).lerp(colour(0xa38f88), shade));
  });

  const gaze = [-0.012 + side * 0.035 * w.gaze_sideways, 0.008 + 0.022 * w.gaze_up];
  const outer = 0.105 + 0.018 * w.iris_size;
  const pupil = outer * (0.5 + 0.14 * w.pupil_size);
  const rings = [
    [outer, 0x1d1712],
    [0.93 * outer, 0x27392c],
    [lerp(outer, pupil, 0.45), 0x4d7a52],
    [1.06 * pupil, 0x7c8a45],
    [pupil, 0x050505],
    [0.5 * pupil, 0x050505],
    [1e-4, 0x050505],
  ];
  const iris = disc(rings.length - 1, (c, s, v) => {
    const [radius, hex] = rings[Math.round(v * (rings.length - 1))];
    const [x, y] = [gaze[0] + radius * c, gaze[1] + radius * s];
    return painted(at(x, y, dome(x, y) + 0.004), colour(hex).multiplyScalar(0.8 - 0.45 * s));
  });
  const glint = disc(1, (c, s, v) => {
    const radius = 0.02 * (1.001 - v);
    const [x, y] = [gaze[0] - side * 0.034 + radius * c, gaze[1] + 0.036 + radius * s];
    return at(x, y, dome(x, y) + 0.007);
  });

  // The lids rise from the eyeball at their rim, and sink into the skin at their outer edge.
  const lidAt = (u, v) => {
    const angle = TURN * u;
    const t = Math.max(1 - v / 0.875, 0);
    const [rimX, rimY] = rim(angle);
    const [x, y] = [
      lerp(rimX, 0.275 * Math.cos(angle), t),
      lerp(rimY, (u < 0.5 ? 0.27 : 0.3) * Math.sin(angle), t),
    ];
    const height = (dome(rimX, rimY) + 0.013) * (1 - smoothstep(t, 0, 0.95)) + 0.0015 - 0.002 * t * t;
    const point = v < 1 ? at(x, y, height) : at(0.96 * x, 0.96 * y, dome(x, y) - 0.003);
    return painted(point, v < 1 ? skinColour(point) : colour(0x8c4a3c));
  };
  const lids = sheet(36, 8, lidAt, { closed: true, flipped });

  const lashPath = (t) => {
    const [x, y] = rim(Math.PI * (1.02 - 1.06 * t));
    const half = taper(t) * (0.007 + 0.009 * t) * (1 + 0.6 * w.lash_weight);
    return [side * (EYE.x + x), EYE.y + y, half, dome(x, y) + 0.016];
  };
  return { white, iris, glint, lids, lashes: stroke(lashPath, 0.6, colour(0x1c110c), { flipped }) };
}

export function brow(w, side, paint) {
  const path = (t) => {
    const x = 0.15 + 0.04 * w.brow_spacing + t * (0.42 + 0.05 * w.brow_length);
    const arch = (0.05 + 0.03 * w.brow_arch) * Math.sin(Math.PI * t ** 1.2);
    const raised = 0.05 * (w.inner_brow_raised * (1 - t) ** 2 + w.outer_brow_raised * t * t);
    const y = 0.315 - 0.03 * t + arch + raised + 0.035 * w.brow_height + 0.025 * side * w.one_brow_raised;
    return [side * x, y, taper(t) * (0.044 - 0.022 * t) * (1 + 0.45 * w.brow_thickness), 0.004];
  };
  return stroke((t) => path(0.5 - 0.5 * Math.cos(Math.PI * t)), 0.7, paint, { flipped: side < 0 });
}

export function mouth(w) {
  const halfWidth = 0.255 + 0.05 * w.mouth_width + 0.015 * w.smile;
  const full = (s) => Math.max(1 - s * s, 0);
  const line = (s) => MOUTH_Y + (0.065 + 0.065 * w.smile) * (s * s - 0.25) + 0.022 * w.smirk * (s + s ** 3);
  const upper = (s) => line(s) + 0.004 + 0.008 * w.lips_parted * full(s);
  const lower = (s) => line(s) - 0.004 - (0.002 + 0.04 * w.lips_parted) * full(s);
  const across = (u) => -Math.cos(Math.PI * u);

  // A lip runs from the opening (v = 0) to the skin.
  const lip = (edge, direction, thickness, hex) => {
    const at = (u, v) => {
      const s = across(u);
      const t = 0.5 - 0.5 * Math.cos(Math.PI * v);
      const size = thickness(s) * full(s) ** 0.7 + 0.004;
      const height = 0.5 * size * Math.sin(Math.PI * v ** 1.15) + 0.005 - 0.007 * v;
      const point = onFace(halfWidth * s, edge(s) + direction * size * t, height);
      return painted(
        point,
        colour(hex)
          .lerp(skinColour(point), smoothstep(t, 0.55, 1.05))
          .multiplyScalar(v ? 1 : 0.45),
      );
    };
    return sheet(28, 6, at, { flipped: direction < 0 });
  };
  const bow = (s) => 1 - (0.2 + 0.18 * w.cupids_bow) * bump(s / 0.3);
  return {
    lips: [
      lip(upper, 1, (s) => (0.058 + 0.024 * w.upper_lip_fullness) * bow(s), 0xbf5f55),
      lip(lower, -1, () => 0.08 + 0.032 * w.lower_lip_fullness, 0xcf6c60),
    ],
    inside: sheet(28, 1, (u, v) => {
      const s = across(u);
      return painted(
        onFace(halfWidth * s, lerp(lower(s) - 0.004, upper(s) + 0.004, v), 0.003),
        colour(0x3a1214),
      );
    }),
    // The teeth hang from the upper lip, and show only as far as the lips part.
    teeth: sheet(20, 1, (u, v) => {
      const s = 0.8 * across(u);
      const y = upper(s) - (1 - v) * 0.034 * w.lips_parted * full(s / 0.85) + 0.002 * v;
      return painted(onFace(halfWidth * s, y, 0.0045), colour(0xf4efe6));
    }),
  };
}
