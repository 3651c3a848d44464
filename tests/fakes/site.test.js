import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Participant } from "../../fakes/participant.js";
import { run, until } from "../support/service.js";
import { useFakes } from "./support.js";

const main = fileURLToPath(new URL("../../fakes/main.js", import.meta.url));
const post = (url, fields, headers) =>
  fetch(url, { method: "POST", body: new URLSearchParams(fields), headers, redirect: "manual" });

test("a person takes a place, and the completion link hands their work in", async (t) => {
  const { fakes, publish } = await useFakes(t);
  const study = await publish();
  const { headers } = await post(`${fakes.url}/studies/${study.id}/take`);
  const [submission] = study.submissions;
  assert.equal(
    headers.get("location"),
    `http://127.0.0.1/join/t?p=${submission.participant}&s=${study.id}&i=${submission.id}`,
  );
  const link = `${fakes.url}/prolific/submissions/complete?cc=DONE`;
  assert.equal((await fetch(link)).status, 400);
  for (let i = 0; i < 2; i++) {
    const page = await fetch(link, { headers: { cookie: headers.get("set-cookie").split(";")[0] } });
    assert.match(await page.text(), /Submission received/);
  }
  assert.deepEqual([submission.state, submission.code], ["submitted", "DONE"]);
});

test("names, codes and links stay text on the page", async (t) => {
  const { fakes, publish } = await useFakes(t);
  const markup = '"><marquee>';
  const { id } = fakes.prolific.takePlace(await publish({ name: markup }));
  const pages = [
    await post(`${fakes.url}/submissions/${id}/submit`, { code: markup }),
    await post(`${fakes.url}/links/SONA/take`, { link: markup }),
    await fetch(fakes.url),
  ];
  for (const page of pages) {
    const text = await page.text();
    assert.ok(text.includes("&#60;marquee&#62;") && !text.includes("<marquee"));
  }
});

test("only links to this machine are opened, and only the fakes' own page gives orders", async (t) => {
  const { fakes, publish } = await useFakes(t);
  const elsewhere = "http://127.0.0.1.invalid/join/t";
  assert.throws(() => new Participant(elsewhere), /only open links to this machine/);
  const study = await publish({ external_study_url: elsewhere });
  assert.equal((await post(`${fakes.url}/studies/${study.id}/take`)).status, 400);
  assert.equal(study.submissions[0].state, "returned");
  const foreign = await post(`${fakes.url}/studies/${study.id}/take`, {}, { origin: "http://localhost:1" });
  assert.equal(foreign.status, 403);
});

test("the command runs against the fakes, and its status is passed on", async () => {
  const script = `fetch(process.env.CROWDTUNE_FAKE_PLATFORMS).then((r) => process.exit(r.ok ? 7 : 1))`;
  await assert.rejects(run(process.execPath, [main, process.execPath, "-e", script]), {
    code: 7,
    stdout: /http:\/\/127\.0\.0\.1:\d+\n.*fake-key/,
  });
  await assert.rejects(run(process.execPath, [main]), { code: 2, stderr: /^Usage/ });
  await assert.rejects(run(process.execPath, [main, "./missing"]), { code: 127, stderr: /Cannot run/ });
});

test("a signal reaches the command, and the fakes end with it", async () => {
  const script = `process.on("SIGTERM", () => process.exit(5)); setInterval(console.log, 20, "ready")`;
  const child = spawn(process.execPath, [main, process.execPath, "-e", script]);
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  await until(() => output.includes("ready"));
  child.kill();
  assert.deepEqual(await once(child, "exit"), [5, null]);
});
