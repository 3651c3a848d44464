// A shader's switches, integers and lists, and limits between parameters, from the form to the workers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, downloadAs, inspect, meanColour, shown, useSite } from "../browser/support.js";
import { assertBlocked, blindForm, bring, file, render, setupOf } from "./support.js";

const site = useSite();

/** Red shows the sum of two floats, green the count and the switch, and blue the choice. */
const SOURCE = `
uniform float near;  // min=0 max=1 default=0.75
uniform float far;   // min=0 max=1 default=0.5
uniform int rings;   // min=1 max=8 default=2
uniform bool glow;   // default=false
uniform int blend;   // choices="Normal, Soft light, Screen, Multiply" default=Screen
void main() {
  gl_FragColor = vec4(100.0 * (near + far), 10 * rings + (glow ? 100 : 0), 50 * blend, 255.0) / 255.0;
}`;

const rounded = async (canvas) => (await meanColour(canvas)).map(Math.round);

test("levels and limits are set in the form, drawn, and kept to by the preview and the study", async (t) => {
  const page = await site.owner(t, "/new");
  await bring(page, file("rings.frag", SOURCE));
  const preview = page.locator(".setup-stage canvas");
  assert.deepEqual(await rounded(preview), [125, 20, 100]);

  await page.getByRole("slider", { name: "Rings" }).press("ArrowRight");
  await page.getByLabel("Glow: start").selectOption("On");
  await page.getByLabel("Blend: start").selectOption("Multiply");
  await page.getByRole("checkbox", { name: "Normal" }).uncheck();
  assert.deepEqual(await rounded(preview), [125, 130, 150]);
  await page.getByLabel("Rings: highest").fill("6.5");
  await assertBlocked(page, /Rings takes whole numbers only/);
  await page.getByLabel("Rings: highest").fill("6");

  await button(page, "Limit a sum").click();
  await page.getByRole("group", { name: "Limit 1" }).getByLabel("Number").fill("1");
  await assertBlocked(page, /Your start breaks the limit “Near \+ Far is at most 1”/);
  await button(page, "Keep one below another").click();
  await inspect(page, "limits");
  await button(page, "Move the start").click();
  const { constraints } = await setupOf(page);
  assert.deepEqual(constraints, [
    { terms: { near: 1, far: 1 }, max: 1 },
    { terms: { far: 1, near: -1 }, max: 0 },
  ]);

  await button(page, "Preview").click();
  const task = page.getByRole("dialog");
  await task.locator("canvas").waitFor();
  for (const key of ["Home", "End"]) {
    await task.getByRole("slider").press(key);
    const [red, , blue] = await rounded(task.locator("canvas"));
    assert.ok(red <= 100 && [50, 100, 150].includes(blue), `${red} ${blue}`);
  }
  await page.keyboard.press("Escape");

  await button(page, "Crowdsource").click();
  await page.waitForURL(/studies\/\w+/);
  const study = await site.current({ id: /studies\/(\w+)/.exec(page.url())[1] });
  assert.deepEqual(study.constraints, constraints);
  assert.deepEqual(
    study.parameters.map(({ type, start }) => [type, start]),
    [
      ["real", 0.625],
      ["real", 0.375],
      ["integer", 3],
      ["switch", true],
      ["category", "Multiply"],
    ],
  );
  assert.deepEqual(study.parameters[4].choices, ["Soft light", "Screen", "Multiply"]);

  await page.goto(`${site.service.url}/studies/${study.id}/explore#rings=5&glow=false&blend=Soft+light`);
  const download = async (label) => readFileSync((await downloadAs(page, label)).path, "utf8");
  const [[...pixel]] = await render(page, {
    subject: { kind: "shader", source: await download("Shader with new defaults") },
  });
  assert.deepEqual(pixel.slice(0, 3), [100, 50, 50]);
  assert.match(await download("Parameters (JSON)"), /"glow": ?false,\s*"blend": ?"Soft light"/);
});

test("a study that names only a shader's floats draws the rest at their defaults, and a wrong choice is refused", async (t) => {
  const page = await site.owner(t, "/");
  const subject = { kind: "shader", source: SOURCE.replace("default=2", "") };
  const parameters = [
    { name: "near", label: "Near", type: "real", min: 0, max: 1, scale: "linear", start: 0.75 },
  ];
  const [[...pixel]] = await render(page, { subject, parameters, fixed: { far: 0.25 } });
  assert.deepEqual(pixel.slice(0, 3), [100, 0, 100]);
  await assert.rejects(
    render(page, { subject, parameters, fixed: { blend: "Burn" } }),
    /sets “blend” to “Burn”, but its subject takes a category of: Normal, Soft light/,
  );
});

test("a shader pasted from the web is told how to get an input, and a revision keeps the designer's edits", async (t) => {
  const page = await site.owner(t, "/new", { permissions: ["clipboard-write"] });
  await page.locator(".setup-invitation").waitFor();
  const paste = async (head) => {
    const code = `${head}\nvoid mainImage(out vec4 colour, vec2 at) { colour = vec4(ZOOM * u_gain / PI); }`;
    await page.getByRole("heading", { name: "New study" }).click();
    await page.evaluate((code) => navigator.clipboard.writeText(code), `#define PI 3.14\n${code}`);
    await page.keyboard.press("Control+v");
  };
  await paste("#define ZOOM 1.5\nconst float u_gain = 1.0;");
  const advice = await page.locator(".setup-error p").innerText();
  assert.match(advice, /change line 2 to:\s+uniform float ZOOM; \/\/ min=0 max=3 default=1.5$/);

  const inputs = `${advice.split("\n")[1]}\nuniform float u_gain; // min=0 max=2`;
  await paste(inputs);
  await page.getByLabel("Gain: highest").fill("1.25");
  await button(page, "Keep one below another").click();
  await paste(`${inputs}\nuniform float old; // min=0 max=1`);
  await shown(page, "Left unticked, since the code never uses them: old.");
  const { parameters, constraints } = await setupOf(page);
  assert.deepEqual(
    parameters.map(({ label, max }) => [label, max]),
    [
      ["ZOOM", 3],
      ["Gain", 1.25],
    ],
  );
  assert.deepEqual(constraints, [{ terms: { u_gain: 1, ZOOM: -1 }, max: 0 }]);
});

test("the form takes as many limits as the server does", async (t) => {
  const page = await blindForm(site, t);
  await bring(page, file("rings.frag", SOURCE));
  const adder = button(page, "Limit a sum");
  while (await adder.isEnabled()) await adder.click();
  const { subject, parameters, fixed, constraints } = await setupOf(page);
  const statusWith = async (constraints) =>
    (await site.service.request("POST", "/studies", { subject, parameters, fixed, constraints })).status;
  assert.deepEqual(
    [await statusWith(constraints), await statusWith([...constraints, constraints[0]])],
    [201, 422],
  );
});
