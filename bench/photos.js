// Times a photo's way through the service, beside the vips command merely converting the same file.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { command, run, startService, until } from "../tests/support/service.js";
import { peakMemory, report, timed } from "./support/measure.js";

const service = await startService();
const sample = join(dirname(command), "samples", "coffee.png");
const FORMATS = { jpeg: "jpg[Q=95,subsample_mode=off]", png: "png[compression=3,filter=sub]", tiff: "tif" };

/** The sample, enlarged and given grain, so that it compresses as a photo does. */
async function makePhoto(megapixels, ending) {
  const [large, grain, sum, photo] = ["large.v", "grain.v", "sum.v", `photo.${ending}`].map((name) =>
    join(service.folder, name),
  );
  const scale = Math.sqrt((megapixels * 1e6) / (600 * 400));
  await run("vips", ["resize", sample, large, String(scale), "--kernel=linear"]);
  await run("vips", [
    "gaussnoise",
    grain,
    ...[600, 400].map((side) => String(Math.round(side * scale))),
    "--mean=0",
    "--sigma=3",
  ]);
  await run("vips", ["add", large, grain, sum]);
  await run("vips", ["cast", sum, photo, "uchar"]);
  return photo.replace(/\[.*/, "");
}

/** The time that `action` takes, and the decoder's peak memory meanwhile. */
async function withDecoder(action) {
  let [peak, busy] = [0, true];
  const time = timed(action).finally(() => (busy = false));
  for (let decoder; busy; await sleep(20)) {
    decoder ??= (await service.processes()).find(({ args }) => args.startsWith("decoder"));
    peak = Math.max(peak, await peakMemory(decoder?.pid));
  }
  return [await time, peak ? `decoder ${peak} MB` : ""];
}

async function timePhoto(megapixels, ending, format, orientation) {
  const path = await makePhoto(megapixels, ending);
  if (orientation) await run("exiftool", ["-n", "-overwrite_original", `-Orientation=${orientation}`, path]);
  const bytes = await readFile(path);
  const label = `${megapixels} MP ${ending.replace(/\[.*/, "")}${orientation ? ", turned" : ""}${/interlace/.test(ending) ? ", progressive" : ""}:`;
  let asset;
  const upload = async () => (asset = (await service.call("POST", "/assets", bytes)).id);
  report(`${label} upload`, await timed(upload), `${(bytes.length / 1e6).toFixed(1)} MB`);
  report(`${label} preview`, ...(await withDecoder(() => service.call("GET", `/assets/${asset}/preview`))));
  const study = await service.call("POST", "/studies", { subject: { kind: "photo", asset } });
  const result = `/studies/${study.id}/result?format=${format}&design=0.2,0.3,0.1,0.1,0,-0.1`;
  const ready = () => until(async () => (await service.request("HEAD", result)).status !== 202);
  report(`${label} export as ${format}`, ...(await withDecoder(ready)));
  report(`${label} download`, await timed(() => service.call("GET", result)));
  const plain = join(service.folder, `plain.${FORMATS[format]}`);
  report(`${label} vips autorot, for comparison`, await timed(() => run("vips", ["autorot", path, plain])));
  await service.call("DELETE", `/studies/${study.id}`);
}

try {
  for (const megapixels of [1, 24, 100]) await timePhoto(megapixels, "jpg[Q=92]", "jpeg");
  await timePhoto(100, "jpg[Q=92]", "jpeg", 6);
  await timePhoto(100, "png[compression=1]", "png");
  await timePhoto(100, "tif", "tiff");
  await timePhoto(100, "jpg[Q=92,interlace]", "jpeg");
  await timePhoto(100, "webp[effort=0]", "jpeg");
  await timePhoto(12, "heic[effort=0,bitdepth=8]", "jpeg");
} finally {
  await service.stop();
}
