// The shapes that the HTTP API sends. This module holds types only.

/**
 * One value for each free parameter, in the parameter's own units.
 * @typedef {Record<string, number>} Design
 */

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} label
 * @property {"real"} type
 * @property {number} min
 * @property {number} max
 * @property {"linear" | "log"} scale
 * @property {number} start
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
 * @property {Goal} goal
 * @property {Crowd} crowd
 * @property {boolean} simulated Whether it is a rehearsal, or runs on a fake platform.
 * @property {boolean} paid Whether crowdtune recruits and pays its workers.
 * @property {string[]} origins The sites that may embed its tasks.
 * @property {{answers: number}} budget
 * @property {number} spent How much of the budget is used.
 * @property {number} answers Spent and imported.
 * @property {number} fitted How many answers the model has taken in.
 * @property {number} workers
 * @property {number} active Workers who hold a task now.
 * @property {boolean} near_best Whether pairs stay near the best design.
 * @property {string} [join_token]
 * @property {Design} [best]
 * @property {string | null} problem
 * @property {Check | null} check
 */

/**
 * The part of a study that its workers see.
 * @typedef {Pick<Study, "mode" | "subject" | "parameters" | "fixed" | "goal"> & {platform: Platform}} Brief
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
