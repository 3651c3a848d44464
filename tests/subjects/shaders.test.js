// Each dialect of shader, drawn for real.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, enter, photo, useSite } from "../browser/support.js";
import { assertAlike, assertBlocked, assertUnlike, bring, file, pixelsOf, render } from "./support.js";

const site = useSite();
const isf = (header, code) => `/*${JSON.stringify({ ISFVSN: "2", ...header }, null, 2)}*/\n${code}\n`;
const LEVEL = { NAME: "level", TYPE: "float", DEFAULT: 0.2 };
const IMAGE = { NAME: "inputImage", TYPE: "image" };
const UNIFORM = "uniform float level; // min=0 max=1 default=0.2\n";
const shader = (source, more) => ({ subject: { kind: "shader", source, ...more } });

/** Each of these paints red with `level`, and green and blue with the pixel's place. */
const DIALECTS = {
  ISF: isf({ INPUTS: [LEVEL] }, "void main() { gl_FragColor = vec4(level, isf_FragNormCoord, 1.0); }"),
  "ISF 1": `/*{"INPUTS": [${JSON.stringify(LEVEL)}]}*/ void main() { gl_FragColor = vec4(level, vv_FragNormCoord, 1.0); }`,
  "ISF with passes": isf(
    {
      INPUTS: [LEVEL],
      PASSES: [
        { TARGET: "small", FLOAT: true, WIDTH: "floor($WIDTH / 4.0)", HEIGHT: 180 },
        { TARGET: "small" },
        {},
      ],
    },
    `void main() {
      vec4 before = IMG_THIS_PIXEL(small);
      gl_FragColor = PASSINDEX == 0 ? vec4(level + 4.0, gl_FragCoord.xy / RENDERSIZE, 1.0) : before - vec4(2.0, 0.0, 0.0, 0.0);
    }`,
  ),
  "GLSL ES 1.00": `precision mediump float; uniform vec2 u_resolution;\n${UNIFORM}
    float round(float x) { return x; }
    void main() { gl_FragColor = vec4(round(level), gl_FragCoord.xy / u_resolution, 0.0); }`,
  "GLSL ES 3.00": `#version 300 es\nprecision highp float;\n${UNIFORM}in vec2 vUv; layout(location = 0) out vec4 colour;
    void main() { colour = vec4(level, vUv, 1.0); }`,
  "desktop GLSL with a byte-order mark and CRLF": `\uFEFF#version 330\r\n// Größe\r\nuniform float level = 0.2; // min=0 max=1\r
    uniform vec2 resolution; out vec4 colour;\r\nvoid main() { colour = vec4(level, gl_FragCoord.xy / resolution, 1.0); }`,
  Shadertoy: `${UNIFORM}void mainImage(out vec4 c, in vec2 p) { c.rgb = vec3(level, p / iResolution.xy); }`,
};

test("every dialect draws what it should", async (t) => {
  const page = await site.owner(t, "/new");
  const [width, height] = [96, 54];
  const expected = (level) =>
    new Uint8ClampedArray(4 * width * height).map((_, i) => {
      const [x, y] = [((i >> 2) % width) + 0.5, Math.floor((i >> 2) / width) + 0.5];
      return 255 * [level, x / width, 1 - y / height, 1][i % 4];
    });
  for (const [name, source] of Object.entries(DIALECTS)) {
    await t.test(name, async () => {
      const setup = await bring(page, file("test.fs", source));
      assert.deepEqual(
        setup?.parameters.map(({ name, start }) => [name, start]),
        [["level", 0.2]],
      );
      const pictures = await render(page, setup, [{}, { level: 0.8 }]);
      assertAlike(pictures[0], expected(0.2), 0.5);
      assertAlike(pictures[1], expected(0.8), 0.5);
    });
  }
});

test("pictures reach a shader upright: input, channel, import, and through a vertex shader", async (t) => {
  const page = await site.owner(t, "/new");
  const original = await pixelsOf(page, photo());
  const picture = file("ramp.png", photo());
  const assertShowsIt = async (setup) =>
    assertAlike((await render(page, setup, [{}], { width: 240 }))[0], original, 2);
  const main = (colour) => `void main() { gl_FragColor = ${colour} + 0.0 * level; }`;

  await bring(
    page,
    file("filter.fs", isf({ INPUTS: [IMAGE, LEVEL] }, main("IMG_PIXEL(inputImage, gl_FragCoord.xy)"))),
  );
  await page.getByText("A sample photo stands in").waitFor();
  await assertShowsIt(await bring(page, picture));

  const toy = `${UNIFORM}void mainImage(out vec4 c, vec2 p) { c = texture(iChannel1, p / iResolution.xy * iChannelResolution[1].x / 240.0) + 0.0 * level; }`;
  await assertShowsIt(await bring(page, file("toy.glsl", toy), picture));

  const old = `float round(float x) { return x; }\n${main("IMG_PIXEL(inputImage, isf_FragNormCoord * IMG_SIZE(inputImage))")}`;
  await assertShowsIt(await bring(page, file("old.fs", isf({ INPUTS: [IMAGE, LEVEL] }, old)), picture));

  const imports = { INPUTS: [IMAGE, LEVEL], IMPORTED: { ramp: { PATH: "../art/Ramp.png" } } };
  await bring(
    page,
    file("imports.fs", isf(imports, main("IMG_THIS_PIXEL(ramp)"))),
    file("input.png", photo()),
  );
  await assertBlocked(page, /imports \.\.\/art\/Ramp\.png\. Add that file/);
  await assertShowsIt(await bring(page, picture));

  await bring(
    page,
    file(
      "pair.fs",
      isf({ INPUTS: [IMAGE, LEVEL] }, `varying vec2 at;\n${main("IMG_NORM_PIXEL(inputImage, at)")}`),
    ),
    picture,
  );
  await assertBlocked(page, /vertex shader \(\.vs\)/);
  await assertShowsIt(
    await bring(
      page,
      file("pair.vs", "varying vec2 at; void main() { isf_vertShaderInit(); at = isf_FragNormCoord; }"),
    ),
  );
});

test("a mistake is shown on the designer's own line, and blocks the start", async (t) => {
  const page = await site.owner(t, "/new");
  const good = await bring(page, file("good.fs", DIALECTS.ISF));
  const mistake = "\n/* two\nlines */\nvoid main() {\n  gl_FragColor = vec4(levle);\n}";
  const sources = [
    isf({ INPUTS: [IMAGE, LEVEL] }, mistake),
    `#version 100\r\n${UNIFORM}float round(float x) { return x; }${mistake}`,
    `${UNIFORM}\nvoid mainImage(out vec4 c, vec2 p) {\n  c = vec4(levle);\n}`,
  ];
  for (const source of sources) {
    await bring(page, file("bad.fs", source));
    const line = source.split("\n").findIndex((text) => text.includes("levle")) + 1;
    await assertBlocked(
      page,
      new RegExp(`compile\\.\\nLine ${line}: 'levle' : undeclared identifier\\n.*vec4\\(levle\\)`),
    );
  }
  for (const [source, reason] of [
    ["", /compile[^]*main/],
    ["void main() { gl_FragColor = vec4(1.0); }", /nothing to tune/],
    [Buffer.from(DIALECTS.ISF, "utf16le"), /Save it as UTF-8/],
    [
      isf({ INPUTS: [LEVEL], PASSES: [{ TARGET: "a", WIDTH: "fetch('/')" }, {}] }, "void main() {}"),
      /not a formula/,
    ],
  ]) {
    await bring(page, file("bad.fs", source));
    await assertBlocked(page, reason);
  }
  await button(page, "Keep what I had").click();
  assert.deepEqual(await page.evaluate(() => document.querySelector("new-page").setup), good);
});

test("an animation runs on the worker's page, and a still shader doesn't", async (t) => {
  const pulse = `${UNIFORM}void mainImage(out vec4 c, vec2 p) { c = vec4(fract(iTime * 0.25)); }`;
  const owner = await site.owner(t, "/new");
  const [[early], [late]] = [
    await render(owner, shader(pulse)),
    await render(owner, shader(pulse), [{}], { seconds: 2 }),
  ];
  assertUnlike(early, late, 100);

  const page = await site.visitor(t, { viewport: { width: 400, height: 400 } });
  const parameters = [{ name: "level", min: 0, max: 1 }];
  await enter(page, site.link(await site.study({ ...shader(pulse), parameters })));
  await page.waitForFunction(
    () => (window.frames_ ??= new Set()).add(document.querySelector("canvas").toDataURL()).size > 3,
  );

  const still = `uniform float u_time; // iTime\n${UNIFORM}void main() { float time = level; gl_FragColor = vec4(time); }`;
  await enter(page, site.link(await site.study({ ...shader(still), parameters })));
  assert.equal(await page.locator("design-view").evaluate((element) => element.view.animated), false);
});
