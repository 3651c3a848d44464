// What the tests of paid crowds share: the real service, facing fakes that each test finds in order.
import { after, afterEach } from "node:test";
import { isOpen } from "../../fakes/market.js";
import { startFakes } from "../../fakes/server.js";
import { useService } from "../api/support.js";
import { until } from "../support/service.js";
import { PaidStudy, storeKey } from "./paid-study.js";

export { expireLeases, refused } from "../api/support.js";
export { until };
export * from "./paid-study.js";

export const PLATFORMS = ["prolific", "connect"];

const switches = (market) => Object.entries(market).filter(([, value]) => typeof value !== "object");

/** After each test, its studies are audited and finished, and the fakes' switches are put back. */
export async function usePlatforms() {
  const fakes = await startFakes();
  const service = await useService({ env: { CROWDTUNE_FAKE_PLATFORMS: fakes.url } });
  after(() => fakes.stop());
  for (const platform of PLATFORMS) await storeKey(service, platform);

  const usual = PLATFORMS.map((platform) => [fakes[platform], Object.fromEntries(switches(fakes[platform]))]);
  const studies = [];
  afterEach(async () => {
    fakes.faults.clear();
    for (const [market, settings] of usual) Object.assign(market, settings);
    for (const study of studies.splice(0)) {
      const { market, remote } = study;
      for (const submission of remote?.submissions ?? [])
        if (submission.state === "submitted") market.approve(submission);
        else market.release(submission, "returned");
      await service.request("POST", `${study.path}/finish`);
      await until(() => !remote || !isOpen(remote), `study ${study.id} to stop`);
      study.audit();
    }
  });

  async function create(platform, spec) {
    studies.push(await new PaidStudy(service, fakes, platform).create(spec));
    return studies.at(-1);
  }
  async function launch(platform, spec) {
    const study = await create(platform, spec);
    await study.buy();
    return study.opened();
  }
  return { service, fakes, create, launch };
}

/** The rows of a CSV export whose fields hold no commas, as objects. */
export function csvRows(bytes) {
  const [names, ...rows] = String(bytes)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
}
