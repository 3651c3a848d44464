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
