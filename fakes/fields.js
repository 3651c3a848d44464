// Checks of the fields in a request's body.
import { demand } from "./http.js";

/** @typedef {(value: any) => boolean} Check */

/** @type {(most?: number) => Check} */
export const text =
  (most = Infinity) =>
  (value) =>
    typeof value === "string" && value.trim() !== "" && [...value].length <= most;

/** @type {(least: number) => Check} */
export const whole = (least) => (value) => Number.isInteger(value) && value >= least;

/** @type {(...choices: string[]) => Check} */
export const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);

/** @type {(check: Check, least?: number) => Check} */
export const listOf =
  (check, least = 0) =>
  (value) =>
    Array.isArray(value) && value.length >= least && value.every(check);

/** @type {(check: Check) => Check} */
export const optional = (check) => (value) => value === undefined || value === null || check(value);

/** @type {(checks: Record<string, Check>) => Check} */
export const shaped = (checks) => (value) =>
  value?.constructor === Object && Object.entries(checks).every(([name, check]) => check(value[name]));

/** @type {Check} */
export const link = (value) => typeof value === "string" && /^https?:\/\/\S+$/.test(value);

/**
 * Refuses the body, naming the first field that fails its check.
 * @param {Record<string, unknown>} body
 * @param {Record<string, Check>} checks
 */
export function checkFields(body, checks) {
  for (const [name, check] of Object.entries(checks))
    demand(check(body[name]), name in body ? "This value is not valid." : "This field is required.", name);
}
