// Studies whose simulated workers have tastes that a test chooses.

import { seeded } from "../support/crowd.js";
import { meanColour } from "./support.js";

export const TWO = [{ name: "brightness" }, { name: "saturation" }];
export const DARK = [0.2, 0.5];
export const BRIGHT = [0.8, 0.5];

/**
 * Imports 20 random pairs from each of `workers`, given as their favourite designs in the unit cube, into a
 * study of the TWO parameters. A worker with two favourites likes both. Resolves with the fitted study.
 */
export async function importTastes(service, study, workers) {
  const random = seeded(3);
  const rows = workers.flatMap((favourites, worker) =>
    Array.from({ length: 20 }, () => {
      const [left, right] = [0, 1].map(() => [random(), random()]);
      const distance = ([x, y]) => Math.min(...favourites.map(([a, b]) => Math.hypot(x - a, y - b)));
      const answer = distance(left) + 0.2 * (random() - 0.5) < distance(right) ? 1 : 5;
      return [`w${worker}`, ...[...left, ...right].map((unit) => 2 * unit - 1), answer];
    }),
  );
  const header = "worker,left_brightness,left_saturation,right_brightness,right_saturation,answer";
  const csv = [header, ...rows].join("\n");
  await service.request("POST", `/studies/${study.id}/answers`, csv, { "content-type": "text/csv" });
  return service.fitted(study.id, rows.length);
}

/** Answers the task on a page by looking at it: the brighter of a pair, or of a slider's ends. */
export async function answerBrightest(page) {
  const brightness = async (canvas) => (await meanColour(canvas)).reduce((sum, each) => sum + each);
  const canvases = page.locator(".task canvas");
  await canvases.first().waitFor();
  if ((await canvases.count()) === 2) {
    const [a, b] = [await brightness(canvases.first()), await brightness(canvases.last())];
    return page.keyboard.press(a > b ? "1" : "5");
  }
  await page.keyboard.press("Home");
  const first = await brightness(canvases);
  await page.keyboard.press("End");
  if (first > (await brightness(canvases))) await page.keyboard.press("Home");
  await page.keyboard.press("Enter");
}

export const finding = (page, name) => page.getByRole("region", { name, exact: true });

/** The brightness that a finding's exhibit gives under its picture. */
export async function brightnessOf(section, title) {
  const exhibit = section.getByRole("listitem").filter({ hasText: title });
  return Number(await exhibit.locator("dd").first().innerText());
}
