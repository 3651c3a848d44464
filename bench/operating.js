// Times moving a large study, backing up and restoring, and coming back from a crash.
import { stat } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { draft, favouring, join, running, unitParameters } from "../tests/support/crowd.js";
import { command, newService, run, startService } from "../tests/support/service.js";
import { peakMemory, report, timed } from "./support/measure.js";
import { randomPairs } from "./support/pairs.js";

const ANSWERS = 100_000;
const [service, copy] = [await startService(), await newService()];
const crowdtune = (on, ...args) => timed(() => run(command, args, { env: on.env }));
const size = async (file) => `${Math.round((await stat(file)).size / 2 ** 20)} MB file`;

async function webMemory(on) {
  const web = (await on.processes()).filter(({ args }) => args.startsWith("kore"));
  return `web service's peak ${Math.max(...(await Promise.all(web.map(({ pid }) => peakMemory(pid)))))} MB`;
}

try {
  const [archive, backup] = ["study.crowdtune", "all.backup"].map((name) => joinPath(service.folder, name));
  const { id, parameters } = await draft(service, { mode: "map", parameters: unitParameters(6) });
  await service.call(
    "POST",
    `/studies/${id}/answers`,
    randomPairs(parameters, ANSWERS, favouring(parameters.map(() => 0.7))),
  );
  await service.fitted(id, ANSWERS);
  report(`back up ${ANSWERS} answers`, await crowdtune(service, "backup", backup), await size(backup));
  report("restore them", await crowdtune(copy, "restore", backup));

  await copy.start();
  report("pack their study", await crowdtune(copy, "pack", id, "-o", archive), await size(archive));
  report("unpack it", await crowdtune(copy, "unpack", archive), await webMemory(copy));
  await copy.halt();

  const worker = await join(service, await running(service), "w");
  const task = await worker.task();
  await service.crash();
  report(
    "after a crash, from starting to a stored answer",
    await timed(() => service.start().then(() => worker.answer(task, 0.5))),
  );
} finally {
  await Promise.all([service.stop(), copy.stop()]);
}
