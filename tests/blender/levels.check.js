import assert from "node:assert/strict";
import { test } from "node:test";
import { favouring, join } from "../support/crowd.js";
import { startService } from "../support/service.js";
import { beside, CUBE, LIGHT, SCENE, SETTINGS, shownStudy, startBlender } from "./blender.js";

test("integers, checkboxes and lists are rendered and applied as what they are", async (t) => {
  const service = await startService();
  const blender = await startBlender({ env: beside(service) });
  t.after(() => blender.stop().finally(() => service.stop()));
  await blender.do("furnish");
  await blender.do("put", SETTINGS, { crowd: "link", budget: 3 });
  const places = [
    [`${CUBE}.modifiers[0]`, "segments"],
    [CUBE, "hide_render"],
    [LIGHT, "type"],
    [`${SCENE}.view_settings`, "view_transform"],
  ];
  for (const place of places) await blender.add(...place);
  const tick = (choice, is_tried) =>
    blender.do("put", `${SETTINGS}.parameters[2].choices["${choice}"]`, { is_tried });
  for (const choice of ["Point", "Sun", "Spot"]) await tick(choice, false);
  await assert.rejects(blender.press("Crowdsource"), /Light Type: Tick from 2 to 32 options/);
  await tick("Sun", true);

  await blender.press("Crowdsource");
  const study = await shownStudy(blender, service);
  const { parameters } = study;
  assert.deepEqual(
    parameters.map(({ type, start }) => [type, start]),
    [
      ["integer", 1],
      ["switch", false],
      ["category", "Sun"],
      ["category", "Filmic"],
    ],
  );
  assert.deepEqual(parameters[2].choices, ["Sun", "Area"]);

  await service.studyWhen(study.id, ({ renderer }) => renderer?.connected);
  const pictures = new Set();
  for (const values of [
    [2, false, "Sun", "Filmic"],
    [2, true, "Sun", "Filmic"],
    [2, false, "Area", "Filmic"],
    [2, false, "Sun", "Raw"],
  ]) {
    const design = Object.fromEntries(parameters.map(({ name }, i) => [name, values[i]]));
    pictures.add((await service.call("POST", `/studies/${study.id}/picture`, { design })).toString("base64"));
  }
  assert.equal(pictures.size, 4);

  await (await join(service, study, "worker")).work(favouring([1, 1, 1, 1]), 3);
  const { best } = await service.fitted(study.id, 3);
  const [segments, hidden, type, view] = parameters.map(({ name }) => best[name]);
  await blender.shows(
    new RegExp(`Best design.*Segments ${segments} .* ${hidden ? "On" : "Off"} .* ${type} .* ${view}`),
  );
  await blender.press("Apply Best Design");
  const applied = [];
  for (const place of places) applied.push(await blender.do("get", place.join(".")));
  assert.deepEqual(applied, [segments, hidden, type.toUpperCase(), view]);
});
