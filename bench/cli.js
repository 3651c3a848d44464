// Times the command line, and a slow renderer's lead over one worker.
import { setTimeout as sleep } from "node:timers/promises";
import { launch, sample, writeJson } from "../tests/cli/support.js";
import { draft, join, unitParameters } from "../tests/support/crowd.js";
import { run, startService } from "../tests/support/service.js";
import { repeatedly, report, timed } from "./support/measure.js";

const service = await startService();
try {
  const { id } = await draft(service);
  report("starting any process from Node, for comparison", await repeatedly(20, () => run("true")));
  for (const args of [["--help"], ["signin"], ["list"], ["show", id], ["export", id]])
    report(`crowdtune ${args[0]}`, await repeatedly(20, () => launch(service, args).ended));

  const file = await writeJson(service, "study.json", { parameters: unitParameters(6) });
  const slow = ["sh", "-c", 'sleep 0.2; cp "$0" "$1"', sample, "{out}", "{design}"];
  const renderer = launch(service, ["render", file, "--", ...slow]);
  const worker = await join(service, await renderer.study(), "w");
  let [task, waits] = [undefined, 0];
  report("renderer of 0.2 s a frame: first task", await timed(async () => (task = await worker.task())));
  for (let i = 0; i < 6; i++) {
    await sleep(8000);
    await worker.answer(task, (i + 1) / 8);
    waits += (await worker.next()).type === "wait";
    task = await worker.task();
  }
  console.log(`a worker who takes 8 s a task then waited for ${waits} of 6 tasks`);
  renderer.child.kill();
} finally {
  await service.stop();
}
