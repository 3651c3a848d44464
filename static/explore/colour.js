// Turns goodness into colour: viridis for the mean, and transparency for doubt.

import { interpolateViridis } from "../vendor/viridis.js";

/** @import { Field } from "../model.js" */

/** @typedef {{low: number, high: number}} Scale The goodness at the two ends of the colours. */

/** Without a least span, differences that no crowd would notice would fill the whole scale. */
const LEAST_SPAN = 2;
/** The standard deviation, as a share of the span, at which a colour is half faded. */
const HALF_FADED = 0.3;
const FAINTEST = 0.15;
const SHADES = 256;

const PALETTE = Uint8Array.from({ length: 3 * SHADES }, (_, i) => {
  const hex = interpolateViridis(Math.floor(i / 3) / (SHADES - 1));
  return parseInt(hex.slice(1 + 2 * (i % 3), 3 + 2 * (i % 3)), 16);
});

/** @type {WeakMap<HTMLCanvasElement, ImageData>} Kept, since a drag paints every bar in every frame. */
const images = new WeakMap();

/** The whole scale as a CSS image. */
export const GRADIENT = `linear-gradient(to right, ${Array.from({ length: 17 }, (_, i) => interpolateViridis(i / 16))})`;

/**
 * The scale that spans some goodness values. One scale for all of design space would leave every bar a single
 * colour, as one parameter of many changes little.
 * @param {Iterable<number>} values
 * @returns {Scale}
 */
export function scaleOf(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const margin = Math.max(0, LEAST_SPAN - (high - low)) / 2;
  return { low: low - margin, high: high + margin };
}

/**
 * Where a goodness lies on a scale, from 0 to 1.
 * @param {Scale} scale
 * @param {number} goodness
 */
export const level = ({ low, high }, goodness) => Math.min(1, Math.max(0, (goodness - low) / (high - low)));

/**
 * Colours each pixel of an image by one place of a field.
 * @param {ImageData} image
 * @param {Field} field
 * @param {Scale} scale
 * @param {number[]} places One for each pixel.
 */
export function colour({ data }, { mean, sd }, scale, places) {
  const halfFaded = HALF_FADED * (scale.high - scale.low);
  for (let byte = 0; byte < data.length; byte += 4) {
    const i = places[byte / 4];
    const shade = 3 * Math.round(level(scale, mean[i]) * (SHADES - 1));
    data[byte] = PALETTE[shade];
    data[byte + 1] = PALETTE[shade + 1];
    data[byte + 2] = PALETTE[shade + 2];
    data[byte + 3] = 255 * (FAINTEST + (1 - FAINTEST) / (1 + (sd[i] / halfFaded) ** 3));
  }
}

/** @type {(canvas: HTMLCanvasElement, field: Field, scale: Scale, places: number[]) => void} */
export function paint(canvas, field, scale, places) {
  const { width, height } = canvas;
  const kept = images.get(canvas);
  const image = kept?.width === width && kept.height === height ? kept : new ImageData(width, height);
  images.set(canvas, image);
  colour(image, field, scale, places);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
