// Trying a paid study by hand, through the fakes' own page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Participant } from "../../fakes/participant.js";
import { assertAccessible, launchBrowser, openPage } from "../support/browser.js";
import { running } from "../support/crowd.js";
import { PLATFORMS, until, usePlatforms } from "./support.js";

const { service, fakes, launch } = await usePlatforms();
const browser = await launchBrowser();
after(() => browser.close());

async function openSection(label) {
  const page = await openPage(browser);
  await page.goto(fakes.url);
  const section = page.locator("section", { has: page.getByRole("heading", { name: `Fake ${label}` }) });
  return { page, card: section.locator("article").first() };
}

for (const platform of PLATFORMS)
  test(`${platform}: a person takes one place, and simulated participants fill the rest`, async () => {
    const study = await launch(platform, { answers: 8 });
    const { page, card } = await openSection(fakes[platform].label);
    const opened = page.context().waitForEvent("page");
    await card.getByRole("button", { name: "Take a place yourself" }).click();
    const tab = await opened;
    await tab.waitForURL(/\/join\//);
    const { code, redirect } = await new Participant(tab.url()).work();
    await page.reload();
    await assertAccessible(page);
    if (redirect) await tab.goto(redirect);
    else {
      await card.getByLabel("Completion code").fill(code);
      await card.getByRole("button", { name: "Submit" }).click();
    }
    await (redirect ? tab : page).getByText(`with the code ${code}`).waitFor();

    await page.goto(fakes.url);
    await card.getByRole("button", { name: "Send in simulated participants" }).click();
    assert.equal((await study.settled()).approved, 4 * study.remote.reward);
    assert.equal((await study.get()).simulated, true);
    const later = await openSection(fakes[platform].label);
    assert.equal(await later.card.getByRole("cell", { name: "approved" }).count(), 4);
  });

test("a link that is pasted into the page is worked by a simulated participant", async () => {
  const crowd = { platform: "microworkers", secret: fakes.microworkers.secret, tasks_per_worker: 2 };
  const study = await running(service, { crowd });
  const { card } = await openSection("Microworkers");
  await card.getByRole("textbox").fill(`${service.url}/join/${study.join_token}${study.crowd.entry_query}`);
  await card.getByRole("button", { name: "Send in a simulated participant" }).click();
  await until(() => fakes.microworkers.visits[0]?.code);
  assert.equal(fakes.microworkers.visits[0].state, "accepted");
});
