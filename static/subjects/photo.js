// A photo, or a set of photos that share one look.

import { decodeImage, fetchStatic } from "./files.js";
import { aimAtCanvas, buildProgram, CORNER, coverWith, newTexture, uploadImage } from "./gl.js";

const vertex = `#version 300 es
in vec2 ${CORNER};
out vec2 place;
void main() {
  place = 0.5 + 0.5 * ${CORNER};
  gl_Position = vec4(${CORNER}, 0.0, 1.0);
}`;

/**
 * The photo is filtered with premultiplied alpha, which keeps hidden colours out of its edges. The bias toward
 * the finer mipmap keeps a reduced photo as crisp as the browser would show it.
 * @param {string} operator
 */
const fragmentAround = (operator) => `#version 300 es
precision highp float;
${operator}
uniform PhotoLook look;
uniform highp sampler2D photo;
in vec2 place;
out vec4 colour;
void main() {
  vec4 pixel = texture(photo, place, -0.5);
  vec3 plain = pixel.rgb / max(pixel.a, 1e-4);
  vec3 c = vec3(photo_curve(look, 0, plain.r), photo_curve(look, 1, plain.g), photo_curve(look, 2, plain.b));
  float luma = photo_luma(c.r, c.g, c.b), chroma = photo_chroma(c.r, c.g, c.b);
  colour = pixel.a * vec4(photo_saturate(look, luma, chroma, c.r), photo_saturate(look, luma, chroma, c.g),
                          photo_saturate(look, luma, chroma, c.b), 1.0);
}`;

/** @type {import("./types.js").Load} */
export async function load(subject, fetchAsset, controls) {
  const [operator, photos] = await Promise.all([
    fetchStatic("subjects/photo-operator.glsl").then((response) => response.text()),
    Promise.all([subject.asset, ...(subject.more ?? [])].map((id) => fetchAsset(id).then(decodeImage))),
  ]);
  return {
    aspects: photos.map((photo) => photo.naturalWidth / photo.naturalHeight),
    controls,
    exports: [
      { format: "jpeg", label: "JPEG, full size", server: true },
      { format: "png", label: "PNG, full size", server: true },
      { format: "tiff", label: "TIFF, full size", server: true },
      { format: "cube", label: "Colour LUT (.cube)", server: true },
    ],
    attach(gl) {
      const program = buildProgram(gl, { vertex, fragment: fragmentAround(operator) });
      const cover = coverWith(gl, program);
      const uniforms = controls.map(({ name }) => gl.getUniformLocation(program, `look.${name}`));
      // One texture serves the whole set, since a page shows one photo at a time.
      newTexture(gl, 0);
      let uploaded = -1;
      return {
        paint({ values, variant, width, height }) {
          if (uploaded !== variant) {
            uploadImage(gl, photos[variant], { premultiplied: true, mipmaps: true });
            // Blending two mipmaps costs a fifth of a draw where WebGL runs in software.
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
          }
          uploaded = variant;
          controls.forEach(({ name }, i) => gl.uniform1f(uniforms[i], values[name]));
          aimAtCanvas(gl, width, height);
          cover();
        },
      };
    },
  };
}
