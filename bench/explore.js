// Times the Explore page in headless Chromium, on models fitted to a simulated crowd. The subject is custom, so
// no time goes on drawing designs; bench/subjects.js times that.

import { dragTo, explorePath, mappedStudy } from "../tests/explore/support.js";
import { closePage, launchBrowser, signedInPage } from "../tests/support/browser.js";
import { unitParameters } from "../tests/support/crowd.js";
import { startService } from "../tests/support/service.js";
import { report } from "./support/measure.js";

const PAIRS = 2000;
const FRAMES = 120;
const REQUESTS = 20;

/** Runs in the page. Each time covers the model, the colours, the canvases and the layout, with every value changed. */
async function repaints(element, frames) {
  const { design } = element;
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    const moved = element.parameters.map(({ name }, i) => [name, 0.5 + 0.4 * Math.sin(i + frame / 10)]);
    const began = performance.now();
    element.design = Object.fromEntries(moved);
    await element.updateComplete;
    element.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  element.design = design;
  return times;
}

/** Runs in the page. The time from one frame to the next, while a held slider swings to and fro. */
async function frameGaps(slider, frames) {
  const times = [];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < frames; frame++) {
    slider.value = 50 + 45 * Math.sin(frame / 10);
    slider.dispatchEvent(new Event("input"));
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

/** Runs in the page. From the click until the new suggestions are in the document. */
async function suggestions(element, requests) {
  const tiles = element.querySelector(".suggestions");
  const times = [];
  for (let i = 0; i < requests; i++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    const began = performance.now();
    element.querySelector("button").click();
    await new Promise((resolve) => {
      const observer = new MutationObserver(
        () => tiles.ariaBusy === "false" && resolve(observer.disconnect()),
      );
      observer.observe(tiles, { attributeFilter: ["aria-busy"] });
    });
    times.push(performance.now() - began);
  }
  return times;
}

const service = await startService();
const browser = await launchBrowser();
try {
  for (const count of [6, 53, 200]) {
    const study = await mappedStudy(service, { parameters: unitParameters(count) }, PAIRS);
    const page = await signedInPage(browser, service, explorePath(study));
    const time = async (label, selector, measure, repeats) =>
      report(
        `${label}, ${count} parameters`,
        await page.locator(selector).first().evaluate(measure, repeats),
      );
    await page.getByLabel("Answers:").waitFor();
    await page.getByLabel("Optimize the others").check();
    await time("repaint all bars", "goodness-sliders", repaints, FRAMES);
    await dragTo(page, "p0", 0.5);
    await time("frame to frame in a drift", "[type=range]", frameGaps, FRAMES);
    await page.mouse.up();
    await time("nine suggestions", "smart-suggestions", suggestions, REQUESTS);
    await page.locator("goodness-map").scrollIntoViewIfNeeded();
    await time("repaint the 2D map", "goodness-map", repaints, FRAMES);
    await closePage(page);
  }
} finally {
  await browser.close();
  await service.stop();
}
