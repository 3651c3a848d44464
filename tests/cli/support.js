import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { command, until } from "../support/service.js";

export const sample = join(dirname(command), "share", "static", "samples", "coffee.png");

/** Starts the command against a service. `ended` gives its status and output. */
export function launch(service, args, { cwd = service.folder, env } = {}) {
  const cache = { XDG_CACHE_HOME: join(service.folder, "cache") };
  const child = spawn(command, args.map(String), {
    cwd,
    env: { ...service.env, ...cache, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  for (const name in output) child[name].on("data", (text) => (output[name] += text));
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  const says = (pattern) =>
    until(() => {
      if (child.exitCode && !pattern.test(output.stderr)) throw new Error(output.stderr);
      return output.stderr.match(pattern);
    }, String(pattern));
  /** The study that it has announced. */
  const study = async () => service.call("GET", `/studies/${(await says(/Study (\d+) is at/))[1]}`);
  return { child, ended, says, study };
}

export async function writeJson(service, name, value) {
  await writeFile(join(service.folder, name), JSON.stringify(value));
  return name;
}
