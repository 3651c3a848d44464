// The server's exports of a photo against the WebGL preview, and what a photo's pages load.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answerSlider, enter, photo, taskShown, useSite } from "../browser/support.js";
import { assertAlike, assertUnlike, difference, pixelsOf, render } from "./support.js";

const site = useSite();
/** In levels of 255. The preview is a lossy WebP; without that loss only rounding remains. */
const LOSSY_MEAN = 3;
const ROUNDING = 1;
/** A table interpolates across the kinks where a colour clips. */
const LUT = { mean: 0.5, most: 6 };

const NAMES =
  "brightness contrast saturation red green blue exposure temperature tint highlights shadows vibrance".split(
    " ",
  );
const DESIGNS = [
  [0.4, 0.6, 0.3, 0.2, -0.3, -0.5, -0.2, 0.5, -0.4, -0.7, 0.6, 0.5],
  [-0.5, -0.7, -0.4, -0.3, 0.4, 0.6, 0.3, -0.6, 0.5, 0.8, -0.6, -0.5],
].map((values) => Object.fromEntries(NAMES.map((name, i) => [name, values[i]])));
const WIDTH = 600;

const sample = async (name) =>
  Buffer.from(await (await fetch(`${site.service.url}/static/samples/${name}`)).arrayBuffer());
const studyOf = (subject) =>
  site.study({ subject: { kind: "photo", ...subject }, parameters: NAMES.map((name) => ({ name })) });
const result = (study, format, design, more = "") =>
  site.service.call(
    "GET",
    `/studies/${study.id}/result?format=${format}&design=${Object.values(design)}${more}`,
  );

/** Uploads, as a PNG, the very pixels that workers see of a photo. Returns that asset and a study of the photo. */
async function withoutLoss(page, bytes) {
  const seen = await studyOf({ asset: await site.upload(bytes) });
  const encode = async (id) => {
    const bitmap = await createImageBitmap(await (await import("/static/api.js")).fetchAsset(id));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  };
  return {
    seen,
    exact: await studyOf({
      asset: await site.upload(Buffer.from(await page.evaluate(encode, seen.subject.asset))),
    }),
  };
}

/** Applies a .cube file by trilinear interpolation. Red varies fastest in it. */
function applyCube(text, pixels) {
  const size = Number(/^LUT_3D_SIZE (\d+)/m.exec(text)[1]);
  const rows = text.match(/^[-\d.].*/gm).map((row) => row.trim().split(/\s+/).map(Number));
  assert.equal(rows.length, size ** 3);
  return pixels.map((value, i) => {
    if (i % 4 === 3) return value;
    const place = [0, 1, 2].map((channel) => (pixels[i - (i % 4) + channel] / 255) * (size - 1));
    const low = place.map((x) => Math.min(Math.floor(x), size - 2));
    let sum = 0;
    for (let corner = 0; corner < 8; corner++) {
      const at = low.map((x, axis) => x + ((corner >> axis) & 1));
      const weight = at.reduce((w, x, axis) => w * (1 - Math.abs(place[axis] - x)), 1);
      sum += weight * rows[at[0] + size * (at[1] + size * at[2])][i % 4];
    }
    return Math.round(255 * sum);
  });
}

test("the full-size PNG and the LUT match the preview", async (t) => {
  const page = await site.owner(t, "/new");
  const { seen, exact } = await withoutLoss(page, await sample("coffee.png"));
  const [original, ...previews] = await render(page, seen, [{}, ...DESIGNS], { width: WIDTH });
  for (const [i, design] of DESIGNS.entries()) {
    assertUnlike(previews[i], original, 10);
    assertAlike(await pixelsOf(page, await result(seen, "png", design)), previews[i], LOSSY_MEAN);
    const png = difference(await pixelsOf(page, await result(exact, "png", design)), previews[i]);
    assert.ok(png.most <= ROUNDING, `a pixel of the PNG is ${png.most} levels off`);
    const lut = difference(applyCube(String(await result(seen, "cube", design)), original), previews[i]);
    assert.ok(lut.mean <= LUT.mean && lut.most <= LUT.most, `the LUT is off by ${JSON.stringify(lut)}`);
    t.diagnostic(`levels off: PNG ${JSON.stringify(png)}, LUT ${JSON.stringify(lut)}`);
  }
});

test("a set shows each of its photos to workers, and exports any", async (t) => {
  const study = await studyOf({
    asset: await site.upload(photo()),
    more: [await site.upload(await sample("chelsea.png"))],
  });
  const owner = await site.owner(t, "/new");
  const [second] = await render(owner, study, [DESIGNS[0]], { width: 451, variant: 1 });
  assertAlike(await pixelsOf(owner, await result(study, "png", DESIGNS[0], "&photo=1")), second, LOSSY_MEAN);

  const worker = await site.visitor(t);
  const asked = new Set();
  worker.on(
    "request",
    (request) => request.url().endsWith("/worker/asset") && asked.add(request.postDataJSON().asset),
  );
  await enter(worker, site.link(study));
  assert.equal(asked.size, 2, "every photo is loaded before the first task");
});

test("a photo's first task takes under a megabyte, and no three.js", async (t) => {
  const study = await site.study({
    subject: { kind: "photo", asset: await site.upload(await sample("coffee.png")) },
  });
  const page = await site.visitor(t);
  await enter(page, site.link(study));
  await answerSlider(page);
  await taskShown(page, 1);
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name, decodedBodySize }) => ({ name, decodedBodySize })),
  );
  assert.ok(loaded.some(({ name }) => name.endsWith("subjects/photo.js")));
  assert.deepEqual(
    loaded.filter(({ name }) => /three|model\//.test(name)),
    [],
  );
  assert.ok(loaded.reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0) < 1e6);
});
