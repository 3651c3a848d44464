// What a subject's module provides. This module holds types only.

/** @import { Design, Parameter, Study, Subject, Value } from "../types.js" */

/** @typedef {(id: string) => Promise<Blob>} FetchAsset */

/** @typedef {Pick<Parameter, "name" | "min" | "max"> & Partial<Parameter>} Range */

/**
 * One number for each of a subject's controls: a switch is 0 or 1, and a category its place among the choices.
 * @typedef {Record<string, number>} Numbers
 */

/**
 * The part of a study that says what to draw. Only its owner knows the `id`.
 * @typedef {{id?: string, subject: Subject, parameters?: Range[], fixed?: Study["fixed"]}} Setting
 */

/**
 * A parameter that a subject offers, with its default range.
 * @typedef {object} Control
 * @property {string} name
 * @property {string} label
 * @property {Parameter["type"]} [type] A real if absent.
 * @property {number} min
 * @property {number} max
 * @property {Value} start
 * @property {string[]} [choices] A category's.
 * @property {Value} [unnamed] Its value in a study that neither tunes nor fixes it; `start` if absent.
 * @property {"linear" | "log"} [scale]
 * @property {number} [least] How far down a designer may move `min`; `min` itself if absent.
 * @property {number} [most] How far up a designer may move `max`; `max` itself if absent.
 * @property {boolean} [optional] Stays at `start` unless a study asks for it.
 * @property {Record<string, string[]>} [when] The values of the subject's fields under which it exists.
 */

/**
 * @typedef {object} Field
 * @property {"image" | "images" | "model" | "text" | "flag" | "choice"} type
 * @property {string} [label]
 * @property {string[]} [choices]
 */

/** @typedef {{label: string, fields: Record<string, Field>, parameters?: Control[]}} Descriptor */

/**
 * A field of the subject that the designer picks from a list.
 * @typedef {{field: string, label: string, options: {value: string, label: string}[]}} Choice
 */

/**
 * A file that a design can be saved as. With neither `server` nor `make`, it is a PNG of the view.
 * @template [Values=Design]
 * @typedef {object} Export
 * @property {string} format The file's extension, or `picture` if that follows the type of what `make` gives.
 * @property {string} label
 * @property {boolean} [server] Whether the study's `result` route makes it.
 * @property {(values: Values) => Blob | Promise<Blob>} [make]
 */

/**
 * One place where a view shows designs. `show` is false if it must be called again, and `size` is in CSS pixels.
 * @typedef {object} Surface
 * @property {HTMLElement} element It has a role, and is given its label and size.
 * @property {(shot: {design: Design, variant: number, size: {width: number, height: number}, still: boolean}) => boolean} show
 * @property {() => void} [dispose]
 */

/**
 * @typedef {object} Frame
 * @property {Numbers} values
 * @property {number} variant
 * @property {number} width
 * @property {number} height
 * @property {number} seconds The animation's clock.
 */

/**
 * A subject's hold on one WebGL context, which frees whatever was made in it.
 * @typedef {object} Painter
 * @property {(frame: Frame) => void} paint Sizes the context's canvas and fills it. It may choose more pixels.
 * @property {() => void} [dispose]
 */

/**
 * A subject whose files are loaded. It holds no WebGL objects, so it outlives any context.
 * @typedef {object} Drawable
 * @property {number[]} aspects Width over height, for each variant.
 * @property {Control[]} controls
 * @property {(gl: WebGL2RenderingContext) => Painter} attach Throws if the subject can't be drawn.
 * @property {Export<Numbers>[]} exports Besides JSON, which every subject has.
 * @property {boolean} [solid] Whether it draws geometry, which needs depth and antialiasing.
 * @property {boolean} [animated]
 * @property {boolean} [takesPictures] Whether the designer may add input images.
 * @property {Choice[]} [choices] Besides the descriptor's.
 * @property {string[]} [notes] What the designer should know about how their file was read.
 */

/**
 * The one export of KIND.js. `controls` are the descriptor's parameters that apply.
 * @typedef {(subject: Subject, fetchAsset: FetchAsset, controls: Control[]) => Promise<Drawable>} Load
 */

export {};
