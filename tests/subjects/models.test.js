// The kinds of model file that designers bring, and those that must be refused.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { readGltf } from "../../static/subjects/model/container.js";
import { enter, useSite } from "../browser/support.js";
import { asGlb, asGltf, boxes, embed, withDraco, withMeshopt, withTextureAs } from "./model-fixtures.js";
import {
  assertAlike,
  assertBlocked,
  assertUnlike,
  assertValidGltf,
  blindForm,
  bring,
  file,
  render,
  setupOf,
} from "./support.js";

const site = useSite();
const TINY = { viewport: { width: 400, height: 400 } };
const TALL = { "Tall, thin": 1 };
/** In levels of 255: compression moves vertices and colours a little. */
const SAME = 0.3;

const morph = (asset) => ({ subject: { kind: "morph", asset } });

/** The export of a subject's design as a glTF file. */
async function exportOf(page, setting, design) {
  const make = async ([{ subject }, design]) => {
    const view = await (
      await import("/static/subjects/index.js")
    ).openView({ subject }, (await import("/static/api.js")).fetchAsset);
    return new Uint8Array(await view.exports[0].make(view.complete(design)).arrayBuffer());
  };
  const bytes = await page.evaluate(make, [setting, design]);
  await assertValidGltf(bytes);
  return readGltf(new Uint8Array(bytes).buffer).json;
}

test("every form of glTF draws the same picture", async (t) => {
  const page = await blindForm(site, t);
  const [neutral, expected] = await render(page, morph(await site.upload(await asGlb(boxes()))), [{}, TALL]);
  assertUnlike(neutral, expected, 3);
  const assertDraws = async (setting) =>
    assertAlike((await render(page, setting, [TALL]))[0], expected, SAME);

  const uploaded = {
    "Draco and a JPEG texture, through the API": await asGlb(withDraco(withTextureAs("jpeg", boxes()))),
    "meshopt and an AVIF texture, through the API": await asGlb(withMeshopt(withTextureAs("avif", boxes()))),
    "data URIs, through the API": (await asGltf(boxes(), embed))[0].buffer,
  };
  for (const [name, bytes] of Object.entries(uploaded))
    await t.test(name, async () => assertDraws(morph(await site.upload(bytes))));

  await t.test("meshopt and a WebP texture in a .gltf with its files", async () => {
    await assertDraws(await bring(page, ...(await asGltf(withMeshopt(withTextureAs("webp", boxes()))))));
  });

  await t.test("a .gltf whose missing files are named, and then added", async () => {
    const [gltf, ...others] = await asGltf(boxes({ split: true }));
    await bring(page, gltf, ...others.filter(({ name }) => name === "box 0.bin"));
    await assertBlocked(page, /needs box 1\.bin, textures\/grès fin\.png\./);
    const setup = await bring(page, ...others.filter(({ name }) => name !== "box 0.bin"));
    await assertValidGltf(await site.service.call("GET", `/assets/${setup.subject.asset}/preview`));
    await assertDraws(setup);
  });
});

test("a dropped folder tells files of one name apart", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "crowdtune-model-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const files = await asGltf(boxes());
  const paths = files.map(({ name, buffer }) => [name.endsWith(".png") ? `textures/${name}` : name, buffer]);
  for (const [path, content] of [
    ...paths,
    ["drafts/grès fin.png", "not a picture"],
    ["licence.txt", "CC0"],
  ]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const page = await blindForm(site, t);
  const { x, y } = await page.locator(".setup-stage").boundingBox();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: x + 50, y: y + 50, data });
  }
  await page.locator("parameter-editor").waitFor();
  assert.equal((await setupOf(page)).name, "boxes");
});

test("a worker's page decodes Draco", async (t) => {
  const subject = {
    kind: "material",
    preset: "grey",
    asset: await site.upload(await asGlb(withDraco(boxes()))),
  };
  const study = await site.study({ subject });
  assert.deepEqual(
    study.parameters.map(({ name }) => name),
    ["diffuse", "specular", "smoothness"],
  );
  await enter(await site.visitor(t, TINY), site.link(study));
});

test("meshes share targets by name, and one model serves three subjects", async (t) => {
  const page = await blindForm(site, t);
  const setup = await bring(page, file("boxes.glb", await asGlb(boxes())));
  assert.deepEqual(
    setup.parameters.map(({ name, start }) => [name, start]),
    [
      ["Tall, thin", 0],
      ["あ", 0.25],
    ],
  );
  const { meshes, nodes } = await exportOf(page, setup, { "Tall, thin": 0.75, あ: 0.5 });
  assert.deepEqual(
    [meshes[0].weights, meshes[1].weights, nodes[1].weights],
    [[0.75], [0.5, 0.75], [0.5, 0.75]],
  );

  const choose = async (label, value) => {
    await page.getByLabel(label, { exact: true }).selectOption(value);
    return setupOf(page);
  };
  assert.equal((await choose("Tune", "camera")).parameters.length, 8);
  assert.equal((await choose("Tune", "material")).parameters.length, 7);
  const { materials } = await exportOf(page, await choose("On", "Plain"), {
    smoothness: 0.75,
    specular_red: 1,
  });
  assert.ok(materials[0].pbrMetallicRoughness.baseColorTexture, "the other material is untouched");
  assert.equal(materials[1].pbrMetallicRoughness.roughnessFactor, 0.25);
  assert.equal(materials[1].extensions.KHR_materials_specular.specularColorFactor[0], 25);
});

test("a small moving part of a large model fills the picture", async (t) => {
  const document = boxes();
  const [body] = document.getRoot().listNodes();
  body.setScale([1, 40, 1]).setTranslation([1.5, -20.6, 0]);
  for (const target of body.getMesh().listPrimitives()[0].listTargets())
    target.getAttribute("POSITION").getArray().fill(0);
  const page = await blindForm(site, t);
  const [neutral, tall] = await render(page, morph(await site.upload(await asGlb(document))), [{}, TALL]);
  assertUnlike(neutral, tall, 10);
});

test("camera and light scale with the scene", async (t) => {
  const page = await blindForm(site, t);
  const pictures = [];
  for (const scale of [0.01, 500]) {
    const asset = await site.upload(await asGlb(boxes({ morphs: false, scale })));
    pictures.push(...(await render(page, { subject: { kind: "camera", asset } }, [{}, { intensity: 1 }])));
  }
  assertAlike(pictures[0], pictures[2], SAME);
  assertUnlike(pictures[0], pictures[1], 3);
});

test("a model that can't be used says why", async (t) => {
  const page = await blindForm(site, t);
  const glb = await asGlb(boxes());
  const requiring = (name) =>
    asGltf(boxes(), (json) => Object.assign(json, { extensionsUsed: [name], extensionsRequired: [name] }));
  const cases = [
    [[file("cut.glb", glb.subarray(0, glb.length - 100))], /cut short/],
    [[file("old.gltf", '{"asset": {"version": "1.0"}}')], /not glTF 2\.0/],
    [[file("text.gltf", "solid cube")], /not glTF/],
    [[file("chair.fbx", "Kaydara")], /chair\.fbx is not glTF\. Export/],
    [await asGltf(boxes(), (json) => (json.scenes[0].nodes = [])), /no meshes/],
    [await asGltf(boxes(), (json) => (json.buffers[0].byteLength += 64)), /box 0\.bin has \d+ bytes/],
    [await requiring("KHR_texture_basisu"), /KTX2/],
    [await requiring("ACME_magic"), /requires ACME_magic/],
  ];
  for (const [files, reason] of cases) {
    await bring(page, ...files);
    await assertBlocked(page, reason);
  }
  const stray = { ...morph(await site.upload(glb)), parameters: [{ name: "Wide", min: 0, max: 1 }] };
  await assert.rejects(render(page, stray), /parameter “Wide”, but its subject has only: Tall, thin, あ/);
});

test("a model can't fetch from elsewhere or run script", async (t) => {
  const requests = [];
  const elsewhere = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(elsewhere.listen(0, "127.0.0.1"), "listening");
  t.after(() => elsewhere.close());
  const url = `http://127.0.0.1:${elsewhere.address().port}/spy`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="fetch('${url}')"><image href="${url}"/></svg>`;
  // Without the content security policy, only the subject's own guards stand in the way.
  const page = await blindForm(site, t, { bypassCSP: true });
  const cases = [
    ["images", url, /outside its file/],
    ["buffers", url.replace("http:", ""), /outside its file/],
    ["images", `data:image/svg+xml;base64,${btoa(svg)}`, /not a PNG, JPEG/],
  ];
  for (const [list, uri, reason] of cases) {
    const [gltf] = await asGltf(boxes(), (json, resources) => {
      embed(json, resources);
      json[list][0].uri = uri;
    });
    await bring(page, gltf);
    await assertBlocked(page, /spy|not a PNG/);
    const open = async (text) =>
      (await import("/static/subjects/index.js")).openView(
        { subject: { kind: "morph" } },
        async () => new Blob([text]),
      );
    await assert.rejects(page.evaluate(open, String(gltf.buffer)), reason);
  }
  const [markup] = await asGltf(boxes(), (json, resources) => {
    embed(json, resources);
    json.meshes[0].extras.targetNames = [`<img src="${url}">`];
  });
  assert.equal((await bring(page, markup)).parameters[0].name, `<img src="${url}">`);
  assert.deepEqual(requests, []);
});
