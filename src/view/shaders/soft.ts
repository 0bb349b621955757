import { LAMPLIGHT, type Program } from "./common.ts";

/** Quads of four vertices each. `vCorner` runs from -1 to 1, across and along. */
const QUAD = `
attribute vec3 position;
attribute vec4 color;
varying vec4 vColour;
varying vec2 vCorner;
void pass() {
  int corner = gl_VertexID & 3;
  vCorner = vec2(corner < 2 ? -1.0 : 1.0, corner == 1 || corner == 2 ? 1.0 : -1.0);
  vColour = color;
}`;

const DIM_AT_NIGHT = `
#ifdef LAMPS
  vColour.rgb *= 1.3 * skylight + 0.8 * lamplight(position);
#endif`;

/** They fade toward their edges by a formula of `v`, the square of the place on them. */
function soft(opacity: string, isLit = false): Program {
  return {
    vertex: `${QUAD}${isLit ? `${LAMPLIGHT}uniform vec3 skylight;` : ""}
uniform mat4 viewProjection;
void main() {
  pass();${isLit ? DIM_AT_NIGHT : ""}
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

export const puff = soft("(1.0 - smoothstep(0.1, 1.0, v.x + v.y))", true);
export const carShadow = soft("(1.0 - smoothstep(0.35, 1.0, v.x * v.x + v.y * v.y * v.y))");
export const skid = soft("min(1.0, 3.0 - 3.0 * v.x)", true);
export const glow = soft("max(0.0, 1.0 - v.x - v.y) * max(0.0, 1.0 - v.x - v.y) / (1.0 + 9.0 * (v.x + v.y))");

/** Light on the ground, drawn from above into the lamp map. Its alpha is its height, weighted by its red. */
function groundLight(strength: string): Program {
  return {
    vertex: `${QUAD}
uniform vec4 lampFocus;
varying float vHeight;
void main() {
  pass();
  vHeight = position.y - lampFocus.y;
  gl_Position = vec4((position.xz - lampFocus.xz) / lampFocus.w, 0.0, 1.0);
}`,
    fragment: `
varying vec4 vColour;
varying vec2 vCorner;
varying float vHeight;
float bell(float squared) { return max(0.0, 1.0 - squared) * max(0.0, 1.0 - squared); }
void main() {
  float along = 0.5 * vCorner.y + 0.5;
  float across = vCorner.x / (0.06 + 0.94 * along);
  vec3 light = vColour.rgb * vColour.a * ${strength};
  gl_FragColor = vec4(light, light.r * vHeight);
}`,
  };
}

export const pool = groundLight("bell(dot(vCorner, vCorner)) / (1.0 + 2.0 * dot(vCorner, vCorner))");
export const beam = groundLight("bell(across * across) * smoothstep(0.0, 0.05, along) * (1.0 - along) * (1.0 - along)");
