import assert from "node:assert/strict";
import { test } from "node:test";
import { button, useSite } from "../browser/support.js";
import { assertAccessible, PHONE } from "../support/browser.js";
import { until } from "../support/service.js";
import {
  assertNear,
  COLOUR_TOLERANCE,
  colourError,
  explore,
  frames,
  handles,
  handlesReach,
  mappedStudy,
  once,
  PARAMETERS,
  pixels,
  predict,
  TICKS,
  type,
  unitsOf,
} from "./support.js";

const site = useSite();
const lamp = once(() => mappedStudy(site.service));
const plot = (page) => page.getByRole("application");

/** Opens the lamp at the middle of its parameters, with Gain across the map and Size up it. */
async function openMap(t, options) {
  const page = await explore(site, t, await lamp(), { fragment: "#size=30&tilt=0&gain=1", ...options });
  await page.getByRole("combobox", { name: "Across" }).selectOption("Gain");
  await page.getByRole("combobox", { name: "Up" }).selectOption("Size");
  await plot(page).evaluate((element) => element.scrollIntoView());
  return page;
}

async function position(page, across, up) {
  const { width, height } = await plot(page).boundingBox();
  return { position: { x: across * width, y: (1 - up) * height } };
}

async function placeOf(page, marker) {
  const [frame, box] = [await plot(page).boundingBox(), await plot(page).locator(marker).boundingBox()];
  return [
    (box.x + box.width / 2 - frame.x) / frame.width,
    1 - (box.y + box.height / 2 - frame.y) / frame.height,
  ];
}

test("the map shows the server's goodness with the other parameters held", async (t) => {
  const page = await openMap(t);
  await type(page, "Tilt", "0.6");
  await plot(page).scrollIntoViewIfNeeded();
  const designs = TICKS.flatMap((size) => TICKS.map((gain) => [size, 0.8, gain]));
  const { mean } = await predict(site.service, await lamp(), designs);
  await until(async () => colourError(await pixels(plot(page).locator("canvas")), mean) < COLOUR_TOLERANCE);
});

test("the current design, the best one and the answers are marked", async (t) => {
  const study = await lamp();
  const page = await openMap(t);
  const best = unitsOf(study, study.best);
  assertNear(await placeOf(page, ".current"), [0.5, 0.5], 0.01);
  assertNear(await placeOf(page, ".best"), [best[2], best[0]], 0.01);

  const { marks } = await site.service.call("GET", `/studies/${study.id}/marks`);
  const chosen = marks.filter(({ tie }) => !tie).flatMap(({ chosen }) => [chosen[2], chosen[0]]);
  await page.getByLabel("Answers:").waitFor();
  const drawn = await plot(page)
    .locator("path.chosen")
    .evaluate((path) => {
      const frame = path.closest(".plot").getBoundingClientRect();
      return [...path.getAttribute("d").matchAll(/M(\S+) ([^h]+)/g)].flatMap(([, x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
        return [(point.x - frame.left) / frame.width, (frame.bottom - point.y) / frame.height];
      });
    });
  assertNear(drawn, chosen, 0.005);
  await page.getByLabel("Answers:").uncheck();
  assert.equal(await plot(page).locator(".dots").count(), 0);
});

test("hovering previews, and clicking moves there", async (t) => {
  const page = await openMap(t);
  const figure = page.locator("design-stage figure");
  await plot(page).hover(await position(page, 0.2, 0.75));
  assert.equal(await figure.locator("figcaption").innerText(), "Preview");
  assertNear([Number(await figure.locator("dd").first().innerText())], [40], 0.3);
  assertNear(await handles(page), [0.5, 0.5, 0.5], 1e-9);
  await page.mouse.move(0, 0);
  assert.equal(await figure.locator("dd").first().innerText(), "30.0");

  await plot(page).click(await position(page, 0.2, 0.75));
  await handlesReach(page, [0.75, 0.5, 0.2], 0.01);
  assertNear(await placeOf(page, ".current"), [0.2, 0.75], 0.01);
  await button(page, "Undo").click();
  await handlesReach(page, [0.5, 0.5, 0.5]);
});

test("keys move over the map, and a locked axis stays put", async (t) => {
  const page = await openMap(t);
  await plot(page).press("ArrowLeft");
  await plot(page).press("Shift+ArrowUp");
  await handlesReach(page, [0.6, 0.5, 0.48]);
  await button(page, "Lock Size").click();
  await plot(page).click(await position(page, 0.9, 0.1));
  await handlesReach(page, [0.6, 0.5, 0.9], 0.01);
});

test("a tap moves there", async (t) => {
  const page = await openMap(t, PHONE);
  await plot(page).tap(await position(page, 0.7, 0.2));
  await handlesReach(page, [0.2, 0.5, 0.7], 0.01);
  await frames(page);
  assert.equal(await page.locator("figcaption").innerText(), "Current design");
});

test("taking the other axis's parameter swaps the axes", async (t) => {
  const page = await openMap(t);
  await page.getByRole("combobox", { name: "Across" }).selectOption("Size");
  assert.equal(await page.getByRole("combobox", { name: "Up" }).inputValue(), "Gain");
});

test("one parameter makes a curve", async (t) => {
  const study = await mappedStudy(site.service, { parameters: PARAMETERS.slice(0, 1) });
  const page = await explore(site, t, study);
  const [, top] = await placeOf(page, ".current");
  await plot(page).click(await position(page, 0.1, 0.5));
  await handlesReach(page, [0.1], 0.01);
  await until(async () => (await placeOf(page, ".current"))[1] < top - 0.2);
  const { mean } = await predict(
    site.service,
    study,
    TICKS.map((unit) => [unit]),
  );
  assert.ok(colourError(await pixels(plot(page).locator("canvas")), mean) < COLOUR_TOLERANCE);
  await assertAccessible(page);
});
