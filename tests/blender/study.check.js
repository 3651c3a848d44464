import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { after, before, test } from "node:test";
import { changed } from "../support/arrays.js";
import { join } from "../support/crowd.js";
import { run, startService, until } from "../support/service.js";
import { beside, CUBE, LIGHT, SCENE, SETTINGS, shownStudy, socket, startBlender } from "./blender.js";

let service;
before(async () => (service = await startService()));
after(() => service.stop());

async function designer(t, settings, env = beside(service)) {
  const blender = await startBlender({ env });
  t.after(() => blender.stop());
  await blender.do("put", SETTINGS, { crowd: "link", ...settings });
  return blender;
}

async function begin(blender) {
  await blender.press("Crowdsource");
  return shownStudy(blender, service);
}

async function brightness(image) {
  const file = joinPath(service.folder, "frame.webp");
  await writeFile(file, image);
  return Number((await run("vips", ["avg", file])).stdout);
}

async function picture(study, design) {
  await service.studyWhen(study.id, ({ renderer }) => renderer?.connected);
  return service.call("POST", `/studies/${study.id}/picture`, { design });
}

const startOf = (study) => Object.fromEntries(study.parameters.map(({ name, start }) => [name, start]));

test("a worker who picks the brightest frame brightens the scene, and undo brings it back", async (t) => {
  const blender = await designer(t, { budget: 8, goal: "Bright — très clair" });
  await blender.add(LIGHT, "energy");
  await blender.add(socket("Base Color"), "default_value", "G");
  const scene = async () => [
    await blender.do("get", `${LIGHT}.energy`),
    await blender.do("get", `${socket("Base Color")}.default_value`),
    await blender.do("get", `${SCENE}.render.resolution_x`),
    await blender.do("get", "filepath"),
  ];
  const original = await scene();
  const study = await begin(blender);
  assert.equal(study.goal.text, "Bright — très clair");
  assert.deepEqual(study.parameters[0], {
    ...{ name: "Light Power", label: "Light Power", type: "real" },
    ...{ min: 250, max: 4000, scale: "log", start: 1000 },
  });
  await blender.shows(/Only this computer can open the link/);

  const worker = await join(service, study, "scripted-worker");
  for (let task; (task = await worker.task()).type !== "done";) {
    const levels = [];
    for (const asset of task.frames)
      levels.push(
        await brightness(await service.call("POST", "/worker/asset", { sitting: worker.sitting, asset })),
      );
    assert.equal(levels.length, 5);
    assert.ok(new Set(levels).size > 1, `the frames differ: ${levels}`);
    await worker.answer(task, levels.indexOf(Math.max(...levels)) / (levels.length - 1));
  }
  const { best } = await service.fitted(study.id, 8);
  assert.ok(best["Light Power"] > 2000, JSON.stringify(best));
  await blender.shows(
    new RegExp(`Finished 8 of 8 answers.* Light Power ${Math.round(best["Light Power"])} `),
  );
  assert.deepEqual(await scene(), original);

  await blender.press("Apply Best Design");
  const [power, colour] = await scene();
  assert.equal(power, Math.fround(best["Light Power"]));
  assert.deepEqual(colour, changed(original[1], 1, Math.fround(best["Material Base Color G"])));
  await blender.do("call", "ed.undo");
  assert.deepEqual(await scene(), original);

  await blender.do("put", LIGHT, { name: "Renamed" });
  await blender.press("Apply Best Design");
  assert.deepEqual(await blender.do("get", `${socket("Base Color")}.default_value`), colour);
  await until(() => /Warning: .* but for Light Power: It has been renamed/.test(blender.log));
  await blender.press("More Answers");
  await blender.shows(/Running 8 of 28/);
});

for (const engine of ["CYCLES", "BLENDER_EEVEE"])
  test(`each kind of property changes the picture in ${engine}, and leaves no trace in the next`, async (t) => {
    const blender = await designer(t, { crowd: "rehearsal", budget: 1 });
    const stray = joinPath(blender.folder, "stray");
    await blender.do("furnish");
    await blender.do("add_file_output", stray);
    await blender.do("put", `${SCENE}.render`, { engine });
    await blender.add('cameras["Camera"]', "lens");
    await blender.add('worlds["World"].node_tree.nodes["Background"].inputs[1]', "default_value");
    await blender.add(socket("Metallic"), "default_value");
    await blender.add(LIGHT, "color", "R");
    await blender.add(CUBE, "rotation_euler", "Z");
    await blender.add(`${CUBE}.modifiers[0]`, "segments");
    await blender.add(`${CUBE}.modifiers[1]`, "Input_1", "Z");
    await blender.add("shape_keys[0].key_blocks[1]", "value");
    await blender.add(`${SCENE}.view_settings`, "exposure");
    await blender.press("Crowdsource");
    await blender.shows(/Finished/);
    const [study] = (await service.call("GET", "/studies")).studies;

    const start = startOf(study);
    const first = await picture(study, start);
    for (const { name, min, max } of study.parameters)
      assert.ok(
        !first.equals(await picture(study, { ...start, [name]: start[name] === max ? min : max })),
        name,
      );
    // With the server's pictures gone, the start is rendered again, after all the others.
    await service.sql(`DELETE FROM frame WHERE study_id = ${study.id}`);
    assert.ok(first.equals(await picture(study, start)));
    assert.equal((await blender.children()).length, 1);
    assert.equal(await blender.do("threads"), 1, "a second Python thread can crash Blender");
    assert.ok(!existsSync(stray), "the compositor wrote no files");
  });

test("the copy finds a texture that lies beside the designer's file", async (t) => {
  const blender = await designer(t);
  await run("vips", ["black", joinPath(blender.folder, "night.png"), "8", "8"]);
  await blender.do("call", "wm.save_as_mainfile", { filepath: joinPath(blender.folder, "scene.blend") });
  await blender.do("add_sky", "//night.png");
  await blender.add(LIGHT, "energy");
  const study = await begin(blender);
  // Blender paints a missing texture bright pink.
  assert.ok((await brightness(await picture(study, startOf(study)))) < 40);
  assert.equal(await blender.do("get", 'images["night.png"].filepath'), "//night.png");
});

test("a rehearsal's result is called simulated", async (t) => {
  const blender = await designer(t, { crowd: "rehearsal", budget: 5 });
  await blender.add(LIGHT, "energy");
  await blender.press("Crowdsource");
  const { text } = await blender.shows(/Finished.*Best design \(simulated\)/);
  assert.doesNotMatch(text, /join/);
  await blender.do("call", "object.editmode_toggle");
  await assert.rejects(blender.press("Apply Simulated Design"), /Switch to Object Mode/);
  await blender.do("call", "object.editmode_toggle");
  await blender.press("Apply Simulated Design");
  assert.notEqual(await blender.do("get", `${LIGHT}.energy`), 1000);
});

test("pause, resume and finish reach the server, and Answer opens the link", async (t) => {
  const browser = joinPath(service.folder, "browser");
  await writeFile(browser, '#!/bin/sh\necho "$1" > "$0.opened"\n', { mode: 0o755 });
  const opened = (pattern) =>
    until(async () => pattern.test(await readFile(`${browser}.opened`, "utf8").catch(() => "")));
  const blender = await designer(t, { crowd: "me" }, { ...beside(service), BROWSER: browser });
  await blender.add(LIGHT, "energy");
  const study = await begin(blender);
  assert.equal(study.crowd.platform, "me");
  await blender.press("Answer");
  await opened(new RegExp(`^${service.url}/join/${study.join_token}\n`));
  await blender.press("Open in Browser");
  await opened(/\/signin#/);
  await assert.rejects(blender.do("call", "crowdtune.apply"), /no best design/);
  for (const [button, state] of Object.entries({ Pause: "paused", Resume: "running", Finish: "finished" })) {
    await blender.press(button);
    await service.studyWhen(study.id, (now) => now.state === state);
  }
});

test("after a restart, rendering resumes from the copy, and no file holds the key", async (t) => {
  const blender = await designer(t, {}, {});
  await blender.do("prefer", { url: `${service.url}/`, key: service.key });
  await blender.do("call", "wm.save_userpref");
  await blender.add(`${CUBE}`, "pass_index");
  await blender.add(LIGHT, "energy");
  const study = await begin(blender);
  const first = await picture(study, startOf(study));
  const [child] = await blender.children();
  const filepath = joinPath(blender.folder, "my scene.blend");
  await blender.do("put", CUBE, { location: [0, 0, 2] });
  await blender.do("call", "wm.save_as_mainfile", { filepath, compress: false });
  const { stdout } = await run("grep", ["-rlF", "-e", service.key.trim(), blender.folder]);
  assert.match(stdout, /^[^\n]*userpref.blend\n$/);

  blender.process.kill("SIGKILL");
  await until(async () => !/\) [^Z]/.test(await readFile(`/proc/${child}/stat`, "utf8").catch(() => "")));
  blender.start(filepath);
  await blender.shows(/Not connected/);
  await blender.press("Resume Rendering");
  assert.equal((await shownStudy(blender, service)).id, study.id);
  assert.ok(first.equals(await picture(study, { ...startOf(study), "Cube Pass Index": 1 })));
  await (await join(service, study, "after-restart")).work(undefined, 4);
  await blender.shows(/4 of 105/);

  await blender.press("Stop Rendering");
  assert.deepEqual(await blender.children(), []);
});

test("undoing Crowdsource loses no study, and its copy can be deleted", async (t) => {
  const blender = await designer(t);
  await blender.add(LIGHT, "energy");
  const study = await begin(blender);
  await blender.do("call", "ed.undo");
  await blender.press((await blender.shows(/^Crowdsource$/)).buttons.find((text) => /^Scene, /.test(text)));
  assert.equal((await shownStudy(blender, service)).id, study.id);
  const folder = joinPath(
    blender.folder,
    "profile/datafiles/crowdtune",
    await blender.do("get", `${SETTINGS}.run`),
  );
  await blender.press("New Study");
  assert.ok(existsSync(folder));
  await blender.press("Delete the Study's Copy of the Scene");
  assert.ok(!existsSync(folder));
  assert.deepEqual(await blender.children(), []);
});
