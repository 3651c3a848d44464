// The samples of the gallery. Each goes through the same steps as a designer's own files.

import { fetchStatic } from "../subjects/files.js";

/** @import { Goal } from "../types.js" */

/**
 * @typedef {object} Sample
 * @property {string} id
 * @property {string} label
 * @property {string} about What is tuned, in a few words.
 * @property {string} thumbnail
 * @property {Goal} goal
 * @property {string[]} files Under /static/samples/.
 * @property {import("../types.js").Subject} subject Less the files.
 * @property {Partial<import("./rows.js").Row>} [each] Overrides for every parameter.
 */

/** @type {Sample[]} */
export const samples = [
  {
    id: "coffee",
    label: "Café photo",
    about: "Colour and tone",
    thumbnail: "/static/samples/coffee.webp",
    goal: { text: "Warm and inviting, for a café's menu", noun: "photo", adjective: "inviting" },
    files: ["coffee.png"],
    subject: { kind: "photo" },
  },
  {
    id: "set",
    label: "Three photos",
    about: "One look for a set",
    thumbnail: "/static/samples/set.webp",
    goal: { text: "Rich, like a travel magazine", noun: "photo", adjective: "striking" },
    files: ["rocket.jpg", "chelsea.png", "coffee.png"],
    subject: { kind: "photo" },
  },
  {
    id: "teapot",
    label: "Gold teapot",
    about: "A material",
    thumbnail: "/static/setup/thumbnails/teapot.webp",
    goal: { text: "Looks like brushed gold", noun: "teapot", adjective: "golden" },
    files: [],
    subject: { kind: "material", preset: "metal" },
  },
  {
    id: "still-life",
    label: "Still life",
    about: "Camera and light",
    thumbnail: "/static/setup/thumbnails/still-life.webp",
    goal: { text: "A cover shot for a book about tea", noun: "shot", adjective: "appealing" },
    files: ["still-life.glb"],
    subject: { kind: "camera" },
  },
  {
    id: "head",
    label: "Character",
    about: "Morph targets",
    thumbnail: "/static/setup/thumbnails/head.webp",
    goal: { text: "A friendly hero for an animated film", noun: "face", adjective: "likeable" },
    files: ["head.glb"],
    subject: { kind: "morph" },
    each: { min: -1 },
  },
  {
    id: "dunes",
    label: "Dunes",
    about: "A live shader",
    thumbnail: "/static/setup/thumbnails/dunes.webp",
    goal: { text: "A calm evening, for a meditation app", noun: "landscape", adjective: "peaceful" },
    files: ["dunes.fs"],
    subject: { kind: "shader" },
  },
];

/**
 * Uploads a sample's files and opens it. The caller disposes of the draft's view.
 * @param {string} id
 */
export async function openSample(id) {
  const sample = samples.find((each) => each.id === id);
  if (!sample) throw new Error(`There is no sample “${id}”.`);
  const [{ takeFiles }, { openDraft }, files] = await Promise.all([
    import("./intake.js"),
    import("./draft.js"),
    Promise.all(
      sample.files.map(async (name) => new File([await (await fetchStatic(`samples/${name}`)).blob()], name)),
    ),
  ]);
  const subject = { ...(files.length > 0 && (await takeFiles(files)).subject), ...sample.subject };
  const draft = await openDraft({ subject, files, name: sample.label, noun: sample.goal.noun });
  return { ...draft, rows: draft.rows.map((row) => ({ ...row, ...sample.each })) };
}

/**
 * The body of `POST /studies` for a sample, less the crowd.
 * @param {string} id
 */
export async function prepareSample(id) {
  const [draft, { settingOf }] = await Promise.all([openSample(id), import("./rows.js")]);
  draft.view.dispose();
  const goal = samples.find((each) => each.id === id)?.goal;
  return { name: draft.name, subject: draft.subject, ...settingOf(draft.rows), goal };
}
