// The designer's way in: signing in, the home page and the form, through to a downloaded result.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import {
  answerSlider,
  button,
  completionCode,
  downloadBy,
  enter,
  meanColour,
  photo,
  photoFile,
  shown,
  taskShown,
  useSite,
} from "./support.js";
import { answerBrightest } from "./tastes.js";

describe("a designer", () => {
  const site = useSite();
  const newest = async () => (await site.service.call("GET", "/studies?limit=1")).studies[0];

  test("signs in with a link that works once, and signs out", async (t) => {
    const page = await site.visitor(t);
    await page.goto(site.service.url);
    await page.getByRole("heading", { name: "Sign in" }).waitFor();
    await assertAccessible(page);
    const link = await site.service.signInLink();
    await page.goto(link);
    await shown(page, "Let a crowd tune your design");
    assert.equal(page.url(), `${site.service.url}/`);
    await assertAccessible(page);

    await button(page, "Sign out").click();
    await page.getByRole("heading", { name: "Sign in" }).waitFor();
    await page.goto(link);
    await page.getByRole("alert").waitFor();
    await page.getByRole("heading", { name: "Sign in" }).waitFor();
  });

  test("uploads a photo, shares it, watches answers arrive, and downloads what the page shows", async (t) => {
    const page = await site.owner(t);
    await page.getByLabel("Choose a file").setInputFiles(photoFile("Harbour.png"));
    await page.getByLabel("Goal").fill("Calm and cool");
    await page.getByLabel("Answers to collect").fill("4");
    await page.locator("subject-setup canvas").waitFor();
    await assertAccessible(page);
    await button(page, "Crowdsource").click();

    const link = await page.getByRole("textbox", { name: "Link for workers" }).inputValue();
    await page.getByRole("img", { name: "QR code of the link" }).waitFor();
    await shown(page, "This link opens only on the computer that runs crowdtune.");
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await shown(page, "Waiting for the first answer.");

    const worker = await site.visitor(t);
    await enter(worker, link);
    await shown(worker, "Goal: Calm and cool.");
    for (const answered of [0, 1, 2, 3]) {
      await taskShown(worker, answered);
      await answerBrightest(worker);
    }
    await completionCode(worker);

    await shown(page, "Finished");
    await shown(page, "predicted, after 4 answers");
    // The plot fetches its own figures, and so can be ahead of the picture.
    await page.waitForFunction(() => document.querySelector("overview-tab").study.fitted === 4);
    await page.getByRole("img", { name: /^Plot of the share/ }).waitFor();
    await assertAccessible(page);
    const onPage = await meanColour(page.getByRole("img", { name: "Best", exact: true }));
    assert.notDeepEqual(onPage, await meanColour(page.getByRole("img", { name: "Start", exact: true })));

    await page.getByText("Download", { exact: true }).click();
    const { name, path } = await downloadBy(page, page.getByRole("button", { name: /PNG/ }));
    assert.match(name, /\.png$/);
    const pixels = execFileSync("vips", ["rawsave_fd", path, "1"]);
    assert.equal(pixels.length, 240 * 160 * 3);
    onPage.forEach((expected, channel) => {
      const mean = pixels.reduce((sum, value, i) => sum + (i % 3 === channel ? value : 0), 0) / (240 * 160);
      assert.ok(
        Math.abs(mean - expected) < 3,
        `channel ${channel}: ${mean} in the file, ${expected} on the page`,
      );
    });
  });

  test("starts a sample with one click, answers it alone, and finishes early", async (t) => {
    const page = await site.owner(t);
    await page.getByRole("button", { name: /Café photo/ }).click();
    await taskShown(page, 0);
    await assertAccessible(page);
    await answerSlider(page);
    await taskShown(page, 1);
    await page.getByRole("link", { name: "Back to the study" }).click();
    await page.getByRole("link", { name: "Answer tasks" }).click();
    await taskShown(page, 1);
    await button(page, "Finish now").click();
    await shown(page, "Finished");
    const { state, answers, crowd } = await newest();
    assert.deepEqual([state, answers, crowd.platform], ["finished", 1, "me"]);
  });

  test("drops a photo, words a map's question, and previews the workers' task", async (t) => {
    const page = await site.owner(t);
    await shown(page, "Try a sample");
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "Dusk.png"));
        return transfer;
      },
      [...photo()],
    );
    await page.dispatchEvent("h1", "drop", { dataTransfer });
    await page.getByLabel("Map what looks good").check();
    await page.getByLabel("Noun").fill("sky");
    await page.getByLabel("Adjective").fill("peaceful");
    await page.getByLabel("Example").fill("colours should be soft");
    await page.getByLabel("Reference image").setInputFiles(photoFile("like-this.png"));
    await button(page, "Remove the reference image").waitFor();
    await button(page, "Preview").click();
    const preview = page.getByRole("dialog");
    await preview.getByRole("heading", { name: "Which sky looks more peaceful?" }).waitFor();
    await preview.getByRole("img", { name: "Reference" }).waitFor();
    await button(preview, "About equal").click();
    await assertAccessible(page);
    await button(preview, "Close").click();

    await page.getByText("More options").click();
    await page.getByLabel("Method").selectOption("classic");
    await page.getByLabel("Tasks per worker").fill("25");
    await button(page, "Crowdsource").click();
    await shown(page, "Invite people");
    const { name, mode, method, goal, crowd, budget, answers } = await newest();
    const { reference, ...words } = goal;
    assert.ok(reference);
    assert.deepEqual(words, { noun: "sky", adjective: "peaceful", example: "colours should be soft" });
    assert.deepEqual(
      [name, mode, method, crowd.tasks_per_worker, budget.answers, answers],
      ["Dusk", "map", "classic", 25, 500, 0],
    );
  });

  test("is told what is wrong with a broken image, and can't start from it", async (t) => {
    const page = await site.owner(t);
    await page
      .getByLabel("Choose a file")
      .setInputFiles({ ...photoFile("torn.png"), buffer: photo().subarray(0, 30) });
    assert.match(await page.getByRole("alert").textContent(), /torn\.png/);
    assert.ok(await button(page, "Crowdsource").isDisabled());
  });

  test("pages through studies, with thumbnails drawn as they come into view", async (t) => {
    const { subject } = await site.study({ name: "Oldest" });
    for (let i = 0; i < 12; i++) await site.service.call("POST", "/studies", { name: `Study ${i}`, subject });
    const page = await site.owner(t, "/", { viewport: { width: 420, height: 500 } });
    const card = (name) =>
      page.getByRole("link").filter({ has: page.getByRole("heading", { name, exact: true }) });
    const [red] = await meanColour(card("Study 11").locator("canvas"));
    assert.ok(Math.abs(red - 123) < 3, `the thumbnail's red is ${red}`);
    assert.equal(await card("Study 0").locator("canvas").count(), 0);
    assert.equal(await card("Oldest").count(), 0);
    await assertAccessible(page);
    await button(page, "Show older studies").click();
    await card("Oldest").click();
    await page.getByRole("heading", { level: 1, name: "Oldest" }).waitFor();
    await page.goBack();
    await card("Study 11").waitFor();
  });
});
