// Quality control: the colour check that workers take, and the Workers tab where the owner judges them.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { movementOf, positionAt } from "../../static/designer/workers/movement.js";
import { makePlate, passes, SERIES } from "../../static/worker/plates.js";
import { join, seeded } from "../support/crowd.js";
import {
  answerByApi,
  button,
  completionCode,
  inspect,
  meanColour,
  practise,
  shown,
  taskShown,
  useSite,
} from "./support.js";

/** Responses of the long-, middle- and short-wave cones to a CSS colour (Viénot, Brettel and Mollon, 1999). */
function cones(colour) {
  const [r, g, b] = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  return {
    L: 17.8824 * r + 43.5161 * g + 4.11935 * b,
    M: 3.45565 * r + 27.1554 * g + 3.86714 * b,
    S: 0.0299566 * r + 0.184309 * g + 1.46709 * b,
  };
}

/** Finds the gap as an eye would: on the ring, the side whose hue is nearest the ground's. */
function readPlate(dots, hue) {
  const hueNear = (x, y) => {
    const distance = (dot) => Math.hypot(dot.x - x, dot.y - y);
    return hue(cones(dots.reduce((a, b) => (distance(a) < distance(b) ? a : b)).colour));
  };
  const sides = { top: [0, -0.54], right: [0.54, 0], bottom: [0, 0.54], left: [-0.54, 0] };
  const contrast = (side) => Math.abs(hueNear(...sides[side]) - hueNear(0, 0));
  return Object.keys(sides).reduce((a, b) => (contrast(a) < contrast(b) ? a : b));
}
const redGreen = ({ L, M }) => L / M;

test("a plate is plain to three cones, and of one hue without the cone that it tests", () => {
  const spread = (dots, hue) => {
    const hues = dots.map(({ colour }) => hue(cones(colour)));
    return Math.max(...hues) / Math.min(...hues) - 1;
  };
  const blind = { protan: ({ M, S }) => M / S, deutan: ({ L, S }) => L / S };
  for (let seed = 1; seed <= 12; seed++) {
    const axis = SERIES[1 + (seed % 2)];
    const { gap, dots } = makePlate(axis, seeded(seed));
    assert.equal(readPlate(dots, redGreen), gap);
    assert.ok(spread(dots, redGreen) > 0.15);
    assert.ok(spread(dots, blind[axis]) < 0.04, "only rounding to 8 bits is left");
  }
});

test("the colour check forgives the example and one slip", () => {
  const missing = (...plates) => passes(SERIES.map((_, i) => !plates.includes(i)));
  assert.deepEqual([missing(), missing(0, 3), missing(2, 3)], [true, true, false]);
});

test("a replay runs forward and ends on the answer, whatever the trace holds", () => {
  const random = seeded(1);
  for (let i = 0; i < 100; i++) {
    const trace = i % 10 ? Array.from({ length: i }, () => [2000 * random() - 500, 3 * random() - 1]) : null;
    const value = random();
    const movement = movementOf({
      start: i % 3 ? random() : null,
      value,
      elapsed_ms: i % 4 ? 900 : null,
      trace,
    });
    movement.forEach(([ms, at], k) => assert.ok(at >= 0 && at <= 1 && ms >= (movement[k - 1]?.[0] ?? 0)));
    assert.equal(positionAt(movement, movement.at(-1)[0]), value);
  }
});

describe("quality control", () => {
  const site = useSite();

  async function atColourCheck(t) {
    const [study, page] = await Promise.all([
      site.study({ crowd: { platform: "link", colour_check: true } }),
      site.visitor(t),
    ]);
    await page.goto(site.link(study));
    await shown(page, "check of colour vision comes first");
    await button(page, "Agree and start").click();
    return page;
  }

  async function answerPlates(page, choose) {
    for (let plate = 1; plate <= SERIES.length; plate++) {
      await shown(page, `${plate} of ${SERIES.length}`);
      await page.getByRole("button", { name: await choose() }).press("Enter");
    }
  }

  test("lets a worker who reads the plates go on, and asks only once", async (t) => {
    const page = await atColourCheck(t);
    await shown(page, "Where is the gap");
    await answerPlates(page, async () => {
      const dots = await page.locator(".plate circle").evaluateAll((circles) =>
        circles.map((dot) => ({
          x: dot.cx.baseVal.value,
          y: dot.cy.baseVal.value,
          colour: dot.getAttribute("fill"),
        })),
      );
      return readPlate(dots, redGreen);
    });
    await shown(page, /^Practice/);
    await inspect(page, "practice");
    await page.reload();
    await practise(page);
    await taskShown(page, 0);
  });

  test("thanks a worker who sees no rings, or declines, and gives them a code", async (t) => {
    const page = await atColourCheck(t);
    await answerPlates(page, () => "I see no ring");
    await shown(page, "That's all we need from you");
    assert.ok(await completionCode(page));

    const other = await atColourCheck(t);
    await button(other, "Left").click();
    await inspect(other, "colour-check");
    await button(other, "Finish without the check").click();
    assert.ok(await completionCode(other));
  });

  test("gives reasons for doubt, replays sliders, and excludes and restores", async (t) => {
    const study = await site.study({ crowd: { platform: "link", tasks_per_worker: 20 } });
    await answerByApi(site.service, study, 4, { worker: "a", name: "Careful" });
    await site.service.call("POST", "/worker/join", {
      token: study.join_token,
      worker: "b",
      name: "Hurried",
    });
    const hurried = await join(site.service, study, "b");
    for (let i = 0; i < 12; i++) {
      const task = await hurried.task();
      if (task.type === "done") break;
      await hurried.answer(task, 1, {
        elapsed_ms: 200,
        trace: [
          [20, 0],
          [120, 0.7],
          [180, 1],
        ],
      });
    }
    const page = await site.owner(t, `/studies/${study.id}/workers`, { reducedMotion: "reduce" });
    const row = page.getByRole("row", { name: /Hurried/ });
    await shown(row, "Answers faster than anyone can look");
    await inspect(page, "workers");

    await button(row, "Replay").click();
    await shown(page, /Answer 1 of \d+ · 0.2 s/);
    const colour = () => meanColour(page.locator("answer-replay canvas[width]"));
    const atEnd = await colour();
    await page.getByLabel("Time").fill("25");
    await page.getByRole("img", { name: /now at 0%/ }).waitFor();
    assert.notDeepEqual(await colour(), atEnd);
    await inspect(page, "replay");
    await button(page, "Play").click();
    await page.getByRole("img", { name: /now at 100%/ }).waitFor();
    await button(page, "Next answer").click();
    await shown(page, "Answer 2 of");
    await button(page, "Close").click();

    const excluded = async () =>
      (await site.service.call("GET", `/studies/${study.id}/workers`)).workers.map((each) => each.excluded);
    await button(row, "Exclude").click();
    await shown(row, "left out of the result");
    assert.deepEqual(await excluded(), [false, true]);
    await button(row, "Restore").click();
    await button(row, "Exclude").waitFor();
    assert.deepEqual(await excluded(), [false, false]);
  });
});
