// The embeddable script: its size, and how soon its elements are of use on another site.

import { gzipSync } from "node:zlib";
import { survey } from "../tests/explore/support.js";
import { startHost } from "../tests/embed/support.js";
import { closePage, launchBrowser, openPage } from "../tests/support/browser.js";
import { startService } from "../tests/support/service.js";
import { report } from "./support/measure.js";

const VISITS = 10;

/** In the page: notes when each thing first stands, and agrees to take part at once. */
function watch() {
  const marks = (window.marks = {});
  const look = () => {
    const root = document.querySelector("crowdtune-task, crowdtune-sliders")?.shadowRoot;
    const form = root?.querySelector("form");
    if (form && !marks.consent) {
      marks.consent = performance.now();
      form.requestSubmit();
    }
    if (document.querySelector(".card")) marks.design = performance.now();
    else requestAnimationFrame(look);
  };
  look();
}

/** The marks of first visits to an address, each with an empty cache. */
async function visits(browser, address) {
  const all = [];
  for (let visit = 0; visit < VISITS; visit++) {
    const page = await openPage(browser);
    await page.addInitScript(watch);
    await page.goto(address);
    await page.waitForFunction(() => window.marks.design);
    all.push(await page.evaluate(() => window.marks));
    await closePage(page);
  }
  return (name) => all.map((marks) => marks[name]);
}

const kilobytes = (text) =>
  `${(Buffer.byteLength(text) / 1000).toFixed(0)} kB, or ${(gzipSync(text).length / 1000).toFixed(0)} kB gzipped`;

const service = await startService();
const [browser, host] = await Promise.all([launchBrowser(), startHost(service)]);
try {
  console.log(`embed.js: ${kilobytes(host.files["embed.js"])}`);
  const task = await visits(browser, host.taskPage(await host.study()));
  report("<crowdtune-task>: navigation to consent", task("consent"));
  report("<crowdtune-task>: navigation to the first task", task("design"), "agreeing at once");

  const { id } = await survey(service, await host.study({ mode: "map" }), 300);
  host.files["model.json"] = JSON.stringify(await service.call("GET", `/studies/${id}/model`));
  console.log(`A model of 4 parameters: ${kilobytes(host.files["model.json"])}`);
  const sliders = await visits(browser, `${host.url}/sliders.html`);
  report("<crowdtune-sliders>: navigation to the design", sliders("design"));
} finally {
  host.stop();
  await Promise.all([browser.close(), service.stop()]);
}
