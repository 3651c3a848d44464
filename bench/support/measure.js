import { readFile } from "node:fs/promises";

/** Milliseconds that `action` takes. */
export async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

export async function repeatedly(count, action) {
  const times = [];
  for (let i = 0; i < count; i++) times.push(await timed(action));
  return times;
}

export const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** Prints one time, or the median and 95th percentile of several. */
export function report(label, times, note = "") {
  const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0).padStart(7)} ms`;
  const figures = Array.isArray(times)
    ? `${ms(quantile(times, 0.5))}   p95 ${ms(quantile(times, 0.95))}`
    : ms(times);
  console.log(`${label.padEnd(52)}${figures}   ${note}`.trimEnd());
}

/** A process's resident memory in megabytes, at its peak; 0 once it has gone. */
export async function peakMemory(pid) {
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
  return Math.round(Number(status.match(/VmHWM:\s+(\d+)/)?.[1] ?? 0) / 1024);
}

/** Milliseconds of processor time that this process, and each part of the service, has used so far. */
export async function processorTimes(service) {
  const { user, system } = process.cpuUsage();
  const times = { generator: (user + system) / 1000, web: 0, PostgreSQL: 0, engine: 0 };
  for (const { pid, args } of await service.processes()) {
    const stat = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => ")");
    // Its own, and that of children that have ended, in hundredths of a second.
    const ticks = stat.slice(stat.lastIndexOf(")")).split(" ").slice(12, 16);
    const part = /postgres/.test(args) ? "PostgreSQL" : /engine/.test(args) ? "engine" : "web";
    times[part] += ticks.reduce((sum, count) => sum + 10 * count, 0);
  }
  return times;
}
