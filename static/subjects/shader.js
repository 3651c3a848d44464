// A fragment shader, whose inputs are the parameters.

import { decodeImage, fetchStatic } from "./files.js";
import { nothingToTune, unusedInputs } from "./shader/advice.js";
import { SUPPLIED } from "./shader/annotated.js";
import { shaderPainter, sizeOfPass } from "./shader/painter.js";
import { controlsOf, readShader } from "./shader/read.js";
import { withoutComments } from "./shader/text.js";
import { rounded, toNumbers } from "./units.js";
import { fit } from "./view.js";

/** @import { Subject } from "../types.js" */
/** @import { Shader } from "./shader/types.js" */
/** @import { FetchAsset } from "./types.js" */

/** A shader is told the same size on every screen, so that all show the same picture. This is its longer side. */
const SIDE = 1280;
const GENERATOR_ASPECT = 16 / 9;
/** As many textures as every WebGL2 device can bind. */
const MOST_SAMPLERS = 16;
const CLOCKS = [...SUPPLIED.time, "FRAMEINDEX", "DATE", "iFrame", "iDate"];
const STAND_INS = ["rocket.jpg", "chelsea.png"];

/**
 * Whether a shader reads the clock. Names such as `time` count only where they are the host's uniform.
 * @param {Shader} shader
 * @param {string} vertex
 */
function isAnimated({ body, declarations, dialect, inputs }, vertex) {
  const code = withoutComments(`${body}\n${vertex}`);
  const declared = `${dialect === "isf" ? "uniform TIME FRAMEINDEX DATE;" : ""}${declarations.join("")}${code}`;
  const used = code.replace(/\buniform\b[^;]*;/g, "");
  return CLOCKS.filter((clock) => !inputs.some(({ name }) => name === clock)).some(
    (clock) =>
      new RegExp(`\\buniform\\b[^;]*\\b${clock}\\b`).test(declared) &&
      new RegExp(`\\b${clock}\\b`).test(used),
  );
}

/**
 * One picture for each sampler. Inputs take the subject's images in turn, or sample photos if it has none.
 * @param {Shader} shader
 * @param {Subject} subject
 * @param {FetchAsset} fetchAsset
 */
function loadPictures({ pictures }, { images = [], imports = [] }, fetchAsset) {
  let [inputs, imported] = [0, 0];
  return Promise.all(
    pictures.map(async ({ path }) => {
      if (path && imported >= imports.length)
        throw new Error(`The shader imports ${path}, which the study lacks.`);
      if (path) return decodeImage(await fetchAsset(imports[imported++]));
      if (images.length > 0) return decodeImage(await fetchAsset(images[inputs++ % images.length]));
      return decodeImage(
        await (await fetchStatic(`samples/${STAND_INS[inputs++ % STAND_INS.length]}`)).blob(),
      );
    }),
  );
}

/** @type {import("./types.js").Load} */
export async function load(subject, fetchAsset) {
  const shader = readShader(subject.source);
  const buffers = new Set(shader.passes.flatMap(({ target }) => target ?? []));
  if (shader.pictures.length + buffers.size > MOST_SAMPLERS) {
    throw new Error(`A shader may have ${MOST_SAMPLERS} images and buffers in all.`);
  }
  const images = await loadPictures(shader, subject, fetchAsset);
  const input = images[shader.pictures.findIndex(({ path }) => !path)];
  const aspect = input ? input.naturalWidth / input.naturalHeight : GENERATOR_ASPECT;
  // An ISF filter takes for granted that it draws at the size of its input.
  const isFilter = input && shader.dialect === "isf";
  const size = isFilter ? [input.naturalWidth, input.naturalHeight] : Object.values(fit(aspect, SIDE, SIDE));
  const unused = unusedInputs(shader, subject.vertex ?? "");
  const { controls, uniformsFor } = controlsOf(shader, size, unused);
  // A bad formula is reported now, not at the first drawing.
  for (const pass of shader.passes) sizeOfPass(pass, size, uniformsFor(toNumbers(controls)));
  const tunable = new Set(shader.inputs.filter(({ type }) => type !== "constant").map(({ name }) => name));

  return {
    aspects: [aspect],
    controls,
    animated: isAnimated(shader, subject.vertex ?? ""),
    takesPictures: input !== undefined,
    notes: [
      ...shader.notes,
      ...(unused.length > 0 ? [`Left unticked, since the code never uses them: ${unused.join(", ")}.`] : []),
      ...(input && !subject.images?.length ? ["A sample photo stands in for the shader's input image."] : []),
    ],
    exports: [
      {
        format: shader.dialect === "isf" ? "fs" : "glsl",
        label: "Shader with new defaults",
        make(values) {
          const tuned = [...uniformsFor(values)].filter(([name]) => tunable.has(name));
          const defaults = new Map(
            tuned.map(([name, numbers]) => [
              name,
              numbers.map((each) => (Number.isInteger(each) ? each : rounded(each, 7))),
            ]),
          );
          return new Blob([shader.withDefaults(defaults)]);
        },
      },
      { format: "png", label: "Picture (PNG)" },
    ],
    attach(gl) {
      const painter = shaderPainter(gl, { shader, vertex: subject.vertex, images, size, uniformsFor });
      // Checked only here, so that a mistake in the code is reported first.
      if (controls.length === 0) throw new Error(nothingToTune(shader));
      return painter;
    },
  };
}
