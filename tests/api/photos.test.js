import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { CORNERS, assertColours, displayP3, inspect, quadrants, saved, tagged, vips } from "./images.js";
import { join, refused, useService } from "./support.js";

const service = await useService();
const source = await quadrants();
const as = (format) => vips("copy", source, format);
const upload = async (path) => (await service.call("POST", "/assets", await readFile(path))).id;

async function photoStudy(path, spec) {
  const asset = await upload(path);
  const study = await service.call("POST", "/studies", { subject: { kind: "photo", asset }, ...spec });
  const result = (query) => service.call("GET", `/studies/${study.id}/result?${query}`);
  return { asset, study, result, preview: () => service.call("GET", `/assets/${asset}/preview`) };
}

/** Both what workers see and an unchanged export must show the test image. */
async function assertShowsSource(path, tolerance, what, expected = CORNERS) {
  const { preview, result } = await photoStudy(path);
  for (const image of [await inspect(await preview()), await inspect(await result("format=png"))]) {
    assert.deepEqual([image.width, image.height], [96, 64], what);
    const corners = image.corners.map((colour) => colour.map((value) => (image.deep ? value / 257 : value)));
    assertColours(corners, expected, tolerance, what);
  }
}

for (const [name, make, tolerance = 4] of [
  ["baseline JPEG", () => as("jpg[Q=95]")],
  ["progressive JPEG", () => as("jpg[Q=95,interlace]")],
  [
    "CMYK JPEG",
    () =>
      vips(
        "icc_transform",
        source,
        "jpg[Q=95]",
        "cmyk",
        "--input-profile=srgb",
        "--black-point-compensation",
      ),
    12,
  ],
  ["palette PNG", () => as("png[palette]")],
  ["interlaced PNG", () => as("png[interlace]")],
  ["16-bit PNG", () => vips("colourspace", source, "png", "rgb16")],
  ["LZW TIFF", () => as("tif[compression=lzw]")],
  ["tiled TIFF", () => as("tif[tile,compression=deflate]")],
  ["float TIFF", () => vips("colourspace", source, "tif", "scrgb")],
  ["WebP", () => as("webp[Q=95]")],
  ["AVIF", () => as("avif[Q=90]")],
  ["HEIC", () => as("heic[Q=90,bitdepth=8]")],
  ["10-bit HEIC", () => as("heic[Q=90,bitdepth=10]")],
  [
    "Adobe RGB JPEG",
    () =>
      vips(
        "icc_transform",
        source,
        "jpg[Q=95]",
        "/usr/share/color/icc/colord/AdobeRGB1998.icc",
        "--input-profile=srgb",
      ),
  ],
  [
    "Display P3 HEIC",
    async () =>
      vips("icc_transform", source, "heic[Q=90,bitdepth=8]", await displayP3(), "--input-profile=srgb"),
    5,
  ],
])
  test(`${name} is shown and exported in sRGB`, async () => assertShowsSource(await make(), tolerance, name));

test("a grey JPEG is shown grey, and can be tinted", async () => {
  const grey = await vips("extract_band", source, "v", 1).then((band) =>
    vips("copy", band, "jpg[Q=95]", "--interpretation=b-w"),
  );
  await assertShowsSource(
    grey,
    3,
    "grey",
    CORNERS.map(([, green]) => [green, green, green]),
  );
  const [red, green] = (await inspect(await (await photoStudy(grey)).result("format=png&design=0,0,0,1,0,0")))
    .corners[3];
  assert.ok(red > green + 20);
});

test("each of the eight EXIF orientations is turned upright", async () => {
  // How the stored pixels are made from the upright picture.
  const stored = [
    [],
    ["horizontal"],
    ["d180"],
    ["vertical"],
    ["d90", "horizontal"],
    ["d270"],
    ["d270", "horizontal"],
    ["d90"],
  ];
  for (const [i, steps] of stored.entries()) {
    let path = source;
    for (const step of steps) path = await vips(step.startsWith("d") ? "rot" : "flip", path, "v", step);
    await assertShowsSource(
      await tagged(await vips("copy", path, "jpg[Q=95]"), `-Orientation=${i + 1}`),
      4,
      `orientation ${i + 1}`,
    );
  }
});

test("a worker gets their study's preview without its metadata, and no other asset", async () => {
  const path = await tagged(
    await as("jpg"),
    "-Artist=Secret Name",
    "-GPSLatitude=51.5",
    "-XMP:Title=Secret title",
    "-Comment=Secret",
  );
  const { asset, study, preview, result } = await photoStudy(path);
  const { sitting } = await join(service, await service.call("POST", `/studies/${study.id}/start`), "w");
  const seen = await service.call("POST", "/worker/asset", { sitting, asset });
  assert.deepEqual(seen, await preview());
  for (const bytes of [
    seen,
    await result("format=jpeg"),
    await result("format=tiff"),
    await result("format=png"),
  ]) {
    assert.ok(!bytes.includes("Secret"));
    assert.doesNotMatch((await inspect(bytes)).fields, /GPS|Secret/);
  }
  refused(
    await service.request("POST", "/worker/asset", { sitting, asset: await upload(path) }),
    404,
    /^asset/,
  );
});

test("a large photo has a small preview and a full-size export, and one of a single row has both", async () => {
  for (const [width, height, small] of [
    [4800, 320, [1600, 107]],
    [5000, 1, [1600, 1]],
  ]) {
    const { preview, result } = await photoStudy(await vips("copy", await quadrants(width, height), "jpg"));
    const [shown, full] = [await inspect(await preview()), await inspect(await result("format=tiff"))];
    assert.deepEqual([shown.width, shown.height, full.width, full.height], [...small, width, height]);
  }
});

test("a 16-bit photo exports at 16 bits, to the last bit when nothing is changed", async () => {
  const deep = await vips("linear", await vips("colourspace", source, "v", "rgb16"), "v", 1, 77).then(
    (shifted) => vips("cast", shifted, "tif", "ushort"),
  );
  const { result } = await photoStudy(deep);
  const { corners } = await inspect(await readFile(deep));
  for (const format of ["png", "tiff"])
    assertColours((await inspect(await result(`format=${format}`))).corners, corners, 0, format);
  assertColours((await inspect(await result("format=jpeg"))).corners, CORNERS, 3, "jpeg");
});

test("alpha is kept, and a JPEG puts it on white", async () => {
  const { preview, result } = await photoStudy(await vips("bandjoin_const", source, "png", 51));
  assert.equal((await inspect(await preview())).corners[0][3], 51);
  assert.equal((await inspect(await result("format=png&design=1,1,1,0,0,0"))).corners[0][3], 51);
  const onWhite = CORNERS.map((colour) => colour.map((value) => 0.2 * value + 0.8 * 255));
  assertColours((await inspect(await result("format=jpeg"))).corners, onWhite, 3, "jpeg");
});

test("fixed parameters and each photo of a set are in the export", async () => {
  const [asset, second] = [
    await upload(await as("png")),
    await upload(await vips("rot", source, "png", "d90")),
  ];
  const study = await service.call("POST", "/studies", {
    subject: { kind: "photo", asset, more: [second] },
    fixed: { saturation: -1 },
  });
  assert.deepEqual(
    study.parameters.map(({ name }) => name),
    ["brightness", "contrast", "red", "green", "blue"],
  );
  const path = `/studies/${study.id}/result`;
  const { width, corners } = await inspect(await service.call("GET", `${path}?format=png&photo=1`));
  assert.deepEqual([width, corners.map((colour) => new Set(colour).size)], [64, [1, 1, 1, 1]]);
  assert.equal((await service.call("GET", `${path}?format=json`)).design.saturation, -1);
  refused(await service.request("GET", `${path}?photo=2`), 422, /^photo: /);
  refused(await service.request("GET", `${path}?format=gif`), 422, /^format: /);
  refused(await service.request("GET", `${path}?design=0,0,0,0,7`), 422, /^design: "blue"/);

  await service.call("DELETE", `/studies/${study.id}`);
  refused(await service.request("GET", `/assets/${second}/preview`), 404, /no asset/);
});

test("the best design can be downloaded while answers keep changing it", async () => {
  const { study, result } = await photoStudy(await as("png"), {
    crowd: { platform: "rehearsal" },
    budget: { answers: 5000 },
  });
  await service.call("POST", `/studies/${study.id}/start`);
  await service.fitted(study.id, 1);
  assert.equal((await inspect(await result("format=png"))).width, 96);
  assert.match(String(await result("format=cube")), /^TITLE "crowdtune, simulated crowd"\nLUT_3D_SIZE 33\n/);
  assert.equal((await service.call("POST", `/studies/${study.id}/pause`)).state, "paused");
});

test("a file that can't be used is refused with the cause, and no study can be made of it", async () => {
  const large = await quadrants(800, 600);
  const cut = async (format) =>
    readFile(await vips("copy", large, format)).then((bytes) => bytes.subarray(0, bytes.length * 0.6));
  const bomb = await readFile(await as("jpg[strip]"));
  bomb.writeUInt32BE(0xea60ea60, bomb.indexOf(Buffer.from([0xff, 0xc0])) + 5);
  const gltf = (model) => JSON.stringify({ asset: { version: "2.0" }, meshes: [{}], ...model });
  for (const [bytes, detail] of [
    ["plain text", /not an image that crowdtune reads/],
    ['<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', /not an image/],
    [await readFile(await as("gif")), /not an image/],
    [await cut("jpg"), /damaged or incomplete/],
    [await cut("png"), /damaged or incomplete/],
    [await cut("tif"), /damaged or incomplete|not an image/],
    [bomb, /60000 by 60000 pixels. The limit is 160 megapixels/],
    [await readFile(await tagged(await as("tif"), "-DNGVersion=1 4 0 0")), /camera RAW.*export a JPEG/],
    [await readFile(await tagged(await as("tif"), "-SubfileType=1")), /camera RAW/],
    ["FUJIFILMCCD-RAW 0201", /camera RAW/],
    [gltf({ buffers: [{ uri: "scene.bin" }] }), /outside file "scene.bin"/],
    [gltf({ images: [{ uri: "https://elsewhere.test/a.png" }] }), /outside file/],
    [gltf({ asset: { version: "1.0" } }), /not a glTF 2/],
    [gltf({ meshes: [] }), /no meshes/],
    [Buffer.from("glTF\x02\0\0\0\x7f\0\0\0", "latin1"), /damaged or incomplete/],
  ]) {
    const asset = await upload(await saved(bytes));
    refused(await service.settled("GET", `/assets/${asset}/preview`), 422, detail);
    refused(await service.request("POST", "/studies", { subject: { kind: "photo", asset } }), 422, detail);
    assert.equal(await service.sql(`SELECT count(*) FROM file WHERE asset_id = ${asset}`), "0");
  }
  refused(await service.request("POST", "/assets", ""), 422, /empty/);
});
