import type { Program } from "./common.ts";

/** Quads of four vertices each, which fade toward their edges by a formula of `v`, the square of the place on them. */
function soft(opacity: string): Program {
  return {
    vertex: `
attribute vec3 position;
attribute vec4 color;
uniform mat4 viewProjection;
varying vec4 vColour;
varying vec2 vCorner;
void main() {
  int corner = gl_VertexID & 3;
  vCorner = vec2(corner < 2 ? -1.0 : 1.0, corner == 1 || corner == 2 ? 1.0 : -1.0);
  vColour = color;
  gl_Position = viewProjection * vec4(position, 1.0);
}`,
    fragment: `
varying vec4 vColour;
varying vec2 vCorner;
void main() {
  vec2 v = vCorner * vCorner;
  gl_FragColor = vec4(vColour.rgb, vColour.a * ${opacity});
}`,
  };
}

export const puff = soft("(1.0 - smoothstep(0.1, 1.0, v.x + v.y))");
export const carShadow = soft("(1.0 - smoothstep(0.35, 1.0, v.x * v.x + v.y * v.y * v.y))");
export const skid = soft("min(1.0, 3.0 - 3.0 * v.x)");
