// What the subjects' browser tests share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import validator from "gltf-validator";
import { button } from "../browser/support.js";

/** A file for `bring`. */
export const file = (name, content) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});

/** A download as a file for `bring`. */
export const saved = ({ name, path }) => file(name, readFileSync(path));

/** Waits for the new-study form to finish loading, and returns the setup that it would start, or null. */
export async function setupOf(page) {
  await page.locator(".setup-stage[aria-busy=false]").waitFor();
  return page.evaluate(() => document.querySelector("new-page").setup);
}

/** Opens the new-study form with its preview hidden: a 3D scene's first frame takes seconds in software. */
export async function blindForm(site, t, options) {
  const page = await site.owner(t, "/new", options);
  await page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.insertRule("design-view { display: none }");
    document.adoptedStyleSheets = [sheet];
  });
  return page;
}

/** Gives files to the new-study form. */
export async function bring(page, ...files) {
  await page.locator("subject-setup input[type=file]").setInputFiles(files);
  return setupOf(page);
}

export async function pickSample(page, id) {
  await page.locator(`[data-sample="${id}"]`).click();
  return setupOf(page);
}

/** Checks that the form shows why it can't start. */
export async function assertBlocked(page, reason) {
  assert.match(await page.locator("subject-setup .notice.bad").first().innerText(), reason);
  assert.ok(await button(page, "Crowdsource").isDisabled());
}

/**
 * Draws a subject in a signed-in page, and returns the RGBA bytes of each design. The picture is `width` wide
 * at the subject's own aspect.
 */
export async function render(page, setting, designs = [{}], { width = 96, variant = 0, seconds = 0 } = {}) {
  const draw = async ([{ subject, parameters, fixed }, designs, width, variant, seconds]) => {
    const [{ openView }, { fetchAsset }] = [
      await import("/static/subjects/index.js"),
      await import("/static/api.js"),
    ];
    const view = await openView({ subject, parameters, fixed }, fetchAsset);
    const height = Math.round(width / view.aspectOf(variant));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pictures = designs.map((design) => {
      view.draw(canvas, design, variant, seconds);
      return canvas.getContext("2d").getImageData(0, 0, width, height).data;
    });
    view.dispose();
    return pictures;
  };
  return page.evaluate(draw, [setting, designs, width, variant, seconds]);
}

/** The RGBA bytes of a picture file, scaled to `width`. */
export function pixelsOf(page, bytes, width) {
  const decode = async ([data, resizeWidth]) => {
    const options = { colorSpaceConversion: "none", resizeWidth, resizeQuality: "high" };
    const bitmap = await createImageBitmap(new Blob([data]), options);
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
  };
  return page.evaluate(decode, [new Uint8Array(bytes), width]);
}

/** How far apart the colours of two pictures are, in levels of 255. */
export function difference(a, b) {
  assert.equal(a.length, b.length, "the pictures differ in size");
  const gaps = a.map((value, i) => Math.abs(value - b[i])).filter((_, i) => i % 4 < 3);
  return {
    mean: gaps.reduce((x, y) => x + y, 0) / gaps.length,
    most: gaps.reduce((x, y) => Math.max(x, y), 0),
  };
}

export function assertAlike(a, b, tolerance, what = "the pictures") {
  const { mean } = difference(a, b);
  assert.ok(mean <= tolerance, `${what} differ by ${mean.toFixed(3)} levels on average`);
}

export function assertUnlike(a, b, least, what = "the pictures") {
  const { mean } = difference(a, b);
  assert.ok(mean > least, `${what} differ by only ${mean.toFixed(3)} levels on average`);
}

/** Fails on any error that Khronos's glTF validator finds. */
export async function assertValidGltf(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  assert.deepEqual(issues.messages.filter(({ severity }) => severity === 0).slice(0, 5), []);
}
