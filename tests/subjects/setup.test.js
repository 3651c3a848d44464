// The gallery, and the parameter editor on the new-study form.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, meanColour, photo, shown, useSite } from "../browser/support.js";
import { assertAccessible, PHONE } from "../support/browser.js";
import { asGlb, boxes } from "./model-fixtures.js";
import { assertBlocked, assertValidGltf, blindForm, bring, file, pickSample, setupOf } from "./support.js";

const site = useSite();
const picture = (name = "ramp.png") => file(name, photo());
const previewLevel = async (page) => (await meanColour(page.locator(".setup-stage canvas")))[1];

test("the designer's ranges, scale, start and fixed values reach the study", async (t) => {
  const page = await site.owner(t, "/new");
  await bring(page, picture());
  const original = await previewLevel(page);

  await page.getByLabel("Brightness: lowest").fill("0.2");
  await page.getByLabel("Brightness: highest").fill("0.8");
  const atHighest = await previewLevel(page);
  await page.getByLabel("Brightness: log scale").click();
  const atStart = await previewLevel(page);
  assert.ok(
    original + 5 < atStart && atStart + 5 < atHighest,
    "the preview shows the end being set, then the start",
  );
  await page.getByRole("slider", { name: "Brightness" }).fill("100");

  await page.getByLabel("Tune Contrast").uncheck();
  await page.getByLabel("Contrast: fixed value").fill("");
  await page.getByLabel("Contrast: fixed value").pressSequentially("-0.05");
  await page.getByLabel("Tune Vibrance").check();
  await assertAccessible(page);

  await button(page, "Crowdsource").click();
  await page.waitForURL(/studies\/\w+/);
  const { name, parameters, fixed } = await site.current({ id: /studies\/(\w+)/.exec(page.url())[1] });
  assert.equal(name, "ramp");
  assert.deepEqual(
    parameters.map(({ name }) => name),
    ["brightness", "saturation", "red", "green", "blue", "vibrance"],
  );
  const { min, max, scale, start } = parameters[0];
  assert.deepEqual({ min, max, scale, start }, { min: 0.2, max: 0.8, scale: "log", start: 0.4 });
  assert.deepEqual(fixed, { contrast: -0.05 });
});

test("a range that makes no sense blocks the start until it is mended", async (t) => {
  const page = await site.owner(t, "/new");
  await bring(page, picture());
  for (const [box, wrong, right, reason] of [
    ["Saturation: lowest", "1", "-1", /Saturation: the lowest value must be below/],
    ["Saturation: highest", "7", "1", /Saturation must stay from -1 to 1/],
    ["Red balance: start", "", "0", /Red balance needs a number/],
  ]) {
    await page.getByLabel(box).fill(wrong);
    await assertBlocked(page, reason);
    await page.getByLabel(box).fill(right);
    assert.ok(await setupOf(page));
  }
  await page.getByRole("checkbox", { name: /^Tune \d+ of 12/ }).check();
  assert.equal((await setupOf(page)).parameters.length, 12);
  await page.getByRole("checkbox", { name: /^Tune \d+ of 12/ }).uncheck();
  await assertBlocked(page, /at least one/);
});

test("adding photos keeps the designer's edits, and a bad one loses nothing", async (t) => {
  const page = await site.owner(t, "/new", PHONE);
  await bring(page, picture());
  await page.getByLabel("Contrast: start").fill("0.3");
  const add = async (...files) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Add photos").click(),
    ]);
    await chooser.setFiles(files);
    return setupOf(page);
  };
  await add(file("notes.jpg", "not a picture"));
  await assertBlocked(page, /^notes\.jpg: /);
  const setup = await add(picture("two.png"), picture("three.png"));
  assert.deepEqual([setup.subject.more.length, setup.parameters[1].start], [2, 0.3]);
  await page.getByRole("button", { name: "Photo 1 of 3" }).click();
  assert.equal(await page.locator("design-view").evaluate((view) => view.variant), 1);
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    "the form fits a phone",
  );
});

test("presets change the parameters, while a view or a model keeps them", async (t) => {
  const page = await blindForm(site, t);
  await pickSample(page, "teapot");
  await page.getByLabel("Preset").selectOption("grey");
  assert.equal((await setupOf(page)).parameters.length, 3);
  await page.getByLabel("Diffuse: start").fill("0.1");
  await page.getByLabel("View", { exact: true }).selectOption("side");
  const { subject, parameters } = await setupOf(page);
  assert.deepEqual([subject, parameters[0].start], [{ kind: "material", preset: "grey", view: "side" }, 0.1]);

  const own = await bring(page, file("boxes.glb", await asGlb(boxes())));
  assert.deepEqual([own.subject, own.parameters], [{ ...subject, asset: own.subject.asset }, parameters]);
  assert.ok(own.subject.asset, "the model took the teapot's place");
});

test("every sample makes a study, from a light gallery and valid files", async (t) => {
  const page = await site.owner(t, "/new");
  const samples = await page.evaluate(async () => (await import("/static/setup/samples.js")).samples);
  const bytesOf = async (path) => Buffer.from(await (await fetch(site.service.url + path)).arrayBuffer());
  for (const { id, thumbnail, subject } of samples) {
    const body = await page.evaluate(
      async (id) => (await import("/static/setup/samples.js")).prepareSample(id),
      id,
    );
    assert.equal((await site.service.call("POST", "/studies", body)).subject.kind, subject.kind);
    const picture = await bytesOf(thumbnail);
    assert.ok(picture.subarray(8, 12).toString() === "WEBP" && picture.length < 30_000, thumbnail);
  }
  for (const name of ["teapot", "still-life", "head"])
    await assertValidGltf(await bytesOf(`/static/samples/${name}.glb`));
});

test("the form says what it waits for, also when the first subject has too many parameters", async (t) => {
  const page = await blindForm(site, t);
  await shown(page, "First add something to tune.");
  const { limits } = await site.service.call("GET", "/service");
  const names = Array.from({ length: limits.parameters + 1 }, (_, i) => `p${i}`);
  const uniforms = names.map((name) => `uniform float ${name}; // min=0 max=1\n`).join("");
  const sum = names.map((name) => `sum += ${name};`).join("");
  const main = `void main() { float sum = 0.0; ${sum} gl_FragColor = vec4(sum); }`;
  await bring(page, file("many.frag", uniforms + main));
  await assertBlocked(page, /untick 1 of these/);
  await shown(page, "First mend what is marked in red.");
});
