import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { answerSlider, completionCode, enter, SMALL, startStudy, taskShown } from "../browser/support.js";
import { closePage, launchBrowser, openPage } from "../support/browser.js";
import { draft } from "../support/crowd.js";
import { startService } from "../support/service.js";
import { SteadyCrowd } from "./steady-crowd.js";

const service = await startService();
after(() => service.stop());
const lockFile = join(service.data, "postgres", "postmaster.pid");
const POSTMASTER = /bin\/postgres -D/;

test("under load, whatever is killed, each acknowledged answer is there once and the studies finish", async (t) => {
  // With this default in force, a killed PostgreSQL would forget its last commits.
  await service.sql("ALTER DATABASE postgres SET synchronous_commit = off");
  // Enough for every mishap to take the most answers that it can.
  const crowd = await new SteadyCrowd(service).begin(1000);
  t.after(() => crowd.stop());
  const mishaps = {
    "the database restarts": () => service.kill(POSTMASTER, "SIGINT"),
    "the web service is killed": () => service.kill(/^kore/),
    "only its worker process is": () => service.kill(/^kore.*(wrk|worker)/),
    "the engine is": () => service.kill(/lib\/engine/),
    "PostgreSQL is": () => service.kill(/postgres/),
    "only its first process is": () => service.kill(POSTMASTER),
    "one of its connections is": () => service.kill(/postgres: crowdtune/, "SIGKILL", 1),
    "all are at once, with serve": () => service.crash().then(() => service.start()),
    "only serve is, and is started again at once": () => service.halt("SIGKILL").then(() => service.start()),
  };
  for (const [name, mishap] of Object.entries(mishaps)) await t.test(name, () => crowd.through(mishap));
  await crowd.finishAndAudit();
  assert.ok(crowd.failures.length > 0, "requests were cut off");
  for (const part of ["the web service", "the engine", "PostgreSQL"])
    await service.logs(new RegExp(`${part} ended; starting it again`));
});

test("it starts again whatever a crash has left in PostgreSQL's lock file", async (t) => {
  const { id } = await draft(service, { name: "Still here" });
  const { uid } = (await service.processes()).find(({ args }) => POSTMASTER.test(args));
  const stranger = spawn("sleep", ["120"], { uid });
  t.after(() => stranger.kill());
  for (const damage of [(text) => text.replace(/\d+/, stranger.pid), () => ""]) {
    await service.crash();
    await writeFile(lockFile, damage(await readFile(lockFile, "utf8")));
    await service.start();
    assert.equal((await service.call("GET", `/studies/${id}`)).name, "Still here");
  }
});

test("a worker's page rides out a crash by itself, and shows its code only once the answer is stored", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const study = await startStudy(service, { crowd: { platform: "link", tasks_per_worker: 2 } });
  const page = await openPage(browser, SMALL);
  await enter(page, `${service.url}/join/${study.join_token}`);
  await answerSlider(page);
  await taskShown(page, 1);

  await service.crash();
  await Promise.all([page.waitForEvent("requestfailed"), answerSlider(page)]);
  await page.waitForEvent("requestfailed");
  assert.equal(await page.getByRole("textbox", { name: "Completion code" }).count(), 0);
  await service.start();
  const code = await completionCode(page);
  const { workers } = await service.call("GET", `/studies/${study.id}/workers`);
  assert.deepEqual(
    workers.map((worker) => [worker.code, worker.answers]),
    [[code, 2]],
  );
  await closePage(page);
});
