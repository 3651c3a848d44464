// For each sample: what a worker's browser downloads before the first task, how long that takes, and how long a
// frame takes. The browser draws in software, so a graphics card is many times faster.

import { closePage, launchBrowser, openPage, signedInPage } from "../tests/support/browser.js";
import { startService } from "../tests/support/service.js";
import { report } from "./support/measure.js";

const SAMPLES = ["coffee", "set", "teapot", "still-life", "head", "dunes"];
const FRAMES = 15;

/** Reading a pixel back waits until the picture is really drawn. */
function firstTaskDrawn() {
  const canvas = document.querySelector(".task canvas");
  return canvas?.style.width && canvas.getContext("2d").getImageData(0, 0, 1, 1) && performance.now();
}

function timeFrames(frames) {
  const { view, design, variant, firstElementChild: canvas } = document.querySelector("design-view");
  const times = Array.from({ length: frames }, () => {
    const begun = performance.now();
    view.draw(canvas, design, variant, 0);
    canvas.getContext("2d").getImageData(0, 0, 1, 1);
    return performance.now() - begun;
  });
  return { size: `${canvas.width} x ${canvas.height}`, times };
}

function bytesLoaded() {
  const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  return entries.reduce((sum, { transferSize }) => sum + transferSize, 0);
}

async function measure(service, browser, owner, id) {
  const body = await owner.evaluate(
    async (id) => (await import("/static/setup/samples.js")).prepareSample(id),
    id,
  );
  // Answering alone has no consent screen to wait at.
  const draft = await service.call("POST", "/studies", { ...body, crowd: { platform: "me" } });
  const study = await service.call("POST", `/studies/${draft.id}/start`);
  const page = await openPage(browser);
  await page.goto(`${service.url}/join/${study.join_token}`);
  const firstTask = await (await page.waitForFunction(firstTaskDrawn)).jsonValue();
  const [bytes, frame] = [await page.evaluate(bytesLoaded), await page.evaluate(timeFrames, FRAMES)];
  await closePage(page);
  const label = `${study.subject.kind} (${id})`;
  report(`${label}: first task`, firstTask, `${Math.round(bytes / 1000)} kB`);
  report(`${label}: frame`, frame.times, frame.size);
}

const [service, browser] = await Promise.all([startService(), launchBrowser()]);
try {
  const owner = await signedInPage(browser, service, "/new");
  console.log("Subjects, on loopback with an empty cache and software WebGL");
  for (const id of SAMPLES) await measure(service, browser, owner, id);
} finally {
  await Promise.all([browser.close(), service.stop()]);
}
