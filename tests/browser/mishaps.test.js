// The worker's page when something is missing, breaks or changes under it.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import {
  answerSlider,
  button,
  completionCode,
  enter,
  practise,
  sentAnswers,
  shown,
  taskShown,
  useSite,
} from "./support.js";

/** Stands for a machine on the local network: not a secure context, unlike localhost. */
const LAN_HOST = "studio.test";
const ANSWER = "**/worker/answer";

describe("the worker's page", () => {
  const site = useSite({ args: [`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`] });
  const twoTasks = { crowd: { platform: "link", tasks_per_worker: 2 } };

  async function sitThroughReloads(page, study, link = site.link(study)) {
    const taskId = () => page.locator(".task").evaluate((element) => element.task.task);
    await enter(page, link);
    await answerSlider(page);
    await taskShown(page, 1);
    const second = await taskId();
    await page.reload();
    await taskShown(page, 1);
    assert.equal(await taskId(), second);
    await answerSlider(page);
    const code = await completionCode(page);
    await page.reload();
    assert.equal(await completionCode(page), code);
    const { answers, workers } = await site.current(study);
    assert.deepEqual({ answers, workers }, { answers: 2, workers: 1 });
    return code;
  }

  test("resumes after a reload, and shows the same code in a new tab", async (t) => {
    const [study, page] = await Promise.all([site.study(twoTasks), site.visitor(t)]);
    const code = await sitThroughReloads(page, study);
    const tab = await page.context().newPage();
    await tab.goto(site.link(study));
    assert.equal(await completionCode(tab), code);
  });

  test("resumes with storage blocked", async (t) => {
    const [study, page] = await Promise.all([site.study(twoTasks), site.visitor(t)]);
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
    });
    await sitThroughReloads(page, study);
  });

  test("works over plain HTTP on a local network", async (t) => {
    const [study, page] = await Promise.all([site.study(twoTasks), site.visitor(t)]);
    const link = Object.assign(new URL(site.link(study)), { hostname: LAN_HOST }).href;
    await sitThroughReloads(page, study, link);
    assert.deepEqual(await page.evaluate(() => [isSecureContext, "clipboard" in navigator]), [false, false]);
    // With timers stopped, the word stays until it is seen.
    await page.evaluate(() => void (window.setTimeout = () => 0));
    await button(page, "Copy").click();
    await button(page, "Copied").waitFor();
  });

  test("sends an answer again when the connection comes back", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    await enter(page, site.link(study));
    await page.context().setOffline(true);
    await answerSlider(page);
    await shown(page, "Your answer is kept");
    await assertAccessible(page);
    await page.context().setOffline(false);
    await taskShown(page, 1);
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.equal((await site.current(study)).answers, 1);
  });

  test("keeps an unsent answer across a reload", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    const answers = sentAnswers(page);
    await enter(page, site.link(study));
    // A tunnel that is down answers like this.
    await page.route(ANSWER, (route) => route.fulfill({ status: 404, body: "Not found" }));
    await answerSlider(page);
    await shown(page, "Your answer is kept");
    await page.goto("about:blank");
    await page.unroute(ANSWER);
    assert.equal((await site.current(study)).answers, 0);
    await page.goto(site.link(study));
    await taskShown(page, 1);
    assert.deepEqual(answers.at(-1), answers[0]);
    assert.equal((await site.current(study)).answers, 1);
  });

  test("counts an answer once when only its reply was lost", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    const answers = sentAnswers(page);
    await enter(page, site.link(study));
    await page.route(ANSWER, (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await answerSlider(page);
    await taskShown(page, 1);
    assert.equal(answers.length, 2);
    assert.equal((await site.current(study)).answers, 1);
  });

  test("says before any task that WebGL2 is missing", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    await page.addInitScript(() => {
      for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
        const { getContext } = prototype;
        prototype.getContext = function (type, options) {
          return type === "webgl2" ? null : getContext.call(this, type, options);
        };
      }
    });
    await page.goto(site.link(study));
    await shown(page, "They need WebGL2");
    await assertAccessible(page);
    assert.deepEqual((await site.service.call("GET", `/studies/${study.id}/workers`)).workers, []);
  });

  test("waits out a pause, and tells a latecomer that the study has finished", async (t) => {
    const [study, page, late] = await Promise.all([site.study(), site.visitor(t), site.visitor(t)]);
    const act = (action) => site.service.call("POST", `/studies/${study.id}/${action}`);
    await enter(page, site.link(study));
    await act("pause");
    await answerSlider(page);
    await shown(page, "This study is paused");
    await act("resume");
    await taskShown(page, 1);
    await act("finish");
    await answerSlider(page);
    assert.ok(await completionCode(page));
    assert.equal(await button(page, "Do some more").count(), 0);
    await late.goto(site.link(study));
    await shown(late, "This study has finished");
  });

  test("waits while others hold the last of the budget, and goes on when it grows", async (t) => {
    const [study, first, page] = await Promise.all([
      site.study({ budget: { answers: 1 } }),
      site.visitor(t),
      site.visitor(t),
    ]);
    await enter(first, site.link(study));
    await page.goto(site.link(study));
    await button(page, "Agree and start").click();
    await practise(page);
    await shown(page, "as soon as one is free");
    await site.service.call("POST", `/studies/${study.id}/extend`, { answers: 1 });
    await taskShown(page, 0);
    await answerSlider(page);
    await shown(page, "1 of 2 done");
  });

  test("delivers an answer given while the service was down, and its owner sees it arrive", async (t) => {
    const study = await site.study();
    const [page, owner] = await Promise.all([site.visitor(t), site.owner(t, `/studies/${study.id}`)]);
    await enter(page, site.link(study));
    await owner.locator("before-after canvas").waitFor();
    await site.service.halt();
    await answerSlider(page);
    await Promise.all([shown(page, "Your answer is kept"), shown(owner, "Connection lost")]);
    await site.service.start();
    await taskShown(page, 1);
    await shown(owner, "predicted, after 1 answer");
  });

  test("explains a deleted study, a bad link and a custom subject", async (t) => {
    const [study, page] = await Promise.all([site.study(), site.visitor(t)]);
    await enter(page, site.link(study));
    await site.service.call("DELETE", `/studies/${study.id}`);
    await answerSlider(page);
    await shown(page, "This study has been removed");
    await page.goto(site.link(study).slice(0, -3));
    await shown(page, "This link doesn't lead to a study");
    const custom = await site.study({
      subject: { kind: "custom" },
      parameters: [{ name: "x", min: 0, max: 1 }],
    });
    await page.goto(site.link(custom));
    await shown(page, "This study has its own app");
  });
});
