// Each subject, from its sample on the form, through a worker's answers, to exports that draw the same picture.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startDesign, toVector } from "../../static/subjects/units.js";
import { answerSlider, button, downloadAs, enter, taskShown, useSite } from "../browser/support.js";
import { favouring } from "../support/crowd.js";
import { importPairs } from "../support/pairs.js";
import {
  assertAlike,
  assertUnlike,
  assertValidGltf,
  bring,
  pickSample,
  pixelsOf,
  render,
  saved,
} from "./support.js";

const site = useSite();
const TINY = { viewport: { width: 480, height: 480 } };
const WIDTH = 192;
/** In levels of 255: a design written as rounded numbers, and a large picture scaled down against a small one. */
const SAME = 0.05;
const RESAMPLED = 3;

/** Brings an export back to the form, and draws the start that the form reads from it. */
async function throughTheForm(page, exported) {
  await page.goto(`${site.service.url}/new`);
  const setup = await bring(page, saved(exported));
  return (await render(page, setup, [{}], { width: WIDTH }))[0];
}

/** Draws an exported model with the materials that three.js's own loader reads from it. */
function withItsOwnMaterials(page, exported) {
  const draw = async ([bytes, width]) => {
    const { GLTFLoader } = await import("/static/vendor/three.js");
    const { newScene, scenePainter } = await import("/static/subjects/model/stage.js");
    const { exhibit } = await import("/static/subjects/material.js");
    const scene = await newScene();
    const camera = exhibit(scene, (await new GLTFLoader().parseAsync(bytes.buffer, "")).scene, "angled");
    const gl = document.createElement("canvas").getContext("webgl2");
    const height = width / camera.aspect;
    scenePainter(gl, scene, camera, () => {}).paint({ width, height });
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(gl.canvas, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  };
  return page.evaluate(draw, [new Uint8Array(readFileSync(exported.path)), WIDTH]);
}

/**
 * The form seeds a study at random, so a worker's few answers may leave its best design anywhere, even at the start.
 * These outweigh them, in favour of a design some way off.
 */
function moveBest(study) {
  const start = toVector(study.parameters, startDesign(study.parameters));
  const ideal = start.map((unit) => unit + (unit < 0.5 ? 0.25 : -0.25));
  return importPairs(site.service, study, Array(6).fill(favouring(ideal)));
}

const JOURNEYS = [
  {
    kind: "photo",
    sample: "coffee",
    count: 6,
    picture: /^PNG/,
    own: /^TIFF/,
    reload: throughTheForm,
    tolerance: RESAMPLED,
  },
  { kind: "material", sample: "teapot", count: 8, own: /glTF/, reload: withItsOwnMaterials },
  { kind: "camera", sample: "still-life", count: 8, own: /glTF/, reload: throughTheForm },
  { kind: "morph", sample: "head", count: 55, own: /glTF/, reload: throughTheForm },
  { kind: "shader", sample: "dunes", count: 11, own: /^Shader/, reload: throughTheForm },
];

const shownPictures = (page) =>
  page.locator(".task canvas").evaluateAll((canvases) => canvases.map((canvas) => canvas.toDataURL()));

for (const { kind, sample, count, picture = /^Picture/, own, reload, tolerance = SAME } of JOURNEYS) {
  test(`${kind}: from the form to an export that draws the same picture`, async (t) => {
    const owner = await site.owner(t, "/new", TINY);
    await pickSample(owner, sample);
    // The dunes stand still, so that the PNG doesn't depend on the moment.
    if (kind === "shader") {
      await owner.getByLabel("Drift: start").fill("0");
      await owner.getByLabel("Tune Drift").uncheck();
    }
    await button(owner, "Crowdsource").click();
    await owner.waitForURL(/studies\/\w+/);
    const id = /studies\/(\w+)/.exec(owner.url())[1];
    // Off the live page, which would redraw after every answer.
    await owner.goto(`${site.service.url}/new`);
    const started = await site.current({ id });
    assert.deepEqual([started.subject.kind, started.parameters.length], [kind, count]);

    const worker = await site.visitor(t, TINY);
    await enter(worker, site.link(started));
    for (const answered of [1, 2]) {
      await answerSlider(worker, 0.85);
      await taskShown(worker, answered);
    }
    await site.service.fitted(id, 2);
    const study = await moveBest(started);

    await owner.goto(`${site.service.url}/studies/${id}`);
    const [png, json, exported] = [
      await downloadAs(owner, picture),
      await downloadAs(owner, /JSON/),
      await downloadAs(owner, own),
    ];
    await owner.goto(`${site.service.url}/new`);
    const [start, best] = await render(owner, study, [{}, study.best], { width: WIDTH });
    assertUnlike(start, best, 2 * SAME, "the start and the best design");
    assertAlike(
      await pixelsOf(owner, readFileSync(png.path), WIDTH),
      best,
      RESAMPLED,
      "the PNG and the best design",
    );
    for (const name of Object.keys(study.best))
      assert.ok(readFileSync(json.path, "utf8").includes(`"${name}"`));
    if (exported.name.endsWith(".glb")) await assertValidGltf(readFileSync(exported.path));
    assertAlike(await reload(owner, exported), best, tolerance, "the export and the best design");

    await t.test("and its pairs show two designs", async (t) => {
      const { subject, parameters, fixed } = study;
      const rater = await site.visitor(t, TINY);
      await enter(rater, site.link(await site.study({ mode: "map", subject, parameters, fixed })));
      assert.equal(new Set(await shownPictures(rater)).size, 2);
      await rater.keyboard.press("4");
      await taskShown(rater, 1);
    });
  });
}

test("every file from a rehearsal says that it is simulated", async (t) => {
  const source = "uniform float a; // min=0 max=1\nvoid main() { gl_FragColor = vec4(a); }";
  const study = await site.study({
    ...{
      name: "Café / ../ glow",
      subject: { kind: "shader", source },
      parameters: [{ name: "a", min: 0, max: 1 }],
    },
    ...{ crowd: { platform: "rehearsal" }, budget: { answers: 3 } },
  });
  await site.service.fitted(study.id, 3);
  const page = await site.owner(t, `/studies/${study.id}`);
  assert.equal((await downloadAs(page, /^Shader/)).name, "café-glow-simulated.glsl");
  assert.match((await downloadAs(page, /JSON/)).name, /simulated.*\.json$/);
});
