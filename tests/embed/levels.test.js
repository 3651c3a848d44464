// Integers, switches, categories and limits in someone else's page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { button, downloadBy, shown, useSite } from "../browser/support.js";
import { mappedStudy, MIXED, mixedTaste } from "../explore/support.js";
import { assertAccessible } from "../support/browser.js";
import { until } from "../support/service.js";
import { startHost } from "./support.js";

const site = useSite();
let host;
before(async () => (host = await startHost(await until(() => site.service))));
after(() => host.stop());

test("a page is given each value in its own type, and no design that breaks a limit", async (t) => {
  host.files["card.js"] = "window.drawn = []; export const drawCard = (design) => void drawn.push(design);";
  t.after(() => delete host.files["card.js"]);
  const study = await host.study({ ...MIXED, fixed: { case: "upper", wide: true } });
  const page = await site.visitor(t);
  await page.goto(host.taskPage(study));
  await button(page, "Agree and start").click();
  await page.waitForFunction(() => window.drawn.length > 0);
  for (const key of ["Home", ...Array(10).fill("PageUp")]) await page.keyboard.press(key);
  for (const { ink, glow, lines, bold, font, ...fixed } of await page.evaluate(() => window.drawn)) {
    assert.ok(
      Number.isInteger(lines) && typeof bold === "boolean" && MIXED.parameters[4].choices.includes(font),
    );
    assert.ok(ink + glow <= 1 + 1e-9 && lines + 2 * bold <= 5);
    assert.deepEqual(fixed, { case: "upper", wide: true });
  }
});

test("the sliders offer an exported model's choices, and hold the page to its limits", async (t) => {
  const study = await mappedStudy(site.service, MIXED, 200, { tastes: [mixedTaste] });
  const owner = await site.owner(t, `/studies/${study.id}/explore`);
  await owner.locator("explore-page summary", { hasText: "Download" }).click();
  host.files["model.json"] = await readFile((await downloadBy(owner, button(owner, "Export model"))).path);

  const page = await site.visitor(t);
  await page.goto(`${host.url}/sliders.html`);
  const sliders = page.locator("crowdtune-sliders");
  const set = (design) => sliders.evaluate((element, design) => void (element.design = design), design);
  await page.getByRole("radio", { name: "Mono", checked: true }).waitFor();
  await set({ ink: 0.5, glow: 0.25, lines: 5, bold: false });
  await page.getByRole("radio", { name: "Script" }).click();
  const expected = { ink: 0.5, glow: 0.25, lines: 5, bold: false, font: "Script" };
  await until(() => sliders.evaluate(({ design }) => design.font === "Script"));
  await set({ bold: true });
  await shown(page, "That breaks the limit “Lines + 2 × Bold is at most 5”.");
  assert.deepEqual(await sliders.evaluate(({ design }) => design), expected);
  await assertAccessible(page);
});
