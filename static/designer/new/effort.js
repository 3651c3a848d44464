import { count } from "../../format.js";
import { PLATFORMS } from "../crowd/platforms.js";

/** @import { Platform } from "../../types.js" */

/**
 * What a budget will take from a crowd, or what comes next, in a sentence.
 * @param {Platform} platform
 * @param {number} budget
 * @param {number} tasksEach
 */
export function effort(platform, budget, tasksEach) {
  if (!(budget >= 1 && tasksEach >= 1)) return "";
  if (platform === "rehearsal") return "The result follows a made-up taste, not a person's.";
  if (platform === "me") return "You can finish early, or add more later.";
  if (PLATFORMS[platform].paid) return "You see the price before anything is spent.";
  if (platform !== "link") return "Next you get the link to post.";
  const people = count(Math.ceil(budget / tasksEach), "person", "people");
  return `About ${people}, at ${count(Math.min(tasksEach, budget), "task")} each.`;
}
