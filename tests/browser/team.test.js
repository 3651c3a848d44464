// A team, through the pages: invitations, passwords, keys, sharing and spending.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";
import { PaidStudy, storeKey } from "../paid/paid-study.js";
import { until } from "../support/service.js";
import { designer, PASSWORD, withKey } from "../support/team.js";
import {
  answerByApi,
  button,
  fromMenu,
  fromStudyMenu,
  inspect,
  shown,
  startStudy,
  useSite,
} from "./support.js";

describe("a team", () => {
  const site = useSite({ fakes: true });
  const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
  const secret = (page, name) => page.getByRole("textbox", { name, exact: true }).inputValue();

  async function signIn(page, name, password = PASSWORD) {
    await page.getByLabel("Name").fill(name);
    await page.getByLabel("Password").fill(password);
    await button(page, "Sign in").click();
  }

  test("the owner tries a paid study from the home page, without a visit to Settings or the terminal", async (t) => {
    const page = await site.owner(t);
    await shown(page, "To try a paid study");
    await page.locator("sample-gallery button").first().click();
    await button(page, "Save and see the price").waitFor();
    await inspect(page, "try-key");
    await button(page, "Save and see the price").click();
    await page.getByRole("button", { name: /^Confirm/ }).click();
    assert.equal(await page.getByRole("link", { name: /fakes' page/ }).getAttribute("href"), site.fakes.url);
    await inspect(page, "try-running");
  });

  test("a designer is invited, makes a key, is let spend, and is removed", async (t) => {
    await storeKey(site.service, "prolific");
    const owner = await site.owner(t, "/settings");
    await owner.getByRole("link", { name: "Team" }).click();
    await button(owner, "Invite a designer…").click();
    await owner.getByLabel("Name").fill("<b>Lighting</b>");
    await button(owner, "Make the link").click();
    const link = await secret(owner, "Invitation link");
    await inspect(owner, "team-invitation");
    await button(owner, "Close").click();

    const page = await site.visitor(t);
    await page.goto(link);
    await shown(page, "<b>Lighting</b>");
    await inspect(page, "team-accept");
    await page.getByLabel("Choose a password").fill(PASSWORD);
    await button(page, "Save and sign in").click();
    await page.getByRole("link", { name: "Settings" }).click();
    await shown(page, "You have no right to spend");
    await button(page, "New key…").click();
    await page.getByLabel("Name").fill("Blender");
    await button(page, "Make the key").click();
    const keyed = withKey(site.service, await secret(page, "API key"));
    await button(page, "Close").click();
    const study = await new PaidStudy(keyed, site.fakes, "prolific").create();

    const row = owner.getByRole("listitem").filter({ hasText: "Lighting" });
    await fromMenu(row, "Spending…");
    await owner.getByLabel("Limit in GBP").fill("12.50");
    await button(owner, "Save").click();
    await shown(row, "£0.00 of £12.50 used");
    await inspect(owner, "team");

    await page.goto(site.service.url + study.path);
    await button(page, "See the price and start").click();
    await shown(page, "£12.50");
    await page.getByRole("button", { name: /^Confirm/ }).click();
    await heading(page, "Ledger: Prolific");
    await page.goto(`${site.service.url}/settings`);
    await shown(page, /£(?!0\.00)\S+ of your limit/);
    await inspect(page, "team-account");
    await button(page, "Revoke Blender").click();
    await button(page, "Revoke").click();
    await button(page, "Revoke Blender").waitFor({ state: "detached" });
    assert.equal((await keyed.request("GET", "/me")).status, 401);

    await fromMenu(row, "Remove…");
    await button(owner, "Remove").click();
    await row.waitFor({ state: "detached" });
    await page.getByRole("link", { name: "crowdtune" }).click();
    await heading(page, "Sign in");
  });

  test("a study is shared with a colleague and by a read-only link, until that is revoked", async (t) => {
    const [author] = await Promise.all(["author", "colleague"].map((name) => designer(site.service, name)));
    const study = await startStudy(author);
    await answerByApi(site.service, study, 3);
    const address = `${site.service.url}/studies/${study.id}`;
    const page = await site.visitor(t);
    await page.goto(address);
    await signIn(page, "author", "wrong");
    await shown(page, "The name or the password is wrong");
    await inspect(page, "team-sign-in");
    await signIn(page, "author");
    await fromStudyMenu(page, "Who can see it…");
    await page.getByLabel("Access for colleague").selectOption("Can view");
    await page.getByLabel("Who is the link for?").fill("Client");
    await button(page, "Make a link").click();
    const link = await secret(page, "Read-only link");
    await inspect(page, "team-sharing");

    const guest = await site.visitor(t);
    const refusals = [];
    guest.on(
      "response",
      (reply) => reply.status() >= 400 && !/\/(me|service)$/.test(reply.url()) && refusals.push(reply.url()),
    );
    await guest.goto(link);
    await heading(guest, study.name);
    assert.equal(guest.url(), address);
    await guest.locator("overview-tab canvas").first().waitFor();
    await inspect(guest, "team-guest");
    assert.equal(await guest.locator(".study-head").getByRole("button").count(), 0);
    for (const tab of await guest.getByRole("navigation", { name: "Study" }).getByRole("link").all()) {
      await tab.click();
      await guest.locator("study-page .loading").first().waitFor({ state: "detached" });
    }
    assert.deepEqual(refusals, []);
    await button(page, "Revoke Client").click();
    await heading(guest, "Sign in");

    await signIn(guest, "colleague");
    await heading(guest, study.name);
    await guest.getByRole("link", { name: "crowdtune" }).click();
    await shown(guest, "by author");
  });

  test("a study is exported, and imported again", async (t) => {
    const study = await site.study();
    await answerByApi(site.service, study, 2);
    const page = await site.owner(t, `/studies/${study.id}`);
    await fromStudyMenu(page, "Export…");
    await inspect(page, "export");
    const downloaded = page.waitForEvent("download");
    await button(page.getByRole("dialog"), "Download").click();
    const file = await downloaded;
    const buffer = await readFile(await file.path());
    const pick = (buffer) =>
      page
        .getByLabel("Import a study")
        .and(page.locator("input"))
        .setInputFiles({ name: file.suggestedFilename(), mimeType: "", buffer });

    await page.getByRole("link", { name: "crowdtune" }).click();
    await pick(buffer.subarray(0, 100));
    await shown(page, "Nothing was imported");
    await button(page, "Close").click();
    await pick(buffer);
    await page.waitForURL(/studies/);
    const imported = await site.current({ id: page.url().split("/").pop() });
    assert.deepEqual([imported.id === study.id, imported.name, imported.answers], [false, study.name, 2]);
  });

  test("a join link is closed and replaced", async (t) => {
    const study = await site.study();
    const page = await site.owner(t, `/studies/${study.id}?share`);
    await page.getByText("Close or replace the link").click();
    await button(page, "Stop new workers").click();
    await shown(page, "nobody new can join");
    await inspect(page, "team-closed");
    await button(page, "Replace the link").click();
    const replaced = await site.service.studyWhen(
      study.id,
      ({ join_token }) => join_token !== study.join_token,
    );
    await until(async () => (await secret(page, "Link for workers")) === site.link(replaced), "the new link");
  });
});
