// Meshes from functions.

import { BufferGeometry, Float32BufferAttribute, Vector3 } from "three";

export const vector = (x, y, z) => new Vector3(x, y, z);

/**
 * A smooth mesh of `at(u, v)`, which gives a point and optionally `colour`, for u and v from 0 to 1. Seen from
 * outside, v runs a quarter turn anticlockwise from u. A `closed` surface joins u = 1 to u = 0.
 */
export function sheet(columns, rows, at, { closed = false, flipped = false } = {}) {
  const stride = closed ? columns : columns + 1;
  const [positions, colours, indices] = [[], [], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column < stride; column++) {
      const point = at(column / columns, row / rows);
      positions.push(...point);
      if (point.colour) colours.push(...point.colour);
      if (row === rows || column === columns) continue;
      const [a, b] = [row * stride + column, row * stride + ((column + 1) % stride)];
      const triangles = [a, b, b + stride, a, b + stride, a + stride];
      indices.push(...(flipped ? triangles.reverse() : triangles));
    }
  }
  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  if (colours.length > 0) geometry.setAttribute("color", new Float32BufferAttribute(colours, 3));
  return geometry;
}

/** Computes normals. A vertex at a pole may touch only triangles without area, and glTF wants unit length. */
export function withNormals(geometry) {
  geometry.computeVertexNormals();
  const { normal } = geometry.attributes;
  for (let i = 0; i < normal.count; i++) {
    if (vector().fromBufferAttribute(normal, i).lengthSq() < 0.5) normal.setXYZ(i, 0, 1, 0);
  }
  return geometry;
}

export const painted = (point, colour) => Object.assign(point, { colour });
