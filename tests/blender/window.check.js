import assert from "node:assert/strict";
import { test } from "node:test";
import { join } from "../support/crowd.js";
import { startService, until } from "../support/service.js";
import { beside, CUBE, LIGHT, SETTINGS, shownStudy, startBlender } from "./blender.js";
import { startDisplay } from "./display.js";

test("in a window, the panel follows the study by itself, and unsaved work stays unsaved", async (t) => {
  const [service, display] = [await startService(), await startDisplay()];
  const blender = await startBlender({ env: { ...beside(service), ...display.env }, window: true });
  t.after(() => Promise.all([blender.stop().finally(display.stop), service.stop()]));
  const painted = (pattern) => until(async () => pattern.test(await blender.do("painted")), `${pattern}`);
  await blender.do("show_panels");
  await painted(/Right-click/);
  await blender.add(LIGHT, "energy");
  await blender.add(CUBE, "rotation_euler", "Z");
  await painted(/Cube Euler Rotation Z/);
  await blender.do("put", SETTINGS, { budget: 3 });
  await blender.press("Crowdsource");
  await (await join(service, await shownStudy(blender, service), "scripted-worker")).work();
  await painted(/Finished 3 of 3 answers Best design/);
  assert.equal(await blender.do("get", "is_dirty"), true);
  await blender.press("New Study");
  await painted(/Who answers/);

  await blender.do("call", "preferences.addon_disable", { module: "crowdtune" });
  assert.deepEqual(await blender.children(), []);
});
