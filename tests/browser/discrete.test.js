// A study with an integer, a switch, a category and a constraint, on the workers' and the owner's pages.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { favouring } from "../support/crowd.js";
import { importPairs } from "../support/pairs.js";
import { button, inspect, shown, taskShown, useSite } from "./support.js";
import { answerBrightest, finding } from "./tastes.js";

const INPUTS = [
  { NAME: "level", TYPE: "float" },
  { NAME: "stripes", TYPE: "float", MIN: 1, MAX: 6, DEFAULT: 2 },
  { NAME: "glow", TYPE: "bool" },
  { NAME: "ink", TYPE: "long", VALUES: [0, 1, 2], LABELS: ["Navy", "Plum", "Sand"] },
];
const MAIN = `void main() {
  float stripe = step(0.5, fract(isf_FragNormCoord.x * stripes));
  gl_FragColor = vec4(level * stripe, glow ? 0.5 : 0.1, 0.4 * float(ink), 1.0);
}`;
const STUDY = {
  subject: { kind: "shader", source: `/*${JSON.stringify({ ISFVSN: "2", INPUTS })}*/\n${MAIN}` },
  parameters: [
    { name: "level", min: 0, max: 1 },
    { name: "stripes", type: "integer", min: 1, max: 6, start: 2 },
    { name: "glow", type: "switch", start: false },
    { name: "ink", type: "category", choices: ["Navy", "Plum", "Sand"], start: "Navy" },
  ],
  constraints: [{ terms: { level: 4, stripes: 1 }, max: 7 }],
  crowd: { platform: "link", tasks_per_worker: 40 },
};

describe("a study with discrete parameters", () => {
  const site = useSite();

  test("has workers practise and answer both sliders and pairs, and shows values by name", async (t) => {
    const study = await site.study(STUDY);
    const worker = await site.visitor(t);
    await worker.goto(site.link(study));
    await shown(worker, /Some tasks show .* slider.* Others show two versions/);
    await button(worker, "Agree and start").click();
    for (const type of ["slider", "pair"]) {
      await worker.locator(`${type}-task`).waitFor();
      await shown(worker, /^Practice/);
      await answerBrightest(worker);
    }
    const seen = new Set();
    let done = 0;
    for (; seen.size < 2; done++) {
      await taskShown(worker, done);
      seen.add(await worker.locator(".task h1").innerText());
      await answerBrightest(worker);
    }
    assert.deepEqual([...seen].sort(), [
      "Move the slider until the design looks best.",
      "Which design looks better?",
    ]);

    // The worker's pairs may all have been about the switch.
    const { best, answers } = await importPairs(site.service, study, [favouring([1, 0, 1, 1])], { each: 20 });
    assert.equal(answers, done + 20);
    const page = await site.owner(t, `/studies/${study.id}`);
    await shown(page, `predicted, after ${answers} answers`);
    const values = [String(best.stripes), best.glow ? "On" : "Off", best.ink];
    assert.deepEqual((await page.locator(".values .number").allInnerTexts()).slice(1), values);
    await shown(page, /^Limit: .*level.*stripes.*7/);
    await inspect(page, "discrete-overview");
    await page.getByRole("link", { name: "Insights" }).click();
    const ink = finding(page, "Why this design").getByRole("row", { name: /^ink/ });
    await shown(ink, /won \d+ of \d+/);
    assert.equal(await ink.getByRole("listitem").count(), 3);
    assert.match(
      await ink.getByRole("listitem").filter({ hasText: best.ink }).getAttribute("class"),
      /accent/,
    );
    await inspect(page, "discrete-insights");
  });
});
