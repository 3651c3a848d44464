// Finding, keeping, comparing and taking away designs.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { button, downloadAs, meanColour, photo, shown, useSite } from "../browser/support.js";
import { assertAccessible } from "../support/browser.js";
import { until } from "../support/service.js";
import {
  assertNear,
  dragTo,
  explore,
  handles,
  handlesReach,
  mappedStudy,
  once,
  predict,
  saveAs,
  type,
  unitsOf,
} from "./support.js";

const site = useSite();
const lamp = once(() => mappedStudy(site.service));
const MIDDLE = { fragment: "#size=30&tilt=0&gain=1" };

/** The suggestions that the page gets on doing something. */
async function suggestedBy(page, action) {
  const [reply] = await Promise.all([page.waitForResponse("**/suggestions"), action()]);
  await page.locator('.suggestions[aria-busy="false"]').waitFor();
  return (await reply.json()).designs;
}

test("nine suggestions are made again on request, and a click loads one", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study);
  await button(page, "Suggestion 9").waitFor();
  const again = () => suggestedBy(page, () => button(page, "Suggest again").click());
  const [first, second] = [await again(), await again()];
  assert.notDeepEqual(first, second);
  assert.equal(await page.locator(".suggestions button").count(), 9);
  await button(page, "Suggestion 7").click();
  await handlesReach(page, unitsOf(study, second[6]));
  assert.equal(await button(page, "Suggestion 7").getAttribute("aria-pressed"), "true");
});

test("suggestions keep what is locked", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study);
  await button(page, "Suggestion 9").waitFor();
  await type(page, "Gain", "7");
  const designs = await suggestedBy(page, () => button(page, "Lock Gain").click());
  assert.deepEqual(
    designs.map(({ gain }) => gain),
    Array(9).fill(7),
  );
  await button(page, "Suggestion 4").click();
  await handlesReach(page, unitsOf(study, designs[3]));
  await button(page, "Lock Size").click();
  await button(page, "Lock Tilt").click();
  await shown(page, "Every parameter is locked");
});

test("undo and redo take a whole drag, or a lock, as one step, even after a look at another tab", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study);
  assert.ok(await button(page, "Undo").isDisabled());
  await dragTo(page, "Size", 0.1);
  await page.mouse.up();
  const dragged = await handles(page);
  await button(page, "Lock Size").click();
  await page.getByRole("link", { name: "Answers" }).click();
  await page.locator("answers-tab").waitFor();
  await page.getByRole("link", { name: "Explore" }).click();
  await handlesReach(page, dragged);

  await page.keyboard.press("Control+z");
  assert.equal(await button(page, "Lock Size").getAttribute("aria-pressed"), "false");
  await button(page, "Undo").click();
  await handlesReach(page, unitsOf(study, study.best));
  assert.ok(await button(page, "Undo").isDisabled());
  await page.keyboard.press("Control+Shift+z");
  await handlesReach(page, dragged);
  await type(page, "Tilt", "1");
  assert.ok(await button(page, "Redo").isDisabled());
});

test("favourites are named, stored, loaded and removed", async (t) => {
  const study = await lamp();
  const stored = async () => (await site.service.call("GET", `/studies/${study.id}/favourites`)).favourites;
  const page = await explore(site, t, study, { fragment: "#size=20&tilt=0.5&gain=1" });
  await saveAs(page, "Leaning");
  assert.deepEqual(
    (await stored()).map(({ name, design }) => [name, design]),
    [["Leaning", { size: 20, tilt: 0.5, gain: 1 }]],
  );
  await button(page, "Start").last().click();
  await handlesReach(page, [0.5, 0.5, 0.5]);
  await page.reload();
  await button(page, "Leaning").click();
  await handlesReach(page, [0.25, 0.75, 0.5]);
  assert.equal(await page.locator("figcaption").innerText(), "Leaning");

  await button(page, "Remove Leaning").click();
  await button(page, "Remove").click();
  await button(page, "Leaning").waitFor({ state: "detached" });
  assert.deepEqual(await stored(), []);
});

test("a comparison gives the server's share for each side", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study, MIDDLE);
  await shown(page, "These are the same design.");
  await type(page, "Size", "15");
  await page.getByRole("combobox", { name: "Compared with" }).selectOption("Best so far");
  await button(page, "Side by side").click();
  await page.locator('.prediction[aria-busy="false"] strong').waitFor();

  const reply = await predict(site.service, study, [[0.125, 0.5, 0.5]], unitsOf(study, study.best));
  const [share, low, high] = [reply.share, reply.share_low, reply.share_high].map(([p]) =>
    Math.round(100 * p),
  );
  assert.ok(share < 40);
  assert.deepEqual(await page.locator("figcaption strong").allInnerTexts(), [`${share}%`, `${100 - share}%`]);
  assert.equal(
    await page.locator(".prediction").innerText(),
    `${share}% of the crowd would prefer this (likely ${low}% to ${high}%)`,
  );
});

test("a link opens the same design, and a bad one says why not", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study);
  await dragTo(page, "Gain", 0.8);
  await page.mouse.up();
  await button(page, "Link").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  assert.equal(page.url(), link);

  const other = await site.owner(t, null);
  await other.goto(link);
  await handlesReach(other, await handles(page));
  await other.goto(link.replace(/#.*/, "#size=50"));
  await handlesReach(other, [1, 0.5, 0.5]);
  await other.goto(link.replace(/#.*/, "#size=99"));
  await shown(other, /this link can't be shown\. Size must be a number from 10 to 50/);
  assertNear(await handles(other), [1, 0.5, 0.5], 1e-9);
});

const download = async (page, format) => readFile((await downloadAs(page, format)).path);

test("a custom subject's design is downloaded as JSON", async (t) => {
  const page = await explore(site, t, await lamp(), { fragment: "#size=12&tilt=0.25&gain=4" });
  const text = String(await download(page, /JSON/));
  assert.match(text, /"size": ?12(\.0)?,\s*"tilt": ?0\.25,\s*"gain": ?4/);
});

test("a photo follows the sliders, and is downloaded as it is shown", async (t) => {
  const { id: asset } = await site.service.call("POST", "/assets", photo());
  const study = await mappedStudy(
    site.service,
    { subject: { kind: "photo", asset }, parameters: undefined },
    100,
  );
  const page = await explore(site, t, study, { fragment: "#brightness=0" });
  const canvas = page.locator("design-stage canvas[width]");
  const [red] = await meanColour(canvas);
  await dragTo(page, "Brightness", 0.15);
  await until(async () => (await meanColour(canvas))[0] < red - 15);
  await page.mouse.up();

  const bytes = [...(await download(page, /PNG/))];
  const decoded = await page.evaluateHandle(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const copy = new OffscreenCanvas(image.width, image.height);
    copy.getContext("2d").drawImage(image, 0, 0);
    return copy;
  }, bytes);
  assertNear(await meanColour(decoded), await meanColour(canvas), 2);
  await button(page, "Side by side").click();
  await assertAccessible(page);
});
