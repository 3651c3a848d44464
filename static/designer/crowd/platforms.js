// Who can answer a study, and the settings that each crowd takes.

/** @import { Platform } from "../../types.js" */

/**
 * One field of a study's `crowd`. Left empty, it takes the server's default.
 * @typedef {object} Setting
 * @property {string} name
 * @property {"count" | "money" | "text" | "secret" | "json" | "flag"} type
 * @property {string} label
 * @property {string} [placeholder]
 * @property {string} [hint]
 * @property {number} [least]
 * @property {boolean} [on] A flag's default.
 * @property {boolean} [essential] Whether it is shown at once, rather than under "More options".
 */

/** The crowds that need no platform. */
export const OWN_CROWDS = {
  me: { label: "Just me", hint: "You do every task." },
  link: { label: "People I invite", hint: "Share a link or a QR code." },
  rehearsal: { label: "Rehearsal", hint: "A simulated crowd tries it." },
};

/** @type {(placeholder: string) => Setting} */
const tasks = (placeholder) => ({
  name: "tasks_per_worker",
  type: "count",
  label: "Tasks per worker",
  placeholder,
});
export const USUAL_TASKS = 10;

/** @type {Setting} */
const COLOUR = { name: "colour_check", type: "flag", label: "Check workers' colour vision first" };

/** @type {(filters: string) => Setting[]} */
const paid = (filters) => [
  tasks(`Up to ${USUAL_TASKS}`),
  { name: "minutes", type: "count", least: 2, label: "Minutes they take", placeholder: "Estimated" },
  { name: "reward", type: "money", label: "Reward per worker", placeholder: "The advised rate" },
  { name: "spare_places", type: "count", least: 0, label: "Spare places", placeholder: "A fifth more" },
  { name: "filters", type: "json", label: "Audience filters", placeholder: "Anyone", hint: filters },
  COLOUR,
];

/** @type {(...own: Setting[]) => Setting[]} */
const linked = (...own) => [
  tasks(`Up to ${USUAL_TASKS}`),
  { name: "max_sittings", type: "count", label: "Most workers admitted", placeholder: "Automatic" },
  ...own,
  COLOUR,
];

/** @type {(placeholder: string) => Setting} */
const sharedCode = (placeholder) => ({
  name: "completion_code",
  type: "text",
  label: "Completion code",
  placeholder,
});

/** @type {(placeholder: string, essential?: boolean) => Setting} */
const parameter = (placeholder, essential) => ({
  name: "worker_parameter",
  type: "text",
  label: "Link parameter for the worker's ID",
  placeholder,
  essential,
});

/**
 * `paid` platforms are driven by crowdtune. On the others the owner posts a link, as `posting` says.
 * @type {Record<Platform, {label: string, paid?: boolean, posting?: string, settings: Setting[]}>}
 */
export const PLATFORMS = {
  me: { ...OWN_CROWDS.me, settings: [] },
  link: {
    ...OWN_CROWDS.link,
    settings: [
      tasks(String(USUAL_TASKS)),
      { name: "allow_more", type: "flag", on: true, label: "Let workers choose to do more" },
      COLOUR,
    ],
  },
  rehearsal: { ...OWN_CROWDS.rehearsal, settings: [] },
  prolific: { label: "Prolific", paid: true, settings: paid("A JSON array, sent as Prolific's filters.") },
  connect: {
    label: "CloudResearch Connect",
    paid: true,
    settings: paid("A JSON object, sent as Connect's demographicTargeting."),
  },
  sona: {
    label: "SONA",
    posting: "Enter this link as the Study URL. Everyone who finishes is credited automatically.",
    settings: linked(
      {
        name: "secret",
        type: "secret",
        label: "Completion URL",
        hint: "From the study's page on SONA. It holds a credit_token.",
        essential: true,
      },
      parameter("id"),
    ),
  },
  microworkers: {
    label: "Microworkers",
    posting: "Put this link in your campaign, and ask for the VCODE as proof. Workers get theirs at the end.",
    settings: linked(
      { name: "secret", type: "secret", label: "VCODE secret", essential: true },
      { name: "hire_group", type: "flag", label: "It is a Hire Group campaign", essential: true },
      parameter("worker"),
    ),
  },
  clickworker: {
    label: "Clickworker",
    posting: "Put this link and the code in your order, and have the order add the worker's ID to the link.",
    settings: linked(sharedCode("Made up for you"), parameter("user_id")),
  },
  generic: {
    label: "Another platform",
    posting: "Post this link, with the platform's own placeholder for a worker's ID in place of WORKER_ID.",
    settings: linked(parameter("worker", true), sharedCode("One for each worker"), {
      name: "completion_url",
      type: "text",
      label: "Completion URL",
      placeholder: "None",
      hint: "Where finished workers are sent. It may hold {worker} and {code}.",
    }),
  },
};

/** @param {Platform} platform */
export const isOwnCrowd = (platform) => Object.hasOwn(OWN_CROWDS, platform);
