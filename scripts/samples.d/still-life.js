// The teapot that materials are shown on, and a table laid for tea. Lengths are in metres.

import * as THREE from "three";
import { TeapotGeometry } from "three/addons/geometries/TeapotGeometry.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { sheet, vector, withNormals } from "./surface.js";

const TURN = 2 * Math.PI;

/** Martin Newell's teapot, standing on the origin. */
function teapotGeometry(height, segments) {
  const geometry = new TeapotGeometry(height / 2, segments).translate(0, height / 2, 0);
  geometry.normalizeNormals();
  return geometry;
}

export function teapot() {
  const geometry = teapotGeometry(0.16, 12);
  geometry.computeTangents();
  // The poles of the lid and the base have no tangent of their own.
  const { tangent } = geometry.attributes;
  for (let i = 0; i < tangent.count; i++) {
    if (!(vector().fromBufferAttribute(tangent, i).lengthSq() > 0.5)) tangent.setXYZW(i, 1, 0, 0, 1);
  }
  return [{ name: "Teapot", geometry, material: { name: "Teapot", roughness: 0.5 } }];
}

/** A turned shape, from points [radius, height] in centimetres that go up the outside and down the inside. */
function turned(profile, rows = 28) {
  const curve = new THREE.SplineCurve(profile.map(([r, y]) => new THREE.Vector2(r / 100, y / 100)));
  const at = (u, v) => {
    const { x, y } = curve.getPoint(v);
    return vector(x * Math.sin(TURN * u), y, x * Math.cos(TURN * u));
  };
  return withNormals(sheet(36, rows, at, { closed: true }));
}

const block = (width, height, depth) =>
  new THREE.BoxGeometry(width, height, depth).translate(0, height / 2, 0);

/** Boards and a spine around a block of pages. */
function book(width, height, depth, cover, paper) {
  const board = 0.003;
  return [
    [block(width, board, depth), cover],
    [block(width, board, depth).translate(0, height - board, 0), cover],
    [block(board, height, depth).translate(-(width + board) / 2, 0, 0), cover],
    [block(width - 0.004, height - 2 * board, depth - 0.008).translate(-0.002, board, 0), paper],
  ];
}

// prettier-ignore
const PROFILES = {
  cup: [[0.01, 0.6], [2, 0.7], [3.4, 2.2], [4.2, 4.6], [4.4, 6.4], [4.15, 6.4], [3.9, 4.6], [3, 2.4], [0.01, 1.6]],
  saucer: [[0.01, 0], [3.5, 0], [6.2, 0.7], [7.2, 1.5], [6.9, 1.6], [5.8, 1.1], [3.2, 0.6], [0.01, 0.6]],
  vase: [[0.01, 0], [3.6, 0], [5.6, 4], [6, 9], [4.2, 14.5], [1.9, 18.5], [1.8, 22], [2.4, 24], [2, 23.9], [1.2, 20], [0.01, 18]],
  pear: [[0.01, 0.3], [1.6, 0.1], [3.2, 1.6], [3.4, 3.8], [2.3, 6], [1.6, 7.8], [0.9, 8.9], [0.01, 9]],
  orange: [[0.01, 0], [1.9, 0.5], [3.3, 2.1], [3.5, 3.7], [2.8, 5.4], [1.3, 6.3], [0.01, 6.2]],
};

function cupOfTea(china, tea) {
  return [
    [turned(PROFILES.saucer), china],
    [turned(PROFILES.cup), china],
    [
      new THREE.TorusGeometry(0.016, 0.0032, 8, 18, 0.62 * TURN)
        .rotateZ(-0.34 * TURN)
        .translate(0.045, 0.04, 0),
      china,
    ],
    [new THREE.CircleGeometry(0.0402, 36).rotateX(-TURN / 4).translate(0, 0.052, 0), tea],
  ];
}

export function stillLife() {
  const material = (name, colour, roughness, metallic) => ({ name, colour, roughness, metallic });
  const china = material("China", 0xf3eee4, 0.2);
  const paper = material("Paper", 0xe9dfc6, 0.9);
  const tea = material("Tea", 0x4a1c06, 0.08);
  const peel = material("Orange", 0xee7d12, 0.45);
  const stalk = new THREE.CylinderGeometry(0.0016, 0.0012, 0.02, 6).rotateZ(0.25).translate(-0.002, 0.097, 0);
  const cloth = material("Table", 0x6f5d4c, 0.9);

  // Each thing: its name, its pieces, where it stands, and its turn about the vertical.
  // prettier-ignore
  const things = [
    ["Table", [[new THREE.CircleGeometry(12, 24).rotateX(-TURN / 4), cloth]], [0, 0, 0], 0],
    ["Teapot", [[teapotGeometry(0.125, 8), material("Glaze", 0x1d7078, 0.16)]], [-0.07, 0.052, -0.02], -0.3],
    ["Lower book", book(0.25, 0.03, 0.18, material("Red cloth", 0x8f2f26, 0.7), paper), [-0.07, 0, -0.02], 0.15],
    ["Upper book", book(0.21, 0.022, 0.155, material("Blue cloth", 0x27364f, 0.7), paper), [-0.07, 0.03, -0.02], -0.14],
    ["Cup", cupOfTea(china, tea), [0.125, 0, 0.11], -0.3],
    ["Vase", [[turned(PROFILES.vase, 44), material("Stoneware", 0xd9c7a8, 0.55)]], [0.15, 0, -0.12], 0],
    ["Pear", [[turned(PROFILES.pear), material("Pear", 0xb4b437, 0.45)], [stalk, tea]], [-0.17, 0, 0.135], 0],
    ["Orange", [[turned(PROFILES.orange).translate(0, -0.031, 0).rotateX(0.5), peel]], [-0.085, 0.031, 0.165], 0.4],
  ];
  return things.flatMap(([name, pieces, place, turn]) =>
    pieces.map(([geometry, material]) => ({
      name,
      geometry: mergeVertices(geometry.deleteAttribute("uv"), 1e-6)
        .rotateY(turn)
        .translate(...place),
      material,
    })),
  );
}
