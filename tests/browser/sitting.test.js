// Whole sittings, with each way of pointing.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertAccessible, PHONE } from "../support/browser.js";
import {
  answerSlider,
  button,
  completionCode,
  enter,
  meanColour,
  photo,
  practise,
  sentAnswers,
  shown,
  taskShown,
  useSite,
} from "./support.js";

describe("a sitting", () => {
  const site = useSite();
  const currentTask = (page) => page.locator(".task").evaluate((element) => element.task);

  test("can be done by mouse alone, and leaves no cookie", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    const answers = sentAnswers(page);
    await page.goto(site.link(study));
    await shown(page, "3 quick tasks");
    await assertAccessible(page);
    await button(page, "Agree and start").click();
    await shown(page, "Practice: this one doesn't count");
    await assertAccessible(page);
    await answerSlider(page);
    await taskShown(page, 0);
    assert.deepEqual(answers, [], "practice sends nothing");
    await assertAccessible(page);
    for (const [answered, position] of [0.01, 0.5, 0.99].entries()) {
      await taskShown(page, answered);
      await answerSlider(page, position);
    }
    const code = await completionCode(page);
    await assertAccessible(page);

    answers.forEach(({ value }, i) => assert.ok(Math.abs(value - i / 2) < 0.04, `answer ${i} was ${value}`));
    const { workers } = await site.service.call("GET", `/studies/${study.id}/workers`);
    assert.deepEqual(
      workers.map((worker) => [worker.answers, worker.code]),
      [[3, code]],
    );
    assert.deepEqual(await page.context().cookies(), []);
  });

  test("can be done by keyboard alone, with a name", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    const answers = sentAnswers(page);
    await page.goto(site.link(study));
    await shown(page, "Your name");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Zoë");
    await page.keyboard.press("Enter");
    await practise(page);
    for (const [answered, keys] of [
      ["Home", "ArrowRight", "Enter"],
      ["End", "Enter"],
      ["Home", "Tab", "Tab", "Space"],
    ].entries()) {
      await taskShown(page, answered);
      for (const key of keys) await page.keyboard.press(key);
    }
    await completionCode(page);
    assert.deepEqual(
      answers.map(({ value }) => value),
      [0.01, 1, 0],
    );
    const { workers } = await site.service.call("GET", `/studies/${study.id}/workers`);
    assert.equal(workers[0].name, "Zoë");
  });

  test("can be done by touch alone on a phone, without scrolling", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t, PHONE)]);
    const answers = sentAnswers(page);
    await page.goto(site.link(study));
    await button(page, "Agree and start").tap();
    await page.getByRole("slider").tap();
    await button(page, "Next").tap();
    for (const answered of [0, 1, 2]) {
      await taskShown(page, answered);
      const { width, height } = await page.getByRole("slider").boundingBox();
      await page.getByRole("slider").tap({ position: { x: width / 2, y: height / 2 } });
      const size = await page.evaluate(() => [
        document.documentElement.scrollWidth,
        document.documentElement.scrollHeight,
      ]);
      assert.deepEqual(size, [PHONE.viewport.width, PHONE.viewport.height]);
      await button(page, "Next").tap();
    }
    await completionCode(page);
    assert.deepEqual(
      answers.map(({ value }) => value.toFixed(1)),
      ["0.5", "0.5", "0.5"],
    );
  });

  test("follows a finger that drags from anywhere on the track", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t, PHONE)]);
    await enter(page, site.link(study));
    const { x, y, width, height } = await page.getByRole("slider").boundingBox();
    const devtools = await page.context().newCDPSession(page);
    const finger = (type, ...positions) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: positions.map((at) => ({
          x: x + height / 2 + at * (width - height),
          y: y + height / 2,
        })),
      });
    await finger("touchStart", 0.1);
    for (const position of [0.3, 0.6, 0.8]) await finger("touchMove", position);
    await finger("touchEnd");
    const [request] = await Promise.all([page.waitForRequest("**/answer"), button(page, "Next").tap()]);
    assert.ok(Math.abs(request.postDataJSON().value - 0.8) < 0.01, request.postData());
  });

  test("refuses an untouched slider, but takes a press without movement", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    const answers = sentAnswers(page);
    await enter(page, site.link(study));
    const { start, task } = await currentTask(page);
    await page.keyboard.press("Enter");
    assert.ok(await button(page, "Next").isDisabled());

    const { x, y, width, height } = await page.getByRole("slider").boundingBox();
    await page.mouse.click(x + height / 2 + start * (width - height), y + height / 2);
    await button(page, "Next").click();
    await taskShown(page, 1);
    assert.deepEqual(
      answers.map((answer) => answer.task),
      [task],
    );
    assert.ok(Math.abs(answers[0].value - start) < 0.005, `${answers[0].value} is not ${start}`);
    assert.ok(await button(page, "Next").isDisabled(), "the next slider starts untouched");
  });

  test("redraws a dragged slider with no request, peeks at the original, and sends the trace", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    const answers = sentAnswers(page);
    await enter(page, site.link(study));
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const colour = () => meanColour(page.locator(".task canvas"));

    const { x, y, width, height } = await page.getByRole("slider").boundingBox();
    await page.mouse.move(x + 2, y + height / 2);
    await page.mouse.down();
    const atLeft = await colour();
    await page.mouse.move(x + width - 2, y + height / 2, { steps: 6 });
    await page.mouse.up();
    const atRight = await colour();
    assert.notDeepEqual(atLeft, atRight);

    await button(page, "Hold for original").hover();
    await page.mouse.down();
    (await colour()).forEach((value, i) =>
      assert.ok(Math.abs(value - [123, 129.5, 120][i]) < 3, `channel ${i} is ${value}`),
    );
    await page.mouse.up();
    assert.deepEqual(await colour(), atRight);
    assert.deepEqual(requests, []);

    await button(page, "Next").click();
    await taskShown(page, 1);
    const [{ trace, elapsed_ms }] = answers;
    assert.ok(trace.length >= 6);
    assert.equal(trace.at(-1)[1], 1);
    assert.ok(Number.isInteger(elapsed_ms) && elapsed_ms >= trace.at(-1)[0]);
  });

  test("asks pairs in the designer's words, beside a reference, by key or by button", async (t) => {
    const reference = (await site.service.call("POST", "/assets", photo())).id;
    const goal = { noun: "sunset", adjective: "dramatic", example: "the sky should glow", reference };
    const [study, page] = await Promise.all([site.study({ mode: "map", goal }), site.visitor(t)]);
    const answers = sentAnswers(page);
    await enter(page, site.link(study));
    assert.equal(await page.getByRole("heading").textContent(), "Which sunset looks more dramatic?");
    await shown(page, "For example, the sky should glow.");
    await page.waitForFunction(() => document.querySelector("img[alt=Reference]").naturalWidth === 240);
    const [a, b] = await Promise.all(
      ["A", "B"].map((name) => meanColour(page.getByRole("img", { name, exact: true }))),
    );
    assert.notDeepEqual(a, b);
    await assertAccessible(page);

    // A held key repeats, and must answer only once.
    await page.keyboard.down("1");
    await taskShown(page, 1);
    await page.keyboard.down("1");
    await page.keyboard.up("1");
    await page.keyboard.press("4");
    await taskShown(page, 2);
    await button(page, "Definitely B").click();
    await completionCode(page);
    assert.deepEqual(
      answers.map(({ value }) => value),
      [1, 4, 5],
    );
  });

  test("offers more tasks at the end", async (t) => {
    const crowd = { platform: "link", tasks_per_worker: 1 };
    const [study, page] = await Promise.all([site.study({ crowd }), site.visitor(t)]);
    await enter(page, site.link(study));
    await answerSlider(page);
    await button(page, "Do some more").click();
    await shown(page, "1 of 2 done");
    await answerSlider(page);
    await shown(page, "Your 2 answers are saved.");
    assert.equal((await site.current(study)).answers, 2);
  });
});
