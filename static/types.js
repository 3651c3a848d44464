// The shapes that the HTTP API sends. This module holds types only.

/**
 * A number in its parameter's own units, a switch's state, or the text of a category's choice.
 * @typedef {number | boolean | string} Value
 */

/**
 * One value for each free parameter.
 * @typedef {Record<string, Value>} Design
 */

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} label
 * @property {"real" | "integer" | "switch" | "category"} type
 * @property {number} min 0 for a switch or a category.
 * @property {number} max For those, one less than the number of choices.
 * @property {"linear" | "log"} scale
 * @property {Value} start
 * @property {string[]} [choices] A category's.
 */

/**
 * Limits a weighted sum of parameters, in their own units.
 * @typedef {{terms: Record<string, number>, min?: number, max?: number}} Constraint
 */

/**
 * Sorts workers into segments. Without a text it is never asked, and only a link's tag answers it.
 * @typedef {{name: string, text?: string, choices: string[]}} Question
 */

/**
 * @typedef {object} Audience
 * @property {Question[]} questions
 * @property {string | null} by The name of the question whose choices are the segments.
 * @property {"sample" | "weights" | "all"} aim Whom the best design is for.
 * @property {Record<string, number>} [weights] By choice.
 */

/**
 * A blind vote of a result against its start. It is a study of its own.
 * @typedef {object} Vote
 * @property {string} study
 * @property {Study["state"]} state
 * @property {boolean} simulated
 * @property {Design} design
 * @property {number} voters
 * @property {number} for_result
 * @property {number} for_start
 * @property {number} ties
 * @property {number} share For the result, from `low` to `high` with 90% confidence.
 * @property {number} low
 * @property {number} high
 */

/**
 * What is being designed. Each kind adds the fields that its descriptor lists.
 * @typedef {{kind: string} & Record<string, any>} Subject
 */

/**
 * @typedef {object} Goal
 * @property {string} [text] What the designer is after, in a sentence.
 * @property {string} [reference] The asset that the design should resemble.
 * @property {string} [noun]
 * @property {string} [adjective]
 * @property {string} [example]
 */

/** @typedef {"me" | "link" | "rehearsal" | "prolific" | "connect" | "sona" | "microworkers" | "clickworker" | "generic"} Platform */

/**
 * Who answers. Each platform adds settings of its own.
 * @typedef {{platform: Platform, tasks_per_worker: number | null, allow_more: boolean} & Record<string, any>} Crowd
 */

/**
 * How well the model predicts answers that it was not fitted to.
 * @typedef {object} Check
 * @property {"too_few" | "none" | "weak" | "clear"} signal
 * @property {number} held_out
 * @property {number} accuracy
 * @property {number} low
 * @property {number} high
 * @property {number} answers
 */

/**
 * @typedef {object} Study
 * @property {string} id
 * @property {string} name
 * @property {"optimize" | "map"} mode
 * @property {"adaptive" | "classic"} method
 * @property {"draft" | "running" | "paused" | "finished"} state
 * @property {number} seed
 * @property {string} created_at
 * @property {Subject} subject
 * @property {Parameter[]} parameters The free ones, in the order of every vector.
 * @property {Design} fixed Parameters held at a value.
 * @property {Constraint[]} constraints
 * @property {string[]} start_from The earlier studies that it learns from.
 * @property {Audience | null} audience
 * @property {Goal} goal
 * @property {Crowd} crowd
 * @property {boolean} simulated Whether it is a rehearsal, or runs on a fake platform.
 * @property {boolean} paid Whether crowdtune recruits and pays its workers.
 * @property {string[]} origins The sites that may embed its tasks.
 * @property {{answers: number, stop_early?: boolean, seek_alternatives?: boolean}} budget
 * @property {boolean} stopped_early Whether it finished by itself, with budget left.
 * @property {number} spent How much of the budget is used.
 * @property {number} answers Spent and imported.
 * @property {number} fitted How many answers the model has taken in.
 * @property {number} workers
 * @property {number} active Workers who hold a task now.
 * @property {boolean} near_best Whether pairs stay near the best design.
 * @property {string} [join_token]
 * @property {boolean} join_closed Whether its link lets nobody new in.
 * @property {string | null} author The name of whoever made it.
 * @property {Design} [best]
 * @property {string | null} problem
 * @property {boolean} set_aside Whether its problem waits for the owner to try again.
 * @property {Check | null} check
 * @property {string | null} vote_of The study whose result this one puts to the vote.
 * @property {Vote | null} vote
 * @property {"manage" | "view"} [access] What the caller may do with it.
 */

/**
 * The part of a study that its workers see.
 * @typedef {Pick<Study, "mode" | "subject" | "parameters" | "fixed" | "constraints" | "goal"> & {platform: Platform}} Brief
 */

/** @typedef {{frames?: string[], original?: string}} Frames The assets that show a rendered subject's task. */
/** @typedef {{type: "slider", task: number, points: number[][], start: number} & Frames} SliderTask */
/** @typedef {{type: "pair", task: number, left: number[], right: number[]} & Frames} PairTask */

/**
 * A microtask. Its vectors lie in the unit cube, in parameter order.
 * @typedef {SliderTask | PairTask} Task
 */

/**
 * @typedef {object} Answer
 * @property {number} task
 * @property {number} value A slider's position from 0 to 1, or a pair's point from 1 to 5.
 * @property {number} elapsed_ms
 * @property {[number, number][]} [trace] When the slider's handle was where.
 */

/**
 * @typedef {object} Service
 * @property {string} base_url
 * @property {"machine" | "network" | "public"} reach Who can open `base_url`.
 * @property {{upload_bytes: number, parameters: number, answers: number}} limits
 */

/**
 * The owner's account on a paid platform. Here and everywhere, money is in minor units.
 * @typedef {object} Account
 * @property {Platform} platform
 * @property {string} label
 * @property {boolean} tried_live
 * @property {boolean} has_key
 * @property {boolean} checking
 * @property {string | null} currency
 * @property {number | null} balance
 * @property {string | null} workspace
 * @property {string | null} project
 * @property {string | null} problem
 */

export {};
