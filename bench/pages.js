// Times the pages in headless Chromium on loopback. WebGL runs in software here, so a GPU draws faster.

import { enter, startStudy } from "../tests/browser/support.js";
import { closePage, launchBrowser, openPage, signedInPage } from "../tests/support/browser.js";
import { startService } from "../tests/support/service.js";
import { report } from "./support/measure.js";

const ANSWERS = 40;
const MOVES = 60;
const LOADS = 5;
/** Far quicker than a person, but long enough for the last answer's fit to be done. */
const THINKING_MS = 150;

/** Runs in the page. Each time ends after the frame that shows the change. */
function installClock() {
  window.painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  window.timeUntil = async (happened, since) => {
    while (!happened()) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - since;
  };
}

async function timeAnswers(page, label, keysFor) {
  const times = [];
  const waits = [];
  for (let i = 0; i < ANSWERS; i++) {
    const keys = keysFor(i);
    for (const key of keys.slice(0, -1)) await page.keyboard.press(key);
    await page.waitForTimeout(THINKING_MS);
    await page.evaluate(() => {
      const current = () => document.querySelector(".task")?.task.task;
      const answered = current();
      performance.clearResourceTimings();
      window.shown = new Promise((resolve) => {
        const start = ({ timeStamp }) =>
          resolve(window.timeUntil(() => current() && current() !== answered, timeStamp));
        addEventListener("keydown", start, { once: true, capture: true });
      });
    });
    await page.keyboard.press(keys.at(-1));
    times.push(await page.evaluate(() => window.shown));
    waits.push(
      await page.evaluate(() => {
        const [answer, ...rest] = performance.getEntriesByType("resource");
        return rest.at(-1).responseEnd - answer.startTime;
      }),
    );
  }
  report(label, times);
  report("  of which waiting for the server", waits);
}

async function timeSlider(page) {
  let requests = 0;
  page.on("request", () => requests++);
  const times = await page.getByRole("slider").evaluate(async (slider, moves) => {
    const times = [];
    for (let i = 0; i < moves; i++) {
      const start = performance.now();
      slider.value = (100 * i) / moves;
      slider.dispatchEvent(new Event("input"));
      await window.painted();
      times.push(performance.now() - start);
    }
    return times;
  }, MOVES);
  const size = await page.locator(".task canvas").evaluate(({ width, height }) => `${width} x ${height}`);
  report("slider move to frame", times, `${size} px, ${requests} requests in ${MOVES} moves`);
}

/** Loads a page in a fresh profile until `selector` shows, counting the bytes sent. */
async function timeLoad(label, open, url, selector) {
  const times = [];
  let note;
  for (let i = 0; i < LOADS; i++) {
    const page = await open();
    await page.addInitScript(installClock);
    await page.addInitScript((selector) => {
      window.shown = window.timeUntil(() => document.querySelector(selector), 0);
    }, selector);
    await page.goto(url);
    times.push(await page.evaluate(() => window.shown));
    const sizes = await page.evaluate(() =>
      performance.getEntries().flatMap((entry) => entry.transferSize ?? []),
    );
    note = `${Math.round(sizes.reduce((sum, size) => sum + size) / 1000)} kB in ${sizes.length} requests`;
    await closePage(page);
  }
  report(label, times, note);
}

const service = await startService();
const browser = await launchBrowser();
try {
  const coffee = await fetch(`${service.url}/static/samples/coffee.png`);
  const { id: asset } = await service.call("POST", "/assets", Buffer.from(await coffee.arrayBuffer()));
  const start = (mode, crowd) => startStudy(service, { mode, subject: { kind: "photo", asset }, crowd });
  const link = (study) => `${service.url}/join/${study.join_token}`;
  const crowd = { platform: "link", tasks_per_worker: 100 };
  const [sliders, pairs] = [await start("optimize", crowd), await start("map", crowd)];

  // The owner is never sent away for answering at random, as this does.
  const page = await signedInPage(browser, service, null);
  await page.addInitScript(installClock);
  await enter(page, link(sliders));
  await timeSlider(page);
  await timeAnswers(page, "slider answer to next task", (i) => [i % 2 ? "PageUp" : "PageDown", "Enter"]);
  await enter(page, link(pairs));
  await timeAnswers(page, "pair answer to next task", (i) => [String(1 + ((3 * i) % 5))]);
  await closePage(page);

  const visitor = () => openPage(browser);
  const owner = () => signedInPage(browser, service, null);
  const alone = await start("optimize", { platform: "me" });
  await timeLoad("cold load: consent", visitor, link(sliders), "form");
  await timeLoad("cold load: first task", visitor, link(alone), ".task canvas[width]");
  await timeLoad("cold load: home, with a thumbnail", owner, service.url, "study-thumbnail canvas");
  await timeLoad("cold load: new study", owner, `${service.url}/new`, "form");
  await timeLoad(
    "cold load: study, with its filmstrip",
    owner,
    `${service.url}/studies/${sliders.id}`,
    ".filmstrip canvas[width]",
  );
} finally {
  await browser.close();
  await service.stop();
}
