// Test images, made and read with the vips and exiftool commands.
import assert from "node:assert/strict";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after } from "node:test";
import { run, scratchFolder } from "../support/service.js";

const folder = await scratchFolder();
after(() => rm(folder, { recursive: true }));
let made = 0;
const fresh = (ending) => join(folder, `${++made}${ending}`);

/** Runs a vips operation whose second argument is its output, such as "png[palette]", and returns its path. */
export async function vips(operation, input, format, ...options) {
  const output = fresh(`.${format}`);
  await run("vips", [operation, input, output, ...options.map(String)]);
  return output.replace(/\[.*/, "");
}

export async function saved(bytes) {
  const path = fresh(".bin");
  await writeFile(path, bytes);
  return path;
}

export async function tagged(path, ...tags) {
  await run("exiftool", ["-n", "-overwrite_original", ...tags, path]);
  return path;
}

/** The colours of the test image's top left, top right, bottom left and bottom right. */
export const CORNERS = [
  [190, 70, 60],
  [80, 160, 90],
  [70, 90, 170],
  [128, 128, 128],
];

export function quadrants(width = 96, height = 64) {
  const pixels = Buffer.alloc(3 * width * height);
  for (let i = 0; i < width * height; i++)
    pixels.set(CORNERS[2 * (i >= (width * height) / 2) + (i % width >= width / 2)], 3 * i);
  return saved(Buffer.concat([Buffer.from(`P6\n${width} ${height}\n255\n`), pixels]));
}

/** An image file's size, depth, metadata as text, and the pixel in the middle of each quadrant. */
export async function inspect(bytes) {
  const path = await saved(bytes);
  const { stdout: fields } = await run("vipsheader", ["-a", path]);
  const [width, height, bands] = ["width", "height", "bands"].map(
    (name) => +fields.match(`${name}: (\\d+)`)[1],
  );
  const deep = /format: ushort/.test(fields);
  const raw = await readFile(await vips("rawsave", path, "raw"));
  const sample = (i) => (deep ? raw.readUInt16LE(2 * i) : raw[i]);
  const pixel = (x, y) =>
    Array.from({ length: bands }, (_, band) => sample(bands * ((y | 0) * width + (x | 0)) + band));
  const corners = [0, 1, 2, 3].map((i) =>
    pixel(width * (0.25 + 0.5 * (i % 2)), height * (0.25 + 0.5 * (i >> 1))),
  );
  return { width, height, deep, fields, corners };
}

export function assertColours(actual, expected, tolerance, what) {
  const worst = Math.max(
    ...expected.flatMap((colour, i) => colour.map((value, band) => Math.abs(value - actual[i][band]))),
  );
  assert.ok(
    worst <= tolerance,
    `${what}: ${JSON.stringify(actual)} is ${worst} from ${JSON.stringify(expected)}`,
  );
}

/** Display P3, as a version 2 ICC profile: its primaries adapted to D50, and the sRGB tone curve. */
export function displayP3() {
  const word = (value) => Buffer.from(new Int32Array([value]).buffer).reverse();
  const xyz = (...values) =>
    Buffer.concat([Buffer.from("XYZ \0\0\0\0"), ...values.map((v) => word(Math.round(v * 65536)))]);
  const linear = (v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
  const table = new Uint16Array(256).map((_, i) => Math.round(65535 * linear(i / 255)));
  const curve = Buffer.concat([Buffer.from("curv\0\0\0\0"), word(256), Buffer.from(table.buffer).swap16()]);
  const tags = Object.entries({
    wtpt: xyz(0.9642, 1, 0.8249),
    rXYZ: xyz(0.5151, 0.2412, -0.0011),
    gXYZ: xyz(0.292, 0.6922, 0.0419),
    bXYZ: xyz(0.1571, 0.0666, 0.7841),
    rTRC: curve,
    gTRC: curve,
    bTRC: curve,
  });
  let end = 132 + 12 * tags.length;
  const index = tags.flatMap(([name, data]) => [
    Buffer.from(name),
    word((end += data.length) - data.length),
    word(data.length),
  ]);
  const header = Buffer.alloc(128);
  word(end).copy(header);
  header.write("\x02\x40\0\0mntrRGB XYZ ", 8, "latin1");
  header.write("acsp", 36);
  tags[0][1].copy(header, 68, 8);
  return saved(Buffer.concat([header, word(tags.length), ...index, ...tags.map(([, data]) => data)]));
}
