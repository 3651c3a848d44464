// The data of every release must open whole in every later one.
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { startFakes } from "../../fakes/server.js";
import { command, newService, run } from "../support/service.js";
import { assertWhole } from "./survey.js";

const folder = fileURLToPath(new URL("fixtures/", import.meta.url));

for (const name of readdirSync(folder).filter((file) => file.endsWith(".backup")))
  test(`the data in ${name} opens whole, and its studies go on`, async (t) => {
    const fakes = await startFakes();
    const service = await newService({ env: { CROWDTUNE_FAKE_PLATFORMS: fakes.url } });
    t.after(() => Promise.all([service.stop(), fakes.stop()]));
    await run(command, ["restore", folder + name], { env: service.env });
    await service.start();
    await assertWhole(service, JSON.parse(readFileSync(folder + name.replace(/backup$/, "json"))));
  });
