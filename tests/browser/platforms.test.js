// Links that are posted elsewhere: on a platform, or in the owner's own site.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { PaidStudy, storeKey } from "../paid/paid-study.js";
import { until } from "../support/service.js";
import {
  answerSlider,
  button,
  completionCode,
  downloadBy,
  enter,
  fromStudyMenu,
  inspect,
  shown,
  useSite,
} from "./support.js";

describe("a posted link", () => {
  const site = useSite({ fakes: true });
  const textbox = (page, name) => page.getByRole("textbox", { name }).inputValue();

  test("on SONA credits its worker without a code, and its copy keeps the secret", async (t) => {
    const { sona, url } = site.fakes;
    const original = await site.study({ budget: { answers: 1 } });
    const page = await site.owner(t, `/studies/${original.id}`);
    await fromStudyMenu(page, "Copy…");
    await page.getByLabel("Paid crowd").check();
    await page.getByLabel("Platform", { exact: true }).selectOption("SONA");
    await page.getByLabel("Completion URL").fill(sona.completionUrl(url));
    await inspect(page, "copy");
    await button(page, "Make a copy").click();
    await button(page, "Start").click();
    await button(page, "Link to post").click();
    const link = await textbox(page, "Link to post");
    await inspect(page, "post");
    await button(page, "Close").click();

    const worker = await site.visitor(t);
    await worker.goto(link);
    await shown(worker, "The id in the link is a placeholder");
    await inspect(worker, "worker-refused");
    const visit = sona.arrive(link);
    await enter(worker, visit.url);
    await answerSlider(worker);
    await shown(worker, "Your credit is granted automatically");
    assert.equal(await worker.getByRole("textbox").count(), 0);
    await until(() => visit.state === "accepted");
    const { path } = await downloadBy(page, page.getByRole("link", { name: "Sittings CSV" }));
    assert.match(readFileSync(path, "utf8"), new RegExp(`^${visit.worker},`, "m"));

    await fromStudyMenu(page, "Copy…");
    await page.getByText("More options").click();
    await page.getByLabel("Most workers admitted").fill("5");
    const copied = new URL(page.url()).pathname;
    await button(page, "Make a copy").click();
    await page.waitForURL(({ pathname }) => pathname !== copied);
    const { crowd } = await site.service.call("GET", new URL(page.url()).pathname);
    assert.deepEqual([crowd.platform, crowd.max_sittings], ["sona", 5]);
  });

  test("on Clickworker shows owner and worker the same code", async (t) => {
    const study = await site.study({ crowd: { platform: "clickworker", tasks_per_worker: 1 } });
    const [page, worker] = await Promise.all([site.owner(t, `/studies/${study.id}?share`), site.visitor(t)]);
    await enter(worker, site.fakes.clickworker.arrive(await textbox(page, "Link to post")).url);
    await answerSlider(worker);
    assert.equal(await completionCode(worker), await completionCode(page));
  });

  test("on Prolific turns a stranger away, and gives no code to someone who returned their place", async (t) => {
    await storeKey(site.service, "prolific");
    const { subject } = await site.study();
    const study = await new PaidStudy(site.service, site.fakes, "prolific").create({
      study: { subject, parameters: undefined },
    });
    await study.buy();
    const { url, submission, id } = await study.arrive();
    const page = await site.visitor(t);
    await page.goto(url.href.replace(id, "0".repeat(24)));
    await shown(page, "The platform does not know this link as yours");
    await enter(page, url.href);
    study.market.release(submission, "returned");
    await study.ledgerWhen(({ places_taken }) => places_taken === 0);
    await answerSlider(page);
    await shown(page, "Your place is no longer active");
    assert.equal(await page.getByRole("textbox").count(), 0);
  });

  test("can be embedded in the sites that its owner lists", async (t) => {
    const study = await site.study();
    const page = await site.owner(t, `/studies/${study.id}?share`);
    await page.getByText("Embed in your site").click();
    const sites = page.getByLabel("Sites that may show");
    await sites.fill("not-a-site");
    await button(page, "Save sites").click();
    await page.getByRole("alert").waitFor();
    await sites.fill("https://example.org/some/page\nhttp://localhost:3000");
    await button(page, "Save sites").click();
    await shown(page, "Saved.");
    assert.deepEqual((await site.current(study)).origins, ["https://example.org", "http://localhost:3000"]);
    const snippet = await textbox(page, "HTML to embed");
    assert.ok(
      snippet.includes(`src="${site.service.url}/embed.js"`) &&
        snippet.includes(`link="${site.link(study)}"`),
    );
    await inspect(page, "embed");
  });
});
