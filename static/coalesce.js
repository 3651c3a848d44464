import { sleep } from "./api.js";

/**
 * Returns a trigger for `job`. Runs never overlap and are at least `gapMs` apart, and every trigger is followed
 * by a run that starts after it. `job` handles its own errors.
 * @param {() => Promise<void>} job
 * @param {number} gapMs
 */
export function coalesce(job, gapMs) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await job();
      await sleep(gapMs);
    }
    running = false;
  };
}
