// What Prolific asks of a study.
import { checkFields, link, listOf, oneOf, optional, shaped, text, whole } from "./fields.js";
import { demand } from "./http.js";

/** In pence or cents. */
const LEAST_HOURLY = { GBP: 600, USD: 800 };

const completionCode = shaped({
  code: text(),
  code_type: oneOf("COMPLETED", "FAILED_ATTENTION_CHECK", "INCOMPATIBLE_DEVICE", "NO_CONSENT", "OTHER"),
  actions: listOf(shaped({ action: oneOf("MANUALLY_REVIEW", "AUTOMATICALLY_APPROVE", "REQUEST_RETURN") })),
});

/** @type {import("./fields.js").Check} */
const filter = (value) =>
  shaped({ filter_id: text(), selected_values: listOf(text(), 1) })(value) ||
  shaped({ filter_id: text(), selected_range: shaped({}) })(value);

export const PRICE_FIELDS = { reward: whole(1), total_available_places: whole(1) };

const STUDY_FIELDS = {
  ...PRICE_FIELDS,
  name: text(),
  internal_name: optional(text()),
  description: text(),
  external_study_url: link,
  prolific_id_option: oneOf("url_parameters", "question", "not_required"),
  estimated_completion_time: whole(1),
  maximum_allowed_time: optional(whole(1)),
  completion_codes: listOf(completionCode, 1),
  device_compatibility: optional(listOf(oneOf("desktop", "tablet", "mobile"))),
  peripheral_requirements: optional(listOf(oneOf("audio", "camera", "download", "microphone"))),
  filters: optional(listOf(filter)),
};

/**
 * @param {Record<string, any>} fields
 * @param {keyof typeof LEAST_HOURLY} currency
 * @returns {import("./market.js").Terms}
 */
export function prolificTerms(fields, currency) {
  checkFields(fields, STUDY_FIELDS);
  const { name, reward, total_available_places: places, estimated_completion_time: minutes } = fields;
  demand(
    (reward * 60) / minutes >= LEAST_HOURLY[currency],
    "The hourly rate is below the minimum.",
    "reward",
  );

  const leastLimit = 2 + 2 * minutes + 2 * Math.sqrt(minutes);
  const timeLimit = fields.maximum_allowed_time ?? Math.ceil(leastLimit);
  demand(timeLimit >= leastLimit, `It must be at least ${Math.ceil(leastLimit)}.`, "maximum_allowed_time");

  /** @type {{code: string}[]} */
  const codes = fields.completion_codes;
  demand(
    new Set(codes.map(({ code }) => code)).size === codes.length,
    "Codes must differ.",
    "completion_codes",
  );
  return { name, reward, places, timeLimit, fields };
}
