import assert from "node:assert/strict";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join as joinPath, resolve } from "node:path";
import { after, test } from "node:test";
import { draft, join } from "../support/crowd.js";
import { startService } from "../support/service.js";
import { launch, sample, writeJson } from "./support.js";

const service = await startService();
after(() => service.stop());
const parameters = [{ name: "size", min: -5, max: 5 }];
const spec = { subject: { kind: "rendered", frames: 3 }, parameters, budget: { answers: 3 }, seed: 1 };
const svg = (inside) => `<svg xmlns="http://www.w3.org/2000/svg">${inside}</svg>`;
const frameOf = (worker, asset) => service.call("POST", "/worker/asset", { sitting: worker.sitting, asset });

function render(t, args, options) {
  const renderer = launch(service, ["render", ...args], options);
  t.after(() => renderer.child.kill());
  return renderer;
}

test("a command draws each frame from its arguments, with no shell, and ends with the study", async (t) => {
  const words = ["echo", svg("<desc>{size} $HOME; `id`</desc>")];
  const renderer = render(t, [await writeJson(service, "a.json", spec), "--exit", "--", ...words]);
  const study = await renderer.study();
  const worker = await join(service, study, "w");
  const task = await worker.task();
  for (const [i, asset] of task.frames.entries()) {
    const [, size] = String(await frameOf(worker, asset)).match(/<desc>(\S+) \$HOME; `id`</);
    assert.ok(Math.abs(size - (10 * task.points[i][0] - 5)) < 1e-4);
  }
  await worker.work();
  assert.equal((await renderer.ended).status, 0);
  const { best } = await service.call("GET", `/studies/${study.id}`);
  const picture = await service.call("POST", `/studies/${study.id}/picture`, { design: best });
  assert.ok(Math.abs(String(picture).match(/<desc>(\S+)/)[1] - best.size) < 1e-4);
});

test("a failing command tells the designer and shows workers nothing, and goes on when run again", async (t) => {
  const study = await draft(service, { parameters });
  const script = `test -e ink || { echo out of ink >&2; exit 7; }; test -z "$CROWDTUNE_KEY" && echo '${svg("'$(cat $0)'")}' > $1`;
  const args = [study.id, "--format", "svg", "--", "sh", "-c", script, "{design}", "{out}"];
  const failed = await render(t, args).ended;
  assert.equal(failed.status, 6);
  assert.match(failed.stderr, /sh ended with status 7: out of ink/);
  const broken = await service.call("GET", `/studies/${study.id}`);
  assert.match(broken.problem, /out of ink/);
  const worker = await join(service, broken, "w");
  assert.equal((await worker.next()).reason, "rendering");

  await writeFile(joinPath(service.folder, "ink"), "");
  const renderer = render(t, args, { env: { CROWDTUNE_KEY: service.key } });
  assert.match(String(await frameOf(worker, (await worker.task()).original)), /{"size": 0.0}/);
  assert.match(
    String(await service.call("POST", `/studies/${study.id}/picture`, { design: [1.25] })),
    /1.25/,
  );

  // With the service's frames gone and the command broken again, only the cache can supply this one.
  renderer.child.kill();
  await renderer.ended;
  await service.call("POST", `/studies/${study.id}/finish`);
  await service.sql(`DELETE FROM frame WHERE study_id = ${study.id} AND NOT keep`);
  await rm(joinPath(service.folder, "ink"));
  render(t, args);
  assert.match(
    String(await service.call("POST", `/studies/${study.id}/picture`, { design: [1.25] })),
    /1.25/,
  );
});

test("a command that hangs, writes nothing, or ignores a parameter is named", async (t) => {
  const file = await writeJson(service, "b.json", spec);
  for (const [args, status, message] of [
    [["--timeout", 1, "-j", 3, "--", "sh", "-c", "exec sleep 60", "{size}"], 6, /took more than 1 s/],
    [["--", "true", "{size}", "{out}"], 6, /wrote no picture/],
    [["--", "echo", "{size}"], 6, /not an image/],
    [["--", "echo", "{sise}"], 2, /has no {size}/],
    [["--", "no-such-program", "{size}"], 2, /no program no-such-program/],
  ]) {
    const outcome = await render(t, [file, ...args]).ended;
    assert.equal(outcome.status, status, outcome.stderr);
    assert.match(outcome.stderr, message);
  }
});

test("the examples run as the manual gives them", async (t) => {
  const manual = await readFile(new URL("../../docs/cli.md", import.meta.url), "utf8");
  const lines = manual.split("run from that folder")[1].match(/(?<=^crowdtune render ).*/gm);
  assert.equal(lines.length, 3);
  for (const line of lines) {
    const renderer = render(t, line.replace("YOUR.jpg", sample).split(" "), {
      cwd: resolve("integrations/render"),
    });
    const worker = await join(service, await renderer.study(), "w");
    const { frames } = await worker.task();
    assert.notDeepEqual(await frameOf(worker, frames[0]), await frameOf(worker, frames[8]), line);
    renderer.child.kill();
  }
});
