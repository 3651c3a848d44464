import assert from "node:assert/strict";
import { test } from "node:test";
import { freePort } from "../support/service.js";
import { CUBE, LIGHT, SCENE, SETTINGS, socket, startBlender } from "./blender.js";

async function furnished(t) {
  const env = { CROWDTUNE_URL: `http://127.0.0.1:${await freePort()}`, CROWDTUNE_KEY: "unused" };
  const blender = await startBlender({ env });
  t.after(() => blender.stop());
  await blender.do("furnish");
  return blender;
}

test("each kind of property is added with a name and a range around its value", async (t) => {
  const blender = await furnished(t);
  await blender.add(LIGHT, "energy");
  await blender.add('cameras["Camera"]', "lens");
  await blender.add(socket("Base Color"), "default_value");
  await blender.add(socket("Roughness"), "default_value");
  await blender.add('worlds["World"].node_tree.nodes["Background"].inputs[1]', "default_value");
  await blender.add(CUBE, "location", "Z");
  await blender.add(CUBE, "rotation_euler", "X");
  await blender.add(CUBE, "glow");
  await blender.add(`${CUBE}.modifiers[0]`, "segments");
  await blender.add(`${CUBE}.modifiers[1]`, "Input_1", "Y");
  await blender.add("shape_keys[0].key_blocks[1]", "value");
  await blender.add(`${SCENE}.view_settings`, "exposure");
  assert.deepEqual(await blender.do("rows"), {
    "Light Power": [250, 4000, true],
    "Camera Focal Length": [25, 100, true],
    "Material Base Color R": [0.45, 1, false],
    "Material Base Color G": [0.45, 1, false],
    "Material Base Color B": [0.45, 1, false],
    "Material Roughness": [0, 1, false],
    "World Strength": [0.5, 2, true],
    "Cube Location Z": [-1, 1, false],
    "Cube Euler Rotation X": [-0.524, 0.524, false],
    "Cube glow": [0, 1, false],
    'Cube Odd "bevel"]. é Segments': [1, 3, false],
    "Cube Nodes Offset Y": [-2, 2, false],
    "Cube Spike": [0, 1, false],
    "Scene Exposure": [-2, 2, false],
  });
});

test("any number's range holds its value and keeps to its limits", async (t) => {
  assert.ok((await (await furnished(t)).do("suggest_everywhere", 1)) > 300);
});

test("the menu offers only what can be tuned", async (t) => {
  const blender = await furnished(t);
  const entries = (parent, name) => blender.do("right_click", parent, name);
  assert.deepEqual(await entries(LIGHT, "color"), ["Add All to Crowdtune Study", "R", "G", "B"]);
  for (const name of ["name", "type", "is_evaluated", "users", "matrix_world", "modifiers", "data"])
    assert.deepEqual(await entries(CUBE, name), [], name);
  for (const name of ["hide_render", "rotation_mode"])
    assert.deepEqual(await entries(CUBE, name), ["Add to Crowdtune Study"], name);
  assert.deepEqual(await entries(SETTINGS, "budget"), []);
  assert.deepEqual(await entries("brushes[0]", "strength"), []);
});

test("a number is added once, and like-named ones are told apart", async (t) => {
  const blender = await furnished(t);
  await blender.add(CUBE, "scale", "Y");
  await assert.rejects(blender.add(CUBE, "scale", "Y"), /in the study already/);
  await blender.add(CUBE, "scale");
  await blender.add('materials["Material"]', "roughness");
  await blender.add(socket("Roughness"), "default_value");
  assert.equal(await blender.do("get", 'materials["Material"].users'), 1);
  await blender.do("put", SETTINGS, { selected: 0 });
  await blender.press("Remove Property");
  const names = ["Cube Scale X", "Cube Scale Z", "Material Roughness", "Material Roughness 2"];
  assert.deepEqual(Object.keys(await blender.do("rows")), names);
});

test("a path is data", async (t) => {
  const blender = await furnished(t);
  for (const [collection, path] of [
    ["objects", "location[0] + 1"],
    ["objects", "__class__.__name__"],
    ["objects", "name"],
    ["filepath", "location"],
    ["batch_remove", "location"],
  ])
    await assert.rejects(
      blender.do("call", "crowdtune.add", { collection, block: "Cube", path }),
      /^Error: Error: It (has been renamed|is not a number)/,
    );
  assert.deepEqual(await blender.do("rows"), {});
});

test("a study that could not work is refused, with the cause", async (t) => {
  const blender = await furnished(t);
  const refused = (cause) => assert.rejects(blender.press("Crowdsource"), cause);
  const range = (values) => blender.do("put", `${SETTINGS}.parameters[0]`, values);
  await refused(/Add a property first/);
  await blender.add(socket("Roughness"), "default_value");
  await range({ low: 0.8, high: 0.2 });
  await refused(/Material Roughness: From must be less than To/);
  await blender.shows(/From must be less than To/);
  await range({ low: 0, high: 2 });
  await refused(/cannot go above 1/);
  await range({ high: 1, is_log: true });
  await refused(/must begin above 0/);
  await range({ is_log: false });
  await blender.do("invoke", socket("Roughness"), "keyframe_insert", "default_value");
  await refused(/keyframes or a driver/);
  await blender.press("Remove Property");
  await assert.rejects(blender.add(socket("Roughness"), "default_value"), /keyframes or a driver/);

  await blender.add(`${CUBE}.modifiers[0]`, "width");
  await blender.do("call", "object.delete");
  await refused(/renamed or deleted/);
  await blender.do("put", SCENE, { camera: null });
  await refused(/needs a camera/);
});
