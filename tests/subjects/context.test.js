// WebGL contexts that are lost, refused or scarce.

import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, photo, useSite } from "../browser/support.js";

const site = useSite();
const SHADER = {
  subject: {
    kind: "shader",
    source: "uniform float a; // min=0 max=1\nvoid main() { gl_FragColor = vec4(a); }",
  },
  parameters: [{ name: "a", min: 0, max: 1 }],
};

/** Keeps every WebGL context that the page makes, and makes none while `window.refusing` is set. */
function watchContexts() {
  const { getContext } = HTMLCanvasElement.prototype;
  window.contexts = [];
  HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
    if (type !== "webgl2") return getContext.call(this, type, ...rest);
    window.refused = window.refusing;
    if (window.refusing) return null;
    return window.contexts[window.contexts.push(getContext.call(this, type, ...rest)) - 1];
  };
}

const STUDIES = {
  photo: async () => ({
    subject: { kind: "photo", asset: (await site.service.call("POST", "/assets", photo())).id },
  }),
  material: async () => ({ subject: { kind: "material" } }),
  shader: async () => SHADER,
};

for (const [kind, fields] of Object.entries(STUDIES)) {
  test(`${kind}: the worker's picture comes back after a lost context`, async (t) => {
    const page = await site.visitor(t, { viewport: { width: 400, height: 400 } });
    await page.addInitScript(watchContexts);
    await enter(page, site.link(await site.study(await fields())));
    const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    await page.getByRole("slider").press("End");
    const atEnd = await picture();
    await page.getByRole("slider").press("Home");
    const atHome = await picture();
    assert.notEqual(atHome, atEnd);

    await page.evaluate(() => {
      window.refusing = true;
      for (const gl of window.contexts) gl.getExtension("WEBGL_lose_context")?.loseContext();
    });
    await page.getByRole("slider").press("End");
    await page.waitForFunction(() => window.refused);
    assert.equal(await picture(), atHome, "the last picture stays while there is no context");
    await page.evaluate(() => (window.refusing = false));
    await page.waitForFunction(
      (expected) => document.querySelector("canvas").toDataURL() === expected,
      atEnd,
    );
  });
}

test("more views than a browser has contexts all draw, again and again", async (t) => {
  const page = await site.owner(t, "/new");
  await page.evaluate(watchContexts);
  const { levels, live } = await page.evaluate(async (setting) => {
    const { openView } = await import("/static/subjects/index.js");
    const views = await Promise.all(Array.from({ length: 20 }, () => openView(setting)));
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 9 });
    const levels = [...views, ...views].map((view, i) => {
      view.draw(canvas, { a: i / 255 });
      return canvas.getContext("2d").getImageData(8, 4, 1, 1).data[0];
    });
    return { levels, live: window.contexts.filter((gl) => !gl.isContextLost()).length };
  }, SHADER);
  assert.deepEqual(levels, [...Array(40).keys()]);
  assert.ok(live <= 8, `${live} contexts are live`);
});
