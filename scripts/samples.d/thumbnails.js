// Usage: node scripts/samples.d/thumbnails.js, after `make`. Redraws the gallery's thumbnails of the generated
// samples. They are committed, since drawing them takes a browser.

import { writeFile } from "node:fs/promises";
import { launchBrowser, signedInPage } from "../../tests/support/browser.js";
import { startService } from "../../tests/support/service.js";

/** A design near each sample's goal. */
const DESIGNS = {
  teapot: {
    red: 0.88,
    green: 0.7,
    blue: 0.36,
    metallic: 1,
    smoothness: 0.8,
    brushing: 0.2,
    lacquer: 0,
    tarnish: 0,
  },
  "still-life": { camera_distance: 2.5, intensity: 4 },
  head: { smile: 0.7, lips_parted: 0.6, eye_size: 0.4, gaze_sideways: 0.7, cheek_fullness: 0.3 },
  dunes: {},
};

async function drawThumbnail([id, design]) {
  const { view } = await (await import("/static/setup/samples.js")).openSample(id);
  const canvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
  const [large, small] = [canvas(Math.round(720 * view.aspect), 720), canvas(480, 360)];
  view.draw(large, design, 0, 0);
  const context = small.getContext("2d");
  // A narrow picture is widened with its own backdrop.
  context.drawImage(large, 0, 0, 1, 1, 0, 0, 480, 360);
  context.drawImage(large, 240 - large.width / 4, 0, large.width / 2, 360);
  return small.toDataURL("image/webp", 0.85).split(",")[1];
}

const [service, browser] = await Promise.all([startService(), launchBrowser()]);
try {
  const page = await signedInPage(browser, service);
  for (const [id, design] of Object.entries(DESIGNS)) {
    const path = new URL(`../../static/setup/thumbnails/${id}.webp`, import.meta.url);
    await writeFile(path, Buffer.from(await page.evaluate(drawThumbnail, [id, design]), "base64"));
  }
} finally {
  await Promise.all([browser.close(), service.stop()]);
}
