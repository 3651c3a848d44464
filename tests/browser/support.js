// What the browser tests share: one service and one browser for each file, and studies to look at.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { startFakes } from "../../fakes/server.js";
import {
  assertAccessible,
  closePage,
  DESKTOP,
  launchBrowser,
  openPage,
  PHONE,
  signedInPage,
} from "../support/browser.js";
import { favouring, join, running } from "../support/crowd.js";
import { startService } from "../support/service.js";

/** Small, since software WebGL pays for every pixel. */
export const SMALL = { viewport: { width: 900, height: 600 } };

/** A colourful 240 x 160 PNG. */
export function photo() {
  const pixels = Buffer.alloc(240 * 160 * 3);
  for (let i = 0; i < 240 * 160; i++) pixels.set([40 + (i % 240) * 0.7, 50 + i / 240, 120], 3 * i);
  const input = Buffer.concat([Buffer.from("P6 240 160 255\n"), pixels]);
  return execFileSync("vips", ["ppmload_source", "[descriptor=0]", ".png"], { input });
}

/** That picture, for a file picker. */
export const photoFile = (name) => ({ name, mimeType: "image/png", buffer: photo() });

/** Creates and starts a photo study that is answered through a link, unless `fields` say otherwise. */
export async function startStudy(service, fields = {}) {
  const subject = fields.subject ?? {
    kind: "photo",
    asset: (await service.call("POST", "/assets", photo())).id,
  };
  const crowd = { platform: "link", tasks_per_worker: 3 };
  return running(service, { name: "Test", parameters: undefined, crowd, ...fields, subject });
}

/** Answers tasks through the API, as a worker who likes the first parameter high. Returns what comes next. */
export async function answerByApi(service, study, count, identity = { worker: "api-worker" }) {
  await service.call("POST", "/worker/join", { token: study.join_token, consent: true, ...identity });
  const worker = await join(service, study, identity.worker);
  await worker.work(favouring(study.parameters.map((_, i) => (i === 0 ? 0.8 : 0.5))), count);
  return worker.next();
}

/**
 * Starts a service and a browser around the calling file's tests, and with `fakes` the fake platforms too.
 * Pages close, and are checked, with their test.
 */
export function useSite({ args, env, fakes } = {}) {
  const closing = (t, page) => (t.after(() => closePage(page)), page);
  const site = {
    study: (fields) => startStudy(site.service, fields),
    upload: async (bytes) => (await site.service.call("POST", "/assets", bytes)).id,
    current: (study) => site.service.call("GET", `/studies/${study.id}`),
    link: (study) => `${site.service.url}/join/${study.join_token}`,
    visitor: async (t, options) => closing(t, await openPage(site.browser, { ...SMALL, ...options })),
    owner: async (t, path, options) =>
      closing(t, await signedInPage(site.browser, site.service, path, { ...SMALL, ...options })),
    studyPage: (t, study, tab = "", options) => site.owner(t, `/studies/${study.id}${tab}`, options),
  };
  before(async () => {
    if (fakes) site.fakes = await startFakes();
    site.service = await startService({
      env: { ...env, ...(fakes && { CROWDTUNE_FAKE_PLATFORMS: site.fakes.url }) },
    });
    site.browser = await launchBrowser({ args });
  });
  after(() => Promise.all([site.browser?.close(), site.service?.stop(), site.fakes?.stop()]));
  return site;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const shown = (page, text) => page.getByText(text).first().waitFor();

/** Picks an item from the one menu under a locator. */
export async function fromMenu(within, item) {
  await within.locator("details.menu summary").click();
  await button(within, item).click();
}

export const fromStudyMenu = (page, item) => fromMenu(page.locator(".study-head"), item);

/** Gets past the practice task by keyboard: an arrow and Enter answer a slider, and a digit answers a pair. */
export async function practise(page) {
  await shown(page, /^Practice/);
  await page.locator(".task canvas").first().waitFor();
  const keys = (await page.getByRole("slider").count()) ? ["ArrowRight", "Enter"] : ["3"];
  for (const key of keys) await page.keyboard.press(key);
}

/** Opens a join link, agrees to take part, and does the practice task if there is one. */
export async function enter(page, link) {
  await page.goto(link);
  await button(page, "Agree and start").click();
  if (/^Practice/.test(await page.locator(".sitting-progress").innerText())) await practise(page);
  await taskShown(page, 0);
}

export const progressShown = (page, answered) => shown(page, new RegExp(`^${answered} (of \\d+ )?done$`));

/** A canvas is on the page a frame or more before it is given its size and drawn. */
export const DRAWN = "canvas[width]";

/** Waits until the task after `answered` answers is drawn. */
export async function taskShown(page, answered) {
  await progressShown(page, answered);
  await page.locator(`.task ${DRAWN}`).first().waitFor();
}

/** Moves the page's clock on by a person's look at a task. Otherwise, the faster the machine, the less an answer counts. */
export const ponder = (page) =>
  page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 3000;
  });

/** Clicks a slider at `position` along its width, and submits. */
export async function answerSlider(page, position = 0.6) {
  const slider = page.getByRole("slider");
  const { width, height } = await slider.boundingBox();
  await slider.click({ position: { x: width * position, y: height / 2 } });
  await ponder(page);
  await button(page, "Next").click();
}

/** The bodies of the answers that a page sends, as it sends them. */
export function sentAnswers(page) {
  const answers = [];
  page.on(
    "request",
    (request) => request.url().endsWith("/worker/answer") && answers.push(request.postDataJSON()),
  );
  return answers;
}

const overflowing = () =>
  [...document.body.querySelectorAll("*")]
    .filter((element) => element.getBoundingClientRect().right > innerWidth)
    .map((element) => `${element.localName}.${element.classList}`);

/**
 * Fails on what axe-core finds, or if the page is wider than a phone. With $SCREENSHOTS naming a folder, it keeps
 * pictures there.
 */
export async function inspect(page, name) {
  await assertAccessible(page);
  const size = page.viewportSize();
  const folder = process.env.SCREENSHOTS;
  for (const [device, { viewport }] of Object.entries({ ...(folder && { DESKTOP }), PHONE })) {
    await page.setViewportSize(viewport);
    await page
      .waitForFunction((width) => document.documentElement.scrollWidth <= width, viewport.width)
      .catch(async () => assert.fail(`${name} is too wide: ${await page.evaluate(overflowing)}`));
    if (folder)
      await page.screenshot({ path: `${folder}/${name}-${device.toLowerCase()}.png`, fullPage: true });
  }
  await page.setViewportSize(size);
}

export const completionCode = (page) => page.getByRole("textbox", { name: "Completion code" }).inputValue();

/** The average red, green and blue of a canvas, once it is drawn. */
export const meanColour = (canvas) =>
  canvas.evaluate(async (element, drawn) => {
    while (element.isConnected && !element.matches(drawn)) await new Promise(requestAnimationFrame);
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    const sums = [0, 0, 0, 0];
    data.forEach((value, i) => (sums[i % 4] += value));
    return sums.slice(0, 3).map((sum) => sum / (data.length / 4));
  }, DRAWN);

/** Clicks something that starts a download, and returns the file. */
export async function downloadBy(page, target) {
  const [download] = await Promise.all([page.waitForEvent("download"), target.click()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

/** Downloads the design on a page in the format whose label has `name`. */
export async function downloadAs(page, name) {
  await page.locator("summary", { hasText: "Download" }).click();
  return downloadBy(page, page.getByRole("button", { name }));
}
