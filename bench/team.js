// What checking a caller costs, and what a flood of sign-ins does to other requests.
import { draft } from "../tests/support/crowd.js";
import { startService } from "../tests/support/service.js";
import { designer, linkHolder, PASSWORD, share, visitor } from "../tests/support/team.js";
import { processorTimes, repeatedly, report, timed } from "./support/measure.js";

const REQUESTS = 2000;
const FLOOD = 60;

const service = await startService({ env: { CROWDTUNE_TRUSTED_PROXY: "127.0.0.1" } });
try {
  const study = await draft(service);
  const colleague = await designer(service, "colleague");
  await share(service, study, colleague, "manage");
  const show = (who) => () => who.call("GET", `/studies/${study.id}`);
  const used = async () => processorTimes(service).then(({ web, PostgreSQL }) => web + PostgreSQL);
  const callers = {
    "the owner": service,
    "a colleague": colleague,
    "a read-only link": await linkHolder(service, service, study),
  };
  for (const [name, who] of Object.entries(callers)) {
    const before = await used();
    const times = await repeatedly(REQUESTS, show(who));
    report(
      `a study, for ${name}`,
      times,
      `${(((await used()) - before) / REQUESTS).toFixed(2)} ms of processor time`,
    );
  }

  const signIn = (address, name) =>
    visitor(service, { "x-forwarded-for": address }).request("POST", "/session/password", {
      name,
      password: PASSWORD,
    });
  report("signing in", await repeatedly(10, () => signIn("192.0.2.1", "colleague")));
  const flood = Array.from({ length: FLOOD }, (_, i) => signIn("192.0.2.2", `nobody ${i}`));
  await Promise.race(flood);
  report(
    `with ${FLOOD} wrong sign-ins queued: signing in`,
    await timed(() => signIn("192.0.2.1", "colleague")),
  );
  report(`with ${FLOOD} wrong sign-ins queued: a study`, await repeatedly(200, show(service)));
  await Promise.all(flood);
} finally {
  await service.stop();
}
