import { test } from "node:test";
import { PaidStudy } from "./paid-study.js";
import { refused, usePlatforms } from "./support.js";

const { service, fakes } = await usePlatforms();

test("a quote that was priced while its draft had another crowd can't be confirmed", async () => {
  const path = `/studies/${(await new PaidStudy(service, fakes, "prolific").create()).id}`;
  const { crowd } = await service.call("GET", path);
  await service.kill(/lib\/engine/, "SIGSTOP");
  const { id } = await service.call("POST", `${path}/quotes`);
  await service.call("PATCH", path, { crowd: { ...crowd, platform: "connect" } });
  await service.kill(/lib\/engine/, "SIGCONT");
  const { total } = await service.call("GET", `${path}/quotes/${id}`);
  await service.call("PATCH", path, { crowd });
  refused(await service.request("POST", `${path}/quotes/${id}/confirm`, { total }), 409, /has changed/);
});
