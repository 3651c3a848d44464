// A renderer's pictures are shown as images, in which an SVG is inert and an animation plays.

import { decodeImage } from "../files.js";

/** For a picture that is yet to come, or an SVG that states no size. */
export const USUAL_ASPECT = 4 / 3;

/** @param {HTMLImageElement} image */
export const aspectOfImage = (image) => image.naturalWidth / image.naturalHeight || USUAL_ASPECT;

/**
 * An image that is ready to take another's place without a blank between them.
 * @param {Blob} blob
 */
export async function loadImage(blob) {
  return Object.assign(await decodeImage(blob), { alt: "", draggable: false, decoding: "sync" });
}

/** @param {"img" | "group"} role */
export function imageBox(role) {
  const box = Object.assign(document.createElement("div"), { className: "rendered" });
  box.setAttribute("role", role);
  return box;
}
