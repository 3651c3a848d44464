// Chromium, made to behave as Safari and older browsers do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, fromStudyMenu, shown, useSite } from "./support.js";

const site = useSite();

test("a menu works where a pressed button takes no focus, as in Safari", async (t) => {
  const page = await site.studyPage(t, await site.study());
  await page.evaluate(() =>
    addEventListener("mousedown", (event) => {
      if (!event.target.closest("button")) return;
      event.preventDefault();
      event.target.closest("[tabindex]")?.focus();
    }),
  );
  await fromStudyMenu(page, "Delete…");
  await button(page.getByRole("dialog"), "Delete").waitFor();
});

test("a browser without container units says that it is too old, and offers no task", async (t) => {
  const page = await site.visitor(t);
  const notice = page.getByText("This browser is too old");
  await page.goto(site.link(await site.study()));
  await button(page, "Agree and start").waitFor();
  assert.ok(await notice.isHidden());

  await page.route("**/worker.css", async (route) => {
    const css = await (await route.fetch()).text();
    await route.fulfill({ contentType: "text/css", body: css.replaceAll("cqw", "unknown") });
  });
  await page.reload();
  await notice.waitFor();
  await page.getByText("Agree and start").waitFor({ state: "attached" });
  assert.ok(await page.getByText("Agree and start").isHidden());
});

test("a browser that can't parse a subject's code says that it is too old", async (t) => {
  const page = await site.visitor(t);
  await page.route("**/subjects/photo.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "syntax of the future" }),
  );
  await page.goto(site.link(await site.study()));
  await button(page, "Agree and start").click();
  await shown(page, "This browser is too old to draw the design");
});
