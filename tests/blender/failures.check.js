import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join as joinPath } from "node:path";
import { after, before, test } from "node:test";
import { join } from "../support/crowd.js";
import { startService, until } from "../support/service.js";
import { beside, LIGHT, SETTINGS, shownStudy, startBlender } from "./blender.js";

let service;
before(async () => (service = await startService()));
after(() => service.stop());

async function ready(t, env = beside(service)) {
  const blender = await startBlender({ env });
  t.after(() => blender.stop());
  await blender.add(LIGHT, "energy");
  await blender.add(LIGHT, "color");
  return blender;
}

async function begin(blender) {
  await blender.press("Crowdsource");
  const study = await shownStudy(blender, service);
  return { study, worker: await join(service, study, "scripted-worker") };
}

test("a frame that cannot be rendered is told to the server and the panel, and no worker", async (t) => {
  const blender = await ready(t);
  await blender.do("invoke", LIGHT, "keyframe_insert", "energy");
  await blender.do("push_down", LIGHT);
  const { study, worker } = await begin(blender);
  await blender.shows(/^Resume Rendering$/);
  await blender.shows(/Light Power is animated/);
  assert.match((await service.call("GET", `/studies/${study.id}`)).problem, /Light Power is animated/);
  assert.equal((await worker.next()).type, "wait");
  await until(async () => (await blender.children()).length === 0);
});

test("a damaged copy stops the rendering, which resumes once it is mended", async (t) => {
  const blender = await ready(t);
  const { study, worker } = await begin(blender);
  await blender.press("Stop Rendering");
  const token = await blender.do("get", `${SETTINGS}.run`);
  const copy = joinPath(blender.folder, "profile/datafiles/crowdtune", token, "scene.blend");
  const sound = await readFile(copy);
  await writeFile(copy, "not a scene");
  await blender.press("Resume Rendering");
  await blender.shows(/stopped with status 1.*format is not supported/);
  await blender.shows(/^Resume Rendering$/);
  await writeFile(copy, sound);
  await blender.press("Resume Rendering");
  await worker.work(undefined, 2);
  assert.equal((await service.call("GET", `/studies/${study.id}`)).problem, null);
});

test("the study outlives a crash of the background Blender, and a restart of the server", async (t) => {
  const blender = await ready(t);
  const { study, worker } = await begin(blender);
  await worker.work(undefined, 1);
  process.kill((await blender.children())[0], "SIGKILL");
  await worker.work(undefined, 4);
  await service.halt();
  await blender.shows(/Could not reach .* Trying again/);
  await service.start();
  await worker.work(undefined, 4);
  await blender.shows(/^Running 9 of 105/);

  await service.call("DELETE", `/studies/${study.id}`);
  await blender.shows(/^Resume Rendering$/);
  await until(async () => (await blender.children()).length === 0);
});

test("a missing key, a wrong key and a wrong address are each named", async (t) => {
  const blender = await ready(t, { CROWDTUNE_URL: service.url, CROWDTUNE_DATA: service.folder });
  await assert.rejects(blender.press("Crowdsource"), /No key for/);
  await blender.do("prefer", { url: "127.0.0.1:8700", key: "wrong" });
  await assert.rejects(blender.press("Crowdsource"), /must be like http/);
  await blender.do("prefer", { url: "" });
  await blender.press("Crowdsource");
  await blender.shows(/refused the key/);

  const paths = [];
  const redirecting = createServer((request, reply) => {
    paths.push(request.url);
    reply.writeHead(302, { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  await once(redirecting, "listening");
  t.after(() => redirecting.close());
  await blender.do("prefer", { url: `http://127.0.0.1:${redirecting.address().port}` });
  await blender.press("Try Again");
  await blender.shows(/answered 302/);
  assert.deepEqual(paths, ["/api/v1/service"]);

  await blender.do("prefer", { url: "", key: service.key });
  await blender.press("Try Again");
  await blender.shows(/^Running 0 of 105/);
});

test("a study is not mistaken for another server's of the same id", async (t) => {
  const servers = [await startService(), await startService()];
  t.after(() => Promise.all(servers.map((server) => server.stop())));
  const blender = await ready(t, beside(servers[0]));
  await blender.press("Crowdsource");
  const { id, subject, parameters } = await shownStudy(blender, servers[0]);
  assert.equal((await servers[1].call("POST", "/studies", { subject, parameters })).id, id);
  await blender.press("Stop Rendering");
  await blender.do("prefer", { url: servers[1].url, key: servers[1].key });
  await blender.press("Resume Rendering");
  await blender.shows(/begun on another server/);
  assert.equal((await servers[1].call("GET", `/studies/${id}`)).state, "draft");
});

test("without online access, only this computer may be reached", async (t) => {
  const blender = await ready(t);
  for (const url of ["http://127.0.0.1:8700", "http://localhost", "http://[::1]:8700"])
    assert.equal(await blender.do("may_reach_offline", url), true, url);
  assert.equal(await blender.do("may_reach_offline", "https://localhost.invalid"), false);
});
