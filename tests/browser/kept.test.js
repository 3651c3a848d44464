// What a designer has chosen, and why something failed, outlast whatever else happens on the page.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { until } from "../support/service.js";
import { designer, PASSWORD } from "../support/team.js";
import { answerByApi, button, fromStudyMenu, photoFile, shown, useSite } from "./support.js";

const refuse = (route, detail, status = 409) => route.fulfill({ status, json: { detail } });

/** Resolves with the first request to `url` by `method`, which waits until the test deals with it. */
async function hold(page, method, url) {
  let caught;
  await page.route(url, (route) =>
    caught || route.request().method() !== method ? route.fallback() : void (caught = route),
  );
  return () => until(() => caught, `${method} ${url}`);
}

describe("the designer's pages", () => {
  const site = useSite();

  test("keep the earlier studies that were ticked while a range is retyped, or their list can't be fetched", async (t) => {
    const earlier = await site.study({ name: "Last week" });
    await answerByApi(site.service, earlier, 2);
    await site.service.fitted(earlier.id, 2);
    const page = await site.owner(t);
    await page.getByLabel("Choose a file").setInputFiles(photoFile("a.png"));
    await page.getByText("Start from earlier studies").click();
    await page.getByLabel("Last week").check();
    await page.getByLabel("Brightness: start").fill("");
    await shown(page, "needs a number in each box");
    await page.route("**/relatives", (route) => refuse(route, "Busy.", 503));
    const retried = page.waitForResponse("**/relatives").then(() => page.waitForResponse("**/relatives"));
    await page.getByLabel("Brightness: start").fill("0.1");
    await retried;
    await button(page, "Crowdsource").click();
    await page.waitForURL(/studies/);
    assert.deepEqual((await site.service.call("GET", new URL(page.url()).pathname)).start_from, [earlier.id]);
  });

  test("keep the New study form over the end of a sign-in, for the same designer only", async (t) => {
    await Promise.all(["author", "other"].map((name) => designer(site.service, name)));
    const page = await site.visitor(t);
    const signIn = async (name) => {
      await page.locator("sign-in-page").getByLabel("Name").fill(name);
      await page.getByLabel("Password").fill(PASSWORD);
      await button(page, "Sign in").click();
    };
    const fill = async () => {
      await page.getByRole("link", { name: "crowdtune", exact: true }).click();
      await page.getByLabel("Choose a file").setInputFiles(photoFile("Harbour.png"));
      await page.getByLabel("Goal").fill("Half a thought");
      await page.getByLabel("Brightness: start").fill("0.25");
    };
    const expire = async () => {
      // It ends with this very request, since an earlier one could take the button away.
      const end = (route) =>
        page
          .context()
          .clearCookies()
          .then(() => refuse(route, "Sign in first.", 401));
      await page.route("**/api/v1/studies", end, { times: 1 });
      await button(page, "Crowdsource").click();
      await shown(page, "Your new study is kept");
      assert.ok(await page.getByLabel("Goal").isHidden());
    };
    const assertBlank = async () => {
      await page.getByRole("heading", { name: "Or start from a sample" }).waitFor();
      assert.equal(await page.getByLabel("Goal").inputValue(), "");
      assert.equal(await page.locator("new-page").evaluate(({ files }) => files), null);
    };
    await page.goto(site.service.url);
    await signIn("other");
    await fill();
    await expire();
    await signIn("author");
    await assertBlank();

    await fill();
    await button(page, "Sign out").click();
    await signIn("author");
    await assertBlank();

    await fill();
    await expire();
    await signIn("author");
    await page.getByLabel("Goal").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.equal(await page.title(), "New study · crowdtune");
    await button(page, "Crowdsource").click();
    await page.waitForURL(/studies/);
    const { name, goal, parameters } = await site.service.call("GET", new URL(page.url()).pathname);
    assert.deepEqual([name, goal.text, parameters[0].start], ["Harbour", "Half a thought", 0.25]);
  });

  test("let the arrow keys move a start within a narrow range", async (t) => {
    const source = `uniform float ior; // min=1.3 max=1.36 default=1.33
      void main() { gl_FragColor = vec4(ior - 1.0); }`;
    const page = await site.owner(t);
    await page
      .getByLabel("Choose a file")
      .setInputFiles({ name: "glass.glsl", mimeType: "text/plain", buffer: Buffer.from(source) });
    for (let step = 0; step < 10; step++) await page.getByRole("slider", { name: "Ior" }).press("ArrowRight");
    assert.equal(await page.getByLabel("Ior: start").inputValue(), "1.333");
  });

  test("show that a dialog is at work, and tell of its failure though it was closed meanwhile", async (t) => {
    const page = await site.studyPage(t, await site.study());
    const deletion = await hold(page, "DELETE", "**/api/v1/studies/*");
    await fromStudyMenu(page, "Delete…");
    await button(page, "Delete").click();
    await page.locator("dialog button .spinner").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await refuse(await deletion(), "It is still paying its workers.");
    await shown(page, "It is still paying its workers.");
  });

  test("stay where the designer has gone when a slow import ends", async (t) => {
    const study = await site.study({ name: "Moved here" });
    const buffer = await site.service.call("GET", `/studies/${study.id}/archive`);
    const page = await site.owner(t);
    const upload = await hold(page, "POST", "**/archives");
    await page
      .locator("input[accept='.crowdtune']")
      .setInputFiles({ name: "a.crowdtune", mimeType: "", buffer });
    await button(page, "Close").click();
    await page.getByRole("link", { name: "New study" }).click();
    await page.getByLabel("Goal").fill("Half a thought");
    await (await upload()).continue();
    await page.getByRole("dialog").getByRole("link", { name: "Moved here" }).waitFor();
    assert.equal(await page.getByLabel("Goal").inputValue(), "Half a thought");
  });

  test("say what an import leaves out before going on to it", async (t) => {
    const earlier = await site.study();
    await answerByApi(site.service, earlier, 2);
    await site.service.fitted(earlier.id, 2);
    const heir = await site.study({ name: "Heir", start_from: [earlier.id] });
    const buffer = await site.service.call("GET", `/studies/${heir.id}/archive`);
    const page = await site.owner(t);
    await page
      .locator("input[accept='.crowdtune']")
      .setInputFiles({ name: "a.crowdtune", mimeType: "", buffer });
    await shown(page.getByRole("dialog"), "started from 1 earlier study");
    await page.getByRole("dialog").getByRole("link", { name: "Heir" }).click();
    await page.getByRole("heading", { name: "Heir", level: 1 }).waitFor();
  });

  test("keep the reason why a worker wasn't excluded while answers arrive", async (t) => {
    const study = await site.study();
    await answerByApi(site.service, study, 1);
    const page = await site.studyPage(t, study, "/workers");
    await page.route("**/exclude", (route) => refuse(route, "Not just now."));
    await button(page, "Exclude").click();
    await shown(page, "Not just now.");
    await answerByApi(site.service, study, 1, { worker: "another" });
    await page.getByRole("rowheader", { name: "worker-2" }).waitFor();
    assert.equal(await page.getByRole("alert").innerText(), "Not just now.");
  });

  test("leave a colleague with the access that was picked last, however slow the request before it", async (t) => {
    await designer(site.service, "colleague");
    const study = await site.study();
    const page = await site.studyPage(t, study);
    const grant = await hold(page, "PUT", "**/sharing/members/*");
    let replies = 0;
    page.on("response", (reply) => reply.url().includes("/sharing/members/") && replies++);
    await fromStudyMenu(page, "Who can see it…");
    await page.getByLabel("Access for colleague").selectOption("Can manage");
    await page.getByLabel("Access for colleague").selectOption("No access");
    // A whole request later, one that was sent at once has been answered too.
    await page.evaluate(() => fetch("/api/v1/me").then(({ ok }) => ok));
    await (await grant()).continue();
    await until(() => replies === 2);
    assert.deepEqual((await site.service.call("GET", `/studies/${study.id}/sharing`)).members, []);
  });
});
