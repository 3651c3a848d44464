// Times the Blender add-on in a window, on the default scene in Cycles, with a scripted worker.
import { setTimeout as sleep } from "node:timers/promises";
import { beside, LIGHT, SETTINGS, shownStudy, socket, startBlender } from "../../tests/blender/blender.js";
import { startDisplay } from "../../tests/blender/display.js";
import { join } from "../../tests/support/crowd.js";
import { startService } from "../../tests/support/service.js";
import { report, timed } from "../support/measure.js";

const FRAMES = { size: 320, samples: 4, stops: 17 };
const TASKS = 5;
const THINKING_MS = 8000;

const [service, display] = [await startService(), await startDisplay()];
const blender = await startBlender({ env: { ...beside(service), ...display.env }, window: true });
try {
  await blender.do("show_panels");
  await blender.do("put", SETTINGS, FRAMES);
  await blender.add(LIGHT, "energy");
  await sleep(3000);
  await blender.do("longest_stall");
  await blender.add(socket("Base Color"), "default_value");
  await sleep(2000);
  report("Blender: a redraw of the window, with no study", await blender.do("longest_stall"));

  let worker, task;
  const untilFirst = await timed(async () => {
    report("Blender: Crowdsource returns", await timed(() => blender.do("press", "Crowdsource")));
    worker = await join(service, await shownStudy(blender, service), "scripted-worker");
    task = await worker.task();
  });
  report("Blender: Crowdsource to the first task", untilFirst, JSON.stringify(FRAMES));
  report("Blender: longest stall until then", await blender.do("longest_stall"));

  const waits = [];
  for (let i = 0; i < TASKS; i++) {
    await sleep(THINKING_MS);
    await worker.answer(task, 0.25);
    waits.push(await timed(async () => (task = await worker.task())));
  }
  report("Blender: wait for a task, at 8 s an answer", waits);
  report("Blender: longest stall while rendering", await blender.do("longest_stall"));
} finally {
  await Promise.all([blender.stop().finally(display.stop), service.stop()]);
}
