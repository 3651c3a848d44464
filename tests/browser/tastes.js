// Studies whose simulated workers have tastes that a test chooses.

import { meanColour, ponder } from "./support.js";

export const TWO = [{ name: "brightness" }, { name: "saturation" }];
export const DARK = [0.2, 0.5];
export const BRIGHT = [0.8, 0.5];

/** Answers the task on a page by looking at it: the brighter of a pair, or of a slider's ends. */
export async function answerBrightest(page) {
  const brightness = async (canvas) => (await meanColour(canvas)).reduce((sum, each) => sum + each);
  const canvases = page.locator(".task canvas");
  await canvases.first().waitFor();
  await ponder(page);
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
