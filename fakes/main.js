// node fakes/main.js COMMAND...: runs the command against the fake platforms, and ends when it does.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:os";
import { startFakes } from "./server.js";

/** @type {(message: string, status: number) => never} */
function fail(message, status) {
  console.error(message);
  process.exit(status);
}

const [command, ...args] = process.argv.slice(2);
if (!command || command.startsWith("-"))
  fail("Usage: node fakes/main.js COMMAND...\nFor example: node fakes/main.js build/crowdtune serve", 2);

const port = process.env.CROWDTUNE_FAKES_PORT ?? "0";
// A fresh seed, so that no id repeats one that the service remembers from an earlier run.
const fakes = await startFakes({ port: Number(port), seed: randomUUID() }).catch((error) =>
  fail(`The fakes cannot listen on port ${port}: ${error.message}`, 1),
);
console.log(`Fake platforms: ${fakes.url}\nTheir key, for Prolific and Connect: ${fakes.prolific.key}`);

const env = { ...process.env, CROWDTUNE_FAKE_PLATFORMS: fakes.url };
const child = spawn(command, args, { env, stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
  process.on(signal, () => child.kill(signal));

const [status, signal] = await once(child, "exit").catch((error) =>
  fail(`Cannot run ${command}: ${error.message}`, 127),
);
process.exit(status ?? 128 + constants.signals[/** @type {NodeJS.Signals} */ (signal)]);
