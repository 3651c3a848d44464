// Drives the Chromium on PATH (or $CHROMIUM), with WebGL2 drawn in software.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "./service.js";

const FLAGS = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // Software WebGL is needed; compositing whole pages through it only slows them.
  "--disable-gpu-compositing",
];

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(found, "Chromium is not on PATH: install it, or set CHROMIUM");
  return found;
}

/** Starts a browser, with `args` added to its command line. The caller closes it. */
export function launchBrowser({ args = [] } = {}) {
  return chromium.launch({
    // In the plain C locale, Chromium mishandles file names that are not ASCII.
    env: { ...process.env, LC_ALL: "C.UTF-8" },
    executablePath: findChromium(),
    args: [...FLAGS, ...args],
  });
}

/**
 * Opens a page in a fresh profile; `options` are Playwright's context options. The page collects uncaught
 * errors, console errors and CSP violations in `page.problems`, and `closePage` fails if there are any.
 * Chromium's own log of a failed request is left out, since pages are meant to handle those.
 */
export async function openPage(browser, options = {}) {
  const context = await browser.newContext({ ...DESKTOP, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.stack ?? error.message));
  page.on("console", (message) => {
    const failedRequest = message.text().startsWith("Failed to load resource");
    const fromApi = message.location().url.includes("/api/");
    if (message.type() === "error" && !(failedRequest && fromApi)) {
      page.problems.push(`${message.text()} (${message.location().url})`);
    }
  });
  return page;
}

export async function closePage(page) {
  await page.context().close();
  assert.deepEqual(page.problems, [], "the page reported errors");
}

/** Opens a page whose profile holds the owner's session, at `path` unless that is null. */
export async function signedInPage(browser, service, path = "/", options = {}) {
  const page = await openPage(browser, options);
  const token = new URL(await service.signInLink()).hash.slice(1);
  const reply = await page.request.post(`${service.url}/api/v1/session`, {
    data: { token },
    headers: { Origin: service.url },
  });
  assert.equal(reply.status(), 200, await reply.text());
  if (path !== null) await page.goto(service.url + path);
  return page;
}

/** Fails if axe-core finds fault with the page as it stands, in light or in dark. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  }
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => {
      // Text that is fading in has too little contrast.
      for (const animation of document.getAnimations())
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
      return window.axe.run({ preload: false, resultTypes: ["violations"] });
    });
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
    assert.deepEqual(faults, [], `${page.url()} in ${colorScheme}`);
  }
}
