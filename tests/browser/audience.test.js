// Audiences, from the editor through a worker's questions to each segment's result.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { favouring } from "../support/crowd.js";
import { importPairs } from "../support/pairs.js";
import { until } from "../support/service.js";
import { answerSlider, button, inspect, practise, shown, taskShown, useSite } from "./support.js";
import { BRIGHT, brightnessOf, DARK, finding, TWO } from "./tastes.js";

const ROLE = { name: "role", text: "What do you <b>do</b>?", choices: ["Designer", "R&D / other"] };
const SOURCE = { name: "source", choices: ["Newsletter", "Shop"] };

describe("an audience", () => {
  const site = useSite();

  test("is described in the editor, and reached by questions and tagged links", async (t) => {
    const study = await site.study();
    const page = await site.owner(t, `/studies/${study.id}/insights`);
    await button(page, "Describe your audience…").click();
    const dialog = page.getByRole("dialog");
    for (const [i, { name, text = "", choices }] of [ROLE, SOURCE].entries()) {
      if (i) await button(dialog, "Add a question").click();
      const fields = dialog.getByRole("group", { name: `Question ${i + 1}` });
      await fields.getByLabel("Short name").fill(name);
      await fields.getByLabel("Question to ask").fill(text);
      await fields.getByLabel("Choices").fill(choices[0]);
      await button(dialog, "Save").click();
      assert.match(
        await fields.getByLabel("Choices").evaluate((field) => field.validationMessage),
        /2 to 12/,
      );
      await fields.getByLabel("Choices").fill(`${choices.join("\n")}\n`);
    }
    await dialog.getByLabel("A mix that I set").check();
    await dialog.getByLabel("Weight of Designer").fill("3");
    await shown(dialog, "75%");
    await inspect(page, "audience-editor");
    await button(dialog, "Save").click();
    await page.getByText("Links that set role").click();
    const tagged = (choice) => page.getByRole("textbox", { name: `Link for ${choice}` }).inputValue();
    const [shop, other] = [await tagged("Shop"), await tagged("R&D / other")];
    await inspect(page, "audience-links");
    await page.getByRole("link", { name: "Overview" }).click();
    await button(page, "Share").click();
    await shown(dialog, "To sort people by role and source without asking them");
    await dialog.getByRole("link", { name: "its own link" }).click();
    assert.equal(await tagged("Shop"), shop);

    const visit = async (link, name, reply) => {
      const worker = await site.visitor(t);
      await worker.goto(link);
      await worker.getByLabel("Your name").fill(name);
      assert.equal(await worker.getByText("say about yourself").count(), reply ? 1 : 0);
      await button(worker, "Agree and start").click();
      if (reply) {
        await reply(worker, worker.getByRole("group", { name: ROLE.text }));
        await button(worker, "Continue").click();
      }
      await practise(worker);
      await taskShown(worker, 0);
      await answerSlider(worker);
      await taskShown(worker, 1);
      return worker;
    };
    await visit(shop, "Asked", async (worker, question) => {
      await question.getByLabel("Designer").check();
      await inspect(worker, "questions");
    });
    await visit(other, "Tagged");
    const shy = await visit(`${site.link(study)}?role=nonsense`, "Shy", (_, question) => question.waitFor());
    await shy.reload();
    await taskShown(shy, 1);

    await shown(finding(page, "Audience"), "1 person, 50% of the sample · counts for 75%");
    await page.getByRole("link", { name: "Workers" }).click();
    const segmentsOf = async (name) => {
      const row = page.getByRole("rowheader", { name });
      await row.waitFor();
      return row.locator(".badge").allInnerTexts();
    };
    assert.deepEqual(await segmentsOf("Asked"), ["role: Designer", "source: Shop"]);
    assert.deepEqual(await segmentsOf("Tagged"), ["role: R&D / other"]);
    assert.deepEqual(await segmentsOf("Shy"), []);
  });

  test("shows each segment's design, and moves the result to the segment that is weighted", async (t) => {
    const study = await site.study({
      parameters: TWO,
      audience: { questions: [SOURCE] },
    });
    const sources = ["Shop", "Newsletter", "Shop", "Shop", "Newsletter", "Shop"];
    for (const [i, source] of sources.entries())
      await site.service.call("POST", "/worker/join", {
        token: study.join_token,
        worker: `w${i}`,
        audience: { source },
      });
    await importPairs(
      site.service,
      study,
      sources.map((source) => favouring(source === "Shop" ? BRIGHT : DARK)),
    );
    const page = await site.owner(t, `/studies/${study.id}/insights`);
    const audience = finding(page, "Audience");
    await shown(audience, "4 people, 67% of the sample");
    assert.ok((await brightnessOf(audience, "Shop")) > (await brightnessOf(audience, "Newsletter")) + 0.3);

    await button(audience, "Change…").click();
    await page.getByLabel("A mix that I set").check();
    await page.getByLabel("Weight of Shop").fill("0");
    await button(page, "Save").click();
    await shown(audience, "counts for 100%");
    const gap = async () =>
      (await brightnessOf(audience, "Your mix")) - (await brightnessOf(audience, "Newsletter"));
    await until(async () => Math.abs(await gap()) < 0.1);
    await inspect(page, "audience");
    await page.getByRole("link", { name: "Overview" }).click();
    await shown(page, "The result is for your mix of segments.");

    await page.getByRole("link", { name: "Insights" }).click();
    await button(audience, "Change…").click();
    await button(page, "Remove").click();
    await button(page, "Save").click();
    await button(page, "Describe your audience…").waitFor();
  });
});
