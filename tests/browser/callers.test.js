// The pages say what is so, and offer what can be done, for whoever is looking.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { closePage, PHONE, signedInPage } from "../support/browser.js";
import { designer, share } from "../support/team.js";
import { answerByApi, button, downloadAs, inspect, meanColour, shown, useSite } from "./support.js";
import { finding, TWO } from "./tastes.js";

const SHADER = {
  subject: {
    kind: "shader",
    source: "uniform float glow; // min=0 max=1\nvoid main() { gl_FragColor = vec4(glow); }",
  },
  parameters: [{ name: "glow", min: 0, max: 1, start: 0.1 }],
};

describe("the pages", () => {
  const site = useSite();
  const readOnlyLink = (study) => site.service.call("POST", `/studies/${study.id}/sharing/links`);
  const revoke = (study, link) =>
    site.service.call("DELETE", `/studies/${study.id}/sharing/links/${link.id}`);

  async function answered(fields) {
    const study = await site.study({ parameters: TWO, ...fields });
    await answerByApi(site.service, study, 3);
    return site.service.fitted(study.id, 3);
  }

  test("give a viewer the files that the browser makes, and say when their link has ended", async (t) => {
    const study = await answered({ ...SHADER, crowd: { platform: "me" } });
    const link = await readOnlyLink(study);
    const guest = await site.visitor(t);
    await guest.goto(link.url);
    await shown(guest, "Answered by its designer");
    assert.match((await downloadAs(guest, "Shader with new defaults")).name, /\.glsl$/);
    assert.equal(await guest.getByText("Parameters (JSON)").count(), 0);
    await revoke(study, link);
    await shown(guest, "This read-only link no longer works");
  });

  test("tell someone who is signed in that a read-only link has ended", async (t) => {
    const study = await site.study();
    const link = await readOnlyLink(study);
    await revoke(study, link);
    const page = await site.owner(t, null);
    await page.goto(link.url);
    await shown(page, "Try a sample");
    await shown(page, "This read-only link has been revoked");
  });

  test("tell a colleague that they only view, or that they share the study's own taste", async (t) => {
    const colleague = await designer(site.service, "colleague");
    const study = await answered();
    await share(site.service, study, colleague, "view");
    const page = await signedInPage(site.browser, colleague, `/studies/${study.id}/insights`);
    t.after(() => closePage(page));
    await shown(page.locator(".study-head"), "Read-only");
    await share(site.service, study, colleague, "manage");
    await page.reload();
    await shown(finding(page, "My taste"), "shared by all who manage it");
  });

  test("take a new invitation in the tab where an old one failed, and fit a long name on a phone", async (t) => {
    const owner = await site.owner(t, "/team", PHONE);
    await button(owner, "Invite a designer…").click();
    await owner.getByLabel("Name").fill("lighting.and.materials.department@studio.example");
    await button(owner, "Make the link").click();
    const link = await owner.getByRole("textbox", { name: "Invitation link" }).inputValue();
    const { x, width } = await button(owner, "Close").boundingBox();
    const page = await site.visitor(t);
    await page.goto(`${site.service.url}/invitation#old`);
    await page.getByRole("alert").waitFor();
    await page.goto(link);
    await page.getByLabel("Choose a password").waitFor();
    assert.ok(x + width <= PHONE.viewport.width, "the dialog's Close button is off the screen");
  });

  test("replace a paused study's link, and tell a worker who holds the old one", async (t) => {
    const study = await site.study();
    const worker = await site.visitor(t);
    await worker.goto(site.link(study));
    await button(worker, "Agree and start").waitFor();
    const page = await site.studyPage(t, study);
    await button(page, "Pause").click();
    await button(page, "Resume").waitFor();
    await button(page, "Share").click();
    await page.getByText("Close or replace the link").click();
    await button(page, "Replace the link").click();
    await shown(page, "This is the new link");
    await button(worker, "Agree and start").click();
    await shown(worker, "Ask the person who sent it for a new one");
  });

  test("don't say that a result is for an audience of whom nobody has answered", async (t) => {
    const audience = {
      questions: [{ name: "role", choices: ["Designer", "Client"] }],
      by: "role",
      aim: "all",
    };
    const page = await site.studyPage(t, await answered({ audience }));
    await shown(page, "Nobody in a segment has answered");
    await page.getByRole("link", { name: "Insights" }).click();
    await shown(finding(page, "Audience"), "Nobody in a segment has answered");
    assert.equal(await finding(page, "Audience").locator("canvas").count(), 0);
    await inspect(page, "audience-empty");
  });

  test("show a vote by the design that it is on, and offer it no import", async (t) => {
    const study = await answered(SHADER);
    const vote = await site.service.call("POST", `/studies/${study.id}/vote`, { answers: 5 });
    const page = await site.owner(t);
    const thumbnail = page.locator(`a[href="/studies/${vote.id}"] canvas`);
    const [grey] = await meanColour(thumbnail);
    assert.ok(Math.abs(grey - 255 * study.best.glow) < 3, `${grey} for ${study.best.glow}`);
    await page.goto(`${site.service.url}/studies/${vote.id}/answers`);
    await shown(page, "Download CSV");
    assert.equal(await page.getByText("Import CSV").count(), 0);
  });

  test("still show a vote as a vote once its study is deleted", async (t) => {
    const study = await answered(SHADER);
    const vote = await site.service.call("POST", `/studies/${study.id}/vote`, { answers: 5 });
    await site.service.call("DELETE", `/studies/${study.id}`);
    const page = await site.studyPage(t, vote);
    await finding(page, "Tally").waitFor();
    const links = await page.locator("study-page").getByRole("link").allInnerTexts();
    assert.deepEqual(links, ["Overview", "Workers", "Answers"]);
  });
});
