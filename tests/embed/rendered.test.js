import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { along, startDesign, toVector } from "../../static/subjects/units.js";
import { answerByApi, button, downloadBy, progressShown, shown, useSite } from "../browser/support.js";
import { assertNear, dragTo, explore, handles, type } from "../explore/support.js";
import { assertAccessible, PHONE } from "../support/browser.js";
import { until } from "../support/service.js";
import {
  DIGITS,
  keepBlobs,
  posterDesign,
  posters,
  renderExample,
  sources,
  storedAnswers,
} from "./support.js";

const site = useSite({ args: ["--disable-webgl2"] });
async function rendering(t, name, fields) {
  const renderer = await renderExample(site.service, name, fields);
  t.after(renderer.stop);
  return renderer;
}

async function enter(t, study, options) {
  const page = await site.visitor(t, options);
  await keepBlobs(page);
  await page.goto(site.link(study));
  await button(page, "Agree and start").click();
  return page;
}

async function exploring(t, study) {
  const page = await explore(site, t, study);
  await keepBlobs(page);
  await page.reload();
  await page.locator("goodness-sliders canvas").first().waitFor();
  return page;
}

/** The progress shows also while a worker waits for the renderer. */
async function framesShown(page, answered) {
  await progressShown(page, answered);
  await page.locator(".task-stage img").first().waitFor();
}

/** Waits until Explore's picture is of the design that its handles show. */
const caughtUp = (page, study) =>
  until(async () => {
    const [[poster], x] = [await posters(study, page.locator("design-stage")), await handles(page)];
    return poster?.every((unit, i) => Math.abs(unit - x[i]) < DIGITS);
  }, "the picture to match the handles");

test("without WebGL2, a slider stops on each frame, and the answer is the frame on screen", async (t) => {
  const { study } = await rendering(t, "poster", { subject: { kind: "rendered", frames: 9 } });
  const page = await enter(t, study, { hasTouch: true });
  const [stage, slider] = [page.locator(".task-stage"), page.getByRole("slider")];
  await framesShown(page, 0);
  assert.equal(await page.evaluate(() => document.createElement("canvas").getContext("webgl2")), null);
  await assertAccessible(page);

  // Every frame is here already.
  await page.route("**/worker/asset", (route) => route.abort());
  await slider.press("Home");
  const stops = [];
  for (let stop = 0; stop < 9; stop++) {
    stops.push(...(await posters(study, stage)));
    await slider.press("ArrowRight");
  }
  await page.keyboard.down("o");
  assertNear(
    (await posters(study, stage))[0],
    toVector(study.parameters, startDesign(study.parameters)),
    DIGITS,
  );
  await page.keyboard.up("o");
  await page.unroute("**/worker/asset");

  const { width } = await slider.boundingBox();
  const moves = [
    () => slider.press("ArrowLeft"),
    () => slider.click({ position: { x: 0.33 * width, y: 20 } }),
    () => slider.tap({ position: { x: 0.58 * width, y: 20 } }),
  ];
  const seen = [];
  for (const move of moves) {
    await move();
    seen.push(...(await posters(study, stage)));
    await button(page, "Next").click();
    await framesShown(page, seen.length);
  }
  const answers = await storedAnswers(site.service, study);
  [7 / 8, 3 / 8, 5 / 8].forEach((position, i) => {
    const { points, value } = answers.find(({ value }) => value === position);
    assertNear(along(points, value), seen[i], DIGITS);
    if (i === 0) assertNear(stops.flat(), points.flat(), DIGITS);
  });
});

test("a pair shows its two frames, left and right as they are stored", async (t) => {
  const { study } = await rendering(t, "poster", { mode: "map" });
  const page = await enter(t, study, PHONE);
  await progressShown(page, 0);
  await page.getByRole("img", { name: "B", exact: true }).locator("img").waitFor();
  const seen = await posters(study, page.locator(".task-stage"));
  await button(page, "Definitely A").tap();
  await progressShown(page, 1);
  const [{ left, right }] = await storedAnswers(site.service, study);
  assertNear(seen.flat(), [...left, ...right], DIGITS);
});

test("a worker is told why they wait for a renderer, and then its animation plays", async (t) => {
  const { parameters } = JSON.parse(
    await readFile(new URL("../../integrations/render/bounce.json", import.meta.url)),
  );
  const study = await site.study({ subject: { kind: "rendered", frames: 3 }, parameters });
  const page = await enter(t, study);
  await shown(page, /being drawn on the designer's computer/);
  await rendering(t, "bounce", { id: study.id });
  const picture = page.getByRole("img", { name: "Your choice" }).locator("img");
  const first = await picture.screenshot();
  await until(async () => !first.equals(await picture.screenshot()), "the ball to move");
});

test("an animated GIF plays too, in the shape that it has", async (t) => {
  const [strip, script] = ["strip.ppm", "blink.sh"].map((name) => join(site.service.folder, name));
  const shades = [0, 255].map((shade) => Buffer.alloc(3 * 40 * 20, shade));
  await writeFile(strip, Buffer.concat([Buffer.from("P6 40 40 255\n"), ...shades]));
  await writeFile(script, `#!/bin/sh\nexec vips copy ${strip} ".gif[page-height=20]"\n`, {
    mode: 0o755,
  });
  const { study } = await rendering(t, "bounce", {
    script,
    format: "gif",
    subject: { kind: "rendered", frames: 3 },
  });
  const picture = (await enter(t, study)).getByRole("img", { name: "Your choice" }).locator("img");
  const first = await picture.screenshot();
  await until(async () => !first.equals(await picture.screenshot()), "the picture to blink");
  const { width, height } = await picture.boundingBox();
  assertNear([width / height], [2], 0.02);
});

test("the owner's pages show the renderer's pictures, and download them", async (t) => {
  const { study } = await rendering(t, "poster", { subject: { kind: "rendered", frames: 3 } });
  await answerByApi(site.service, study, 4);
  await site.service.call("POST", `/studies/${study.id}/finish`);
  await site.service.fitted(study.id, 4);
  const page = await exploring(t, study);
  await caughtUp(page, study);
  const suggestions = page.locator(".suggestions");
  await until(async () => (await suggestions.locator("img").count()) === 9);
  await assertAccessible(page);

  const third = (await posters(study, suggestions))[2];
  await button(page, "Suggestion 3").hover();
  await until(async () => `${(await posters(study, page.locator("design-stage")))[0]}` === `${third}`);
  await button(page, "Suggestion 3").click();
  assertNear(await handles(page), third, DIGITS);

  await page.locator("explore-page summary", { hasText: "Download" }).click();
  const { name, path } = await downloadBy(page, button(page, "Picture"));
  assert.equal(name, "concert-poster.svg");
  assertNear(toVector(study.parameters, posterDesign(await readFile(path, "utf8"))), third, DIGITS);

  await page.getByRole("link", { name: "Overview" }).click();
  await until(async () => (await page.locator("before-after img").count()) === 2);
  const { best } = await site.current(study);
  const expected = [startDesign(study.parameters), best].flatMap((each) => toVector(study.parameters, each));
  assertNear((await posters(study, page.locator("before-after"))).flat(), expected, DIGITS);
  await page.locator(".filmstrip img").nth(1).waitFor();
  await assertAccessible(page);
  await page.goto(site.service.url);
  await page.locator("study-thumbnail canvas").first().waitFor();
});

test("the last picture stays up while the next is pending, and the newest design wins", async (t) => {
  const { study } = await rendering(t, "poster");
  const page = await exploring(t, study);
  const stage = page.locator("design-stage");
  await caughtUp(page, study);
  await until(async () => (await page.locator("[aria-busy=true]").count()) === 0);
  const before = await sources(stage);

  const asked = [];
  await page.route("**/picture", (route) => {
    asked.push(JSON.stringify(route.request().postDataJSON()));
    return route.fulfill({ status: 202, json: { state: "pending" } });
  });
  await dragTo(page, "Sun size", 0.9);
  await page.mouse.up();
  await stage.getByText("Rendering…").waitFor();
  assert.deepEqual(await sources(stage), before);
  const sun = 60 + 240 * (await handles(page))[3];
  await until(() => Math.abs(JSON.parse(asked.at(-1) ?? "{}").design?.sun - sun) < 1e-6);
  // A design that was given up is never asked for again, so requests did not run side by side.
  const runs = asked.filter((each, i) => each !== asked[i - 1]);
  assert.deepEqual(runs, [...new Set(runs)]);
  await page.unroute("**/picture");
  await caughtUp(page, study);

  await page.route("**/picture", (route) => route.abort());
  await button(page, "Undo").click();
  await caughtUp(page, study);
});

test("a renderer that is away or fails is named, and pictures come when it is back", async (t) => {
  const first = await rendering(t, "poster");
  const { study } = first;
  const page = await exploring(t, study);
  const stage = page.locator("design-stage");
  await caughtUp(page, study);
  await site.service.call("POST", `/studies/${study.id}/finish`);
  await first.stop();
  await site.service.sql(
    `UPDATE renderer SET seen_at = now() - interval '1 hour' WHERE study_id = ${study.id}`,
  );
  await type(page, "Hue", "7");
  await stage.getByText(/No renderer is connected.*crowdtune render/).waitFor();
  await assertAccessible(page);

  const script = join(site.service.folder, "broken.sh");
  await writeFile(script, "#!/bin/sh\necho out of ink >&2; exit 1\n", { mode: 0o755 });
  const broken = await rendering(t, "poster", { id: study.id, script });
  await stage.getByText(/The renderer failed.*out of ink/s).waitFor();
  await broken.stop();

  await rendering(t, "poster", { id: study.id });
  await caughtUp(page, study);
  assert.equal(await stage.getByRole("status").count(), 0);
});
