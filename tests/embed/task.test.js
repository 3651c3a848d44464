import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { along, toVector } from "../../static/subjects/units.js";
import { answerSlider, button, completionCode, progressShown, shown, useSite } from "../browser/support.js";
import { assertNear } from "../explore/support.js";
import { assertAccessible, PHONE } from "../support/browser.js";
import { until } from "../support/service.js";
import { renderExample, startHost, storedAnswers } from "./support.js";

const site = useSite();
let host;
before(async () => (host = await startHost(await until(() => site.service))));
after(() => host.stop());

const crowd = (tasks_per_worker) => ({ platform: "link", tasks_per_worker });

async function enter(t, study, options) {
  const page = await site.visitor(t, options);
  await page.goto(host.taskPage(study));
  await button(page, "Agree and start").click();
  return page;
}

/** What the example page has drawn in each of its boxes, in the unit cube. */
async function drawn(page, { parameters }) {
  await page.locator(".card").first().waitFor();
  const names = parameters.map(({ name }) => name);
  const designs = await page
    .locator("crowdtune-task > [slot]")
    .evaluateAll(
      (boxes, names) =>
        boxes.map(({ style }) => names.map((name) => [name, +style.getPropertyValue(`--${name}`)])),
      names,
    );
  return designs.map((entries) => toVector(parameters, Object.fromEntries(entries)));
}

/** Serves other files than the example's for the length of a test. */
function serving(t, files) {
  Object.assign(host.files, files);
  t.after(() => Object.keys(files).forEach((name) => delete host.files[name]));
}

test("a task shows, with a handle to move, without what Safari 16.4 lacks", async (t) => {
  const script = host.files["embed.js"];
  t.after(() => (host.files["embed.js"] = script));
  host.files["embed.js"] =
    `delete URL.canParse; delete URL.parse; ${script.replaceAll("light-dark(", "unknown(")}`;
  const page = await enter(t, await host.study());
  const handle = await page.getByRole("slider").evaluate((slider) => {
    slider.getRootNode().host.style.setProperty("--crowdtune-accent", "initial");
    slider.style.background = "var(--ct--handle)";
    return getComputedStyle(slider).backgroundImage;
  });
  assert.match(handle, /^radial-gradient/);
});

test("the script is small, names its licence first, and leaves three.js out", () => {
  const script = host.files["embed.js"];
  assert.match(script.slice(0, 300), /^\/\*!.*SPDX-License-Identifier: MIT/s);
  assert.doesNotMatch(script, /WebGLRenderer|webgl2|GPL/);
  assert.ok(script.length < 150_000, `${script.length} bytes`);
});

test("a visitor to another site answers sliders, and each answer is what the page had drawn", async (t) => {
  const study = await host.study({ crowd: crowd(2) });
  const page = await site.visitor(t);
  await page.goto(host.taskPage(study));
  await shown(page, "Taking part is voluntary");
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
  await assertAccessible(page);
  await button(page, "Agree and start").click();
  await progressShown(page, 0);
  await assertAccessible(page);

  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  const [first] = await drawn(page, study);
  await page.keyboard.down("o");
  await shown(page, /^Original$/);
  const start = Object.fromEntries(study.parameters.map((each) => [each.name, each.start]));
  assertNear((await drawn(page, study))[0], toVector(study.parameters, start), 1e-9);
  await page.keyboard.up("o");
  await page.keyboard.press("Enter");
  await progressShown(page, 1);

  await page.reload();
  await progressShown(page, 1);
  await page.getByRole("slider").click({ position: { x: 200, y: 20 } });
  const [second] = await drawn(page, study);
  await button(page, "Next").click();
  await shown(page, "The page heard that you gave 2 answers.");
  await assertAccessible(page);
  assert.equal(await page.locator("crowdtune-task > [slot]").count(), 0);
  assert.equal(await page.title(), "Help us pick a card");

  const { workers } = await site.service.call("GET", `/studies/${study.id}/workers`);
  assert.deepEqual(
    workers.map(({ code }) => code),
    [await completionCode(page)],
  );
  const answers = await storedAnswers(site.service, study);
  const byKeys = answers.find(({ value }) => Math.abs(value - 0.99) < 1e-6);
  const byMouse = answers.find((each) => each !== byKeys);
  assertNear(along(byKeys.points, byKeys.value), first, 1e-5);
  assertNear(along(byMouse.points, byMouse.value), second, 1e-5);
});

test("a pair has a box for each design, on a phone", async (t) => {
  const study = await host.study({ mode: "map", crowd: crowd(1) });
  const page = await enter(t, study, PHONE);
  await progressShown(page, 0);
  const [left, right] = await drawn(page, study);
  const [a, b] = await Promise.all([0, 1].map((i) => page.locator(".backdrop").nth(i).boundingBox()));
  assert.ok(a.y + a.height <= b.y && Math.abs(a.width / a.height - 4 / 3) < 0.02);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await assertAccessible(page);
  await button(page, "Slightly B").tap();
  await shown(page, "Thank you!");
  const [answer] = await storedAnswers(site.service, study);
  assertNear([...answer.left, ...answer.right, answer.value], [...left, ...right, 4], 1e-5);
});

test("an answer that can't be sent is kept, even over a reload", async (t) => {
  const study = await host.study({ crowd: crowd(2) });
  const page = await enter(t, study);
  await page.route("**/worker/answer", (route) => route.abort());
  await answerSlider(page);
  await shown(page, "Your answer is kept");
  await page.reload();
  await shown(page, "Your answer is kept");
  await page.unroute("**/worker/answer");
  await progressShown(page, 1);
  assert.equal((await site.current(study)).answers, 1);
});

test("a site that the study doesn't list is told so, and gets in once it is listed", async (t) => {
  const study = await host.study({ origins: ["https://example.org"] });
  const page = await site.visitor(t);
  await page.goto(host.taskPage(study));
  await shown(page, `${host.url} may not embed this study`);
  await assertAccessible(page);
  await site.service.call("PATCH", `/studies/${study.id}`, { origins: [host.url] });
  await page.evaluate(() => (window.sameDocument = true));
  await button(page, "Try again").click();
  await button(page, "Agree and start").waitFor();
  assert.ok(await page.evaluate(() => window.sameDocument));
});

test("a link that is no join link, or is for the owner alone, is explained", async (t) => {
  const page = await site.visitor(t);
  await page.goto(`${host.url}/task.html?link=${site.service.url}/studies/1`);
  await shown(page, "must be a study's join link");
  await page.goto(host.taskPage(await host.study({ crowd: { platform: "me" } })));
  await shown(page, "This study is for its owner alone.");
});

test("the script may come from the service, and after the page has set render", async (t) => {
  const study = await host.study();
  serving(t, {
    "late.html": `<!doctype html><link rel="icon" href="data:,">
      <crowdtune-task link="${site.link(study)}"></crowdtune-task>
      <script src="early.js"></script><script src="${site.service.url}/embed.js"></script>`,
    "early.js": `document.querySelector("crowdtune-task").render = (design, box) => (box.textContent = design.hue);`,
  });
  const page = await site.visitor(t);
  await page.goto(`${host.url}/late.html`);
  await button(page, "Agree and start").click();
  const box = page.locator("crowdtune-task > [slot]", { hasText: /^\d/ });
  assert.ok((await box.boundingBox()).width > 800, "without an aspect, the box fills the stage");
  await answerSlider(page);
  await progressShown(page, 1);
});

test("a drawing that fails takes the task away, so that it can't be answered", async (t) => {
  serving(t, { "card.js": `export async function drawCard() { throw new Error("out of ink"); }` });
  const page = await enter(t, await host.study());
  await shown(page, "This page could not draw a design: out of ink");
  assert.equal(await page.getByRole("slider").count(), 0);
  assert.match(page.problems.splice(0).join(), /out of ink/);
});

test("a slow drawing skips designs, and ends on the last; a returned node is put in the box", async (t) => {
  serving(t, {
    "card.js": `export async function drawCard(design) {
      if (window.busy) throw new Error("two at once");
      window.busy = true;
      await new Promise((resolve) => setTimeout(resolve, 50));
      window.busy = false;
      return Object.assign(document.createElement("pre"), { textContent: JSON.stringify(design) });
    }`,
  });
  const study = await host.study({ crowd: crowd(1), fixed: { gap: 3 } });
  const page = await site.visitor(t);
  await page.goto(host.taskPage(study));
  const reply = page.waitForResponse(
    async (each) => each.url().endsWith("/next") && (await each.json()).points,
  );
  await button(page, "Agree and start").click();
  const { points } = await (await reply).json();
  await progressShown(page, 0);
  for (const key of ["Home", "PageUp", "PageUp", "End"]) await page.getByRole("slider").press(key);
  await until(async () => {
    const design = JSON.parse(await page.locator("pre").textContent());
    const gaps = toVector(study.parameters, design).map((unit, i) => Math.abs(unit - points.at(-1)[i]));
    return design.gap === 3 && Math.max(...gaps) < 1e-9;
  });
});

test("a pair can't be answered until the page has drawn it", async (t) => {
  serving(t, {
    "card.js": `const gate = new Promise((open) => (window.openGate = open));
      export const drawCard = (design, box) => gate.then(() => (box.textContent = "Drawn"));`,
  });
  const study = await host.study({ mode: "map", crowd: crowd(1) });
  const page = await enter(t, study);
  await page.locator("slot[aria-busy]").nth(1).waitFor();
  await button(page, "Definitely A").click();
  await page.evaluate(() => window.openGate());
  await shown(page, "Drawn");
  await button(page, "Definitely B").click();
  await shown(page, "Thank you!");
  assert.equal((await storedAnswers(site.service, study))[0].value, 5);
});

test("the page's styles reach its designs but not the task, and its keys stay its own", async (t) => {
  const study = await host.study();
  const look = async () => {
    const page = await enter(t, study);
    await progressShown(page, 0);
    const style = (locator, ...names) =>
      locator.evaluate(
        (element, names) => names.map((name) => getComputedStyle(element).getPropertyValue(name)),
        names,
      );
    return {
      page,
      next: await style(button(page, "Next"), "font", "height", "letter-spacing", "text-transform", "color"),
      accent: await style(button(page, "Next"), "background-color"),
      design: await style(page.locator(".backdrop"), "font-family", "color", "--accent", "--text"),
    };
  };
  const plain = await look();
  serving(t, {
    "site.css": `html { font: 700 8px/3 cursive; color: rgb(0, 128, 0); letter-spacing: 3px; text-transform: uppercase;
      --accent: red; --on-accent: red; --crowdtune-accent: rgb(1, 2, 3) } button { height: 9px !important }
      .backdrop { height: 100% }`,
  });
  const { page, next, accent, design } = await look();
  assert.deepEqual(next, plain.next);
  assert.deepEqual(accent, ["rgb(1, 2, 3)"]);
  assert.deepEqual(design, ["cursive", "rgb(0, 128, 0)", "red", ""]);
  await page.getByRole("heading", { name: "Help us pick a card" }).click();
  await page.keyboard.press("ArrowRight");
  assert.ok(await button(page, "Next").isDisabled());
});

test("nothing is sent or stored until the element is scrolled to", async (t) => {
  serving(t, { "site.css": "crowdtune-task { margin-top: 300vh }" });
  const page = await site.visitor(t);
  await page.goto(host.taskPage(await host.study()), { waitUntil: "networkidle" });
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await page.locator("crowdtune-task").scrollIntoViewIfNeeded();
  await button(page, "Agree and start").waitFor();
  assert.equal(await page.evaluate(() => localStorage.length), 1);
});

test("a rendered study brings its own pictures", async (t) => {
  const { study, stop } = await renderExample(site.service, "poster", { origins: [host.url] });
  t.after(stop);
  const page = await enter(t, study);
  await page.getByRole("img", { name: "Your choice" }).locator("img").waitFor();
  await answerSlider(page);
  await progressShown(page, 1);
});
