import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { until } from "../support/service.js";
import { inspect, quadrants, vips } from "./images.js";
import { draft, favouring, join, refused, running, useService } from "./support.js";

const service = await useService();
const spec = {
  subject: { kind: "rendered", frames: 5 },
  parameters: [{ name: "size", min: 10, max: 20 }],
  fixed: { hue: 3 },
};
const drawing = (design) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><desc>${JSON.stringify(design)}</desc></svg>`;
const drawn = (svg) => JSON.parse(String(svg).match(/<desc>(.*)<\/desc>/)[1]);
const claim = (study, body) => service.call("POST", `/studies/${study.id}/renderer`, { count: 8, ...body });

/** Renders what is wanted until `probe` gives something. */
const renderUntil = (study, probe, render = drawing) =>
  until(async () => {
    for (const { id, design } of (await claim(study)).frames)
      await service.call("POST", `/studies/${study.id}/frames/${id}`, render(design));
    return probe();
  });

const taskOf = (worker) => () => worker.next().then((task) => task.type !== "wait" && task);

async function pictureOf(study, size, render) {
  const ask = () => service.request("POST", `/studies/${study.id}/picture`, { design: { size } });
  return renderUntil(study, () => ask().then((reply) => reply.status !== 202 && reply), render);
}

test("a task waits for its frames, each shows its design, and the answer is one of them", async () => {
  const study = await running(service, spec);
  const [worker, other] = [await join(service, study, "w"), await join(service, study, "other")];
  assert.equal((await worker.next()).reason, "rendering");
  assert.match(study.problem, /No renderer is connected/);

  const task = await renderUntil(study, taskOf(worker));
  const fetchFrame = (asset, { sitting } = worker) =>
    service.request("POST", "/worker/asset", { sitting, asset });
  assert.deepEqual([task.frames.length, task.points.length, (task.start * 4) % 1], [5, 5, 0]);
  for (const [i, asset] of task.frames.entries()) {
    const { size, hue } = drawn((await fetchFrame(asset)).body);
    assert.ok(Math.abs(size - (10 + 10 * task.points[i][0])) < 1e-4 && hue === 3);
  }
  assert.equal(drawn((await fetchFrame(task.original)).body).size, 15);
  refused(await fetchFrame(task.frames[0], other), 404, /^asset/);

  await worker.answer(task, 0.3);
  assert.equal((await service.call("GET", `/studies/${study.id}/workers/1/answers`)).answers[0].value, 0.25);
  const { best, problem } = await service.fitted(study.id, 1);
  assert.equal(problem, null);

  await renderUntil(study, async () => (await claim(study, { count: 0 })).idle);
  await service.sql("UPDATE renderer SET seen_at = now() - interval '1 minute'");
  const picture = (design) => service.request("POST", `/studies/${study.id}/picture`, { design });
  assert.ok(Math.abs(drawn((await picture(best)).body).size - best.size) < 1e-4, "the best is kept");
  refused(await picture({ size: 12.345 }), 409, /No renderer/);
});

test("broken frames reach no worker, the owner is told, and a new renderer takes over", async () => {
  const study = await running(service, spec);
  const worker = await join(service, study, "w");
  await renderUntil(
    study,
    async () => (await claim(study, { count: 0 })).failures >= 3,
    (design) => drawing(design).slice(0, -3),
  );
  assert.match(
    (await service.call("GET", `/studies/${study.id}`)).problem,
    /The renderer failed: The SVG is damaged/,
  );
  assert.equal((await worker.next()).type, "wait");

  refused(
    await service.request("POST", `/studies/${study.id}/picture`, { design: [17] }),
    422,
    /SVG is damaged/,
  );

  await until(async () => (await service.sql("SELECT count(*) FROM frame WHERE state = 'uploaded'")) === "0");
  const { frames, failures } = await claim(study, { count: 1, fresh: true });
  assert.equal(failures, 0);
  await service.call("POST", `/studies/${study.id}/frames/${frames[0].id}/fail`, { problem: "out of ink" });
  await service.studyWhen(study.id, ({ problem }) => /out of ink/.test(problem));
  await claim(study, { count: 0, fresh: true });
  assert.equal((await renderUntil(study, taskOf(worker))).frames.length, 5);
});

test("pairs, classic rounds and mirrored checks all come with their frames", async () => {
  for (const [more, count] of [
    [{ mode: "map" }, 2],
    [{ method: "classic" }, 5],
    [{}, 5],
  ]) {
    const study = await running(service, { ...spec, ...more });
    const worker = await join(service, study, "w");
    const tasks = [];
    for (let i = 0; i < 9; i++) {
      tasks.push(await renderUntil(study, taskOf(worker)));
      assert.equal(tasks[i].frames.length, count);
      await worker.answer(tasks[i], favouring([0.7])(tasks[i]));
      await service.fitted(study.id, i + 1);
    }
    const mirrored = tasks.some((a, i) =>
      tasks.slice(0, i).some((b) => String(a.frames) === String([...b.frames].reverse())),
    );
    assert.ok(mirrored || more.method === "classic");
  }
});

test("photos become WebP, and an animation keeps its pictures", async () => {
  const study = await draft(service, spec);
  const [still, tall] = [await quadrants(), await quadrants(96, 128)];
  for (const [size, path, height, pages] of [
    [11, await vips("copy", still, "tif"), 64],
    [12, await vips("copy", tall, "gif[page-height=64]"), 64, 2],
    [13, await vips("copy", tall, "webp[page-height=64]"), 64, 2],
  ]) {
    const bytes = await readFile(path);
    const { body, headers } = await pictureOf(study, size, () => bytes);
    const shown = await inspect(body);
    assert.deepEqual([headers.get("content-type"), shown.width, shown.height], ["image/webp", 96, height]);
    if (pages) assert.match(shown.fields, /n-pages: 2/);
  }
  refused(await pictureOf(study, 14, () => "<svg></svg>"), 422, /lacks xmlns/);
  refused(
    await service.request("POST", `/studies/${(await draft(service)).id}/renderer`, { count: 1 }),
    409,
    /custom/,
  );
});

test("only the listed origins can embed a study", async () => {
  const study = await running(service, { origins: ["https://Example.test:443/"] });
  assert.deepEqual(study.origins, ["https://example.test"]);
  const joinFrom = (origin) =>
    service.request("POST", "/worker/join", { token: study.join_token, worker: "w" }, { origin });
  assert.equal((await joinFrom("https://example.test")).headers.get("access-control-allow-origin"), "*");
  assert.equal((await joinFrom(service.url)).status, 200);
  await service.call("PATCH", `/studies/${study.id}`, { origins: [] });
  for (const origin of ["https://example.test", "null"])
    refused(await joinFrom(origin), 403, /may not embed/);
  refused(
    await service.request("PATCH", `/studies/${study.id}`, { origins: ["*"] }),
    422,
    /^origins: entry 1/,
  );
  assert.equal((await service.request("OPTIONS", "/worker/next")).status, 204);
  assert.equal((await service.request("GET", "/studies")).headers.get("access-control-allow-origin"), null);
});

test("a vote takes its two pictures along, and needs neither a renderer nor the study", async () => {
  const study = await draft(service, spec);
  await service.call("POST", `/studies/${study.id}/answers`, "worker,left_size,right_size,answer\nw,15,19,5");
  const { best } = await service.fitted(study.id, 1);
  const ask = () => service.request("POST", `/studies/${study.id}/vote`, { answers: 2 });
  refused(await ask(), 409, /No renderer is connected/);
  const { id } = (await renderUntil(study, () => ask().then((reply) => reply.status === 201 && reply))).body;
  await service.call("DELETE", `/studies/${study.id}`);

  const vote = await service.call("POST", `/studies/${id}/start`);
  for (const [count, name] of ["first", "second"].entries()) {
    const voter = await join(service, vote, name);
    const task = await voter.task();
    const sizes = [];
    for (const asset of task.frames)
      sizes.push(drawn(await service.call("POST", "/worker/asset", { sitting: voter.sitting, asset })).size);
    assert.deepEqual(sizes.map((size) => size.toFixed(4)).sort(), ["15.0000", best.size.toFixed(4)]);
    await voter.answer(task, 5);
    assert.equal((await service.fitted(id, count + 1)).problem, null);
  }
});
