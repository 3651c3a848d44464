import { API_ROOT, whenReady } from "../api.js";

/** @import { Design, Study } from "../types.js" */
/** @import { View } from "./view.js" */

/** The longer side of a picture that the browser renders, in pixels. */
const PICTURE_SIDE = 2048;
/** Long enough for a browser to have begun saving a blob. */
const BLOB_LIFE_MS = 60_000;

/**
 * @param {View} view
 * @param {Design} design
 * @returns {Promise<Blob>}
 */
async function renderPicture(view, design) {
  const canvas = await view.still(design, PICTURE_SIDE);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("The picture could not be drawn. Try again in a moment.");
  return blob;
}

/**
 * @param {string} url
 * @param {string} name Empty to take the server's.
 */
export function download(url, name) {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
}

/**
 * Starts the download of a file that is named after its study.
 * @param {Pick<Study, "name" | "simulated">} study
 * @param {Blob} blob
 * @param {string} ending
 */
export function saveFile({ name, simulated }, blob, ending) {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["design"];
  const url = URL.createObjectURL(blob);
  download(url, `${[...words.join("-")].slice(0, 50).join("")}${simulated ? "-simulated" : ""}${ending}`);
  setTimeout(() => URL.revokeObjectURL(url), BLOB_LIFE_MS);
}

/**
 * Starts the download of a design in one of `view.exports`.
 * @param {View | null} view Null for a custom subject, which has JSON only.
 * @param {Pick<Study, "id" | "name" | "simulated" | "parameters">} study
 * @param {Design} design
 * @param {string} format
 * @param {number} [variant]
 */
export async function exportDesign(view, study, design, format, variant = 0) {
  const offer = view?.exports.find((each) => each.format === format);
  if (view && offer && !offer.server) {
    const blob = await (offer.make ? offer.make(view.complete(design)) : renderPicture(view, design));
    return saveFile(study, blob, `.${format === "picture" ? blob.type.split(/[/+;]/)[1] : format}`);
  }
  const values = study.parameters.map(({ name }) => JSON.stringify(design[name]));
  // Not as a form, whose + for a space the server would leave in a choice's text.
  const query = `format=${format}&design=${encodeURIComponent(values.join())}${variant > 0 ? `&photo=${variant}` : ""}`;
  const path = `/studies/${encodeURIComponent(study.id)}/result?${query}`;
  // A refusal of HEAD has no body, so GET asks again for the reason.
  const ready = await whenReady("HEAD", path).catch(() => whenReady("GET", path));
  await ready.body?.cancel();
  download(API_ROOT + path, "");
}
