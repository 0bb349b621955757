import { STOREY } from "../shapes/props.ts";
import { LIT_FRAGMENT, LIT_VERTEX, type Program, VERTEX } from "./common.ts";

/** Flat colours. An instance's `trim.r` is the share of the range at which it has shrunk away. */
export const solid: Program = {
  vertex: `${LIT_VERTEX}
varying vec3 vColour;
void main() {
  float size = 1.0;
#ifdef INSTANCES
  if (trim.r < 1.0) size -= smoothstep(0.8, 1.0, distance(world3.xz, eye.xz) / (range * trim.r));
#endif
  light(placed(position * size), worldNormal());
  int kind = finish();
  vColour = kind == TINT || kind == LAMP ? paint.rgb * tint.rgb : paint.rgb;
  if (kind == GLASS) vColour += 0.16 * haze;
  if (kind >= LAMP) {
    vAmbient.rgb = vec3(1.0 - vAmbient.a);
    vSun = vec3(0.0);
  }
}`,
  fragment: `${LIT_FRAGMENT}
varying vec3 vColour;
void main() { gl_FragColor = vec4(lit(vColour, sunshine()), 1.0); }`,
};

/** Buildings: as many windows as fit each wall, wider as the instance's `trim.a` grows, and shops at street level. */
export const facade: Program = {
  vertex: `${LIT_VERTEX}
varying vec3 vColour;
varying vec4 vWindow;
void main() {
  light(placed(position), worldNormal());
  int kind = finish();
  vColour = kind == 0 ? paint.rgb : paint.rgb * tint.rgb;
  bool endOn = abs(facing.x) > 0.5;
  float bays = floor(length(endOn ? world2.xyz : world0.xyz) / 3.0);
  vec2 cell = vec2(((endOn ? position.z : position.x) + 0.5) * bays, position.y * world1.y / ${STOREY.toFixed(2)});
  vWindow = vec4(cell, 0.2 + 0.26 * trim.a, kind == FACADE ? 1.0 : 0.0);
}`,
  fragment: `${LIT_FRAGMENT}
varying vec3 vColour;
varying vec4 vWindow;
void main() {
  vec2 blur = fwidth(vWindow.xy) + 0.0001;
  vec2 cell = floor(vWindow.xy);
  vec2 within = vWindow.xy - cell;
  vec2 pane = cell.y < 0.5 ? vec2(0.42, 0.36) : vec2(vWindow.z, 0.16 + 0.45 * vWindow.z);
  vec2 inside = clamp((pane - abs(within - 0.5)) / blur + 0.5, 0.0, 1.0);
  float distant = min(1.0, 1.5 * max(blur.x, blur.y));
  float glazed = mix(inside.x * inside.y, 4.0 * pane.x * pane.y, distant * distant) * vWindow.w;
  float chance = fract(dot(cell, cell.yx * 0.173 + vec2(0.371, 0.619)));
  vec3 glass = mix(vec3(0.17, 0.25, 0.37), vec3(0.45, 0.6, 0.74), mix(0.4 * chance + 0.35 * within.y, 0.4, distant));
  vec3 wall = vColour * (1.0 - 0.3 * vWindow.w * step(cell.y, 0.5));
  gl_FragColor = vec4(lit(mix(wall, glass, glazed), sunshine()), 1.0);
}`,
};

/** A part of the atlas. */
export const sign: Program = {
  vertex: `${LIT_VERTEX}
attribute vec4 detail;
varying vec2 vAtlas;
void main() {
  light(position, facing.xyz);
  // Print stays readable in the shade.
  vAmbient.rgb *= 1.25;
  vSun *= 0.55;
  vAtlas = detail.xy;
}`,
  fragment: `${LIT_FRAGMENT}
uniform sampler2D atlas;
varying vec2 vAtlas;
void main() { gl_FragColor = vec4(lit(texture2D(atlas, vAtlas).rgb, sunshine()), 1.0); }`,
};

export const fence: Program = {
  vertex: `${LIT_VERTEX}
attribute vec4 detail;
varying vec2 vAtlas;
void main() {
  light(position, vec3(0.0, 1.0, 0.0));
  vAtlas = detail.xy;
}`,
  fragment: `
uniform sampler2D atlas;
varying vec4 vAmbient;
varying vec2 vAtlas;
void main() { gl_FragColor = vec4(0.42, 0.46, 0.52, texture2D(atlas, vAtlas).a * (1.0 - vAmbient.a)); }`,
};

/** See `buildRoad` for what the details and the paint hold. */
export const road: Program = {
  vertex: `${LIT_VERTEX}
attribute vec4 detail;
varying vec4 vRoad;
varying vec3 vAmounts;
void main() {
  light(position, facing.xyz);
  vRoad = detail;
  vAmounts = paint.rgb;
}`,
  fragment: `${LIT_FRAGMENT}
uniform sampler2D grain;
uniform vec3 asphalt;
uniform vec3 verge;
uniform vec3 kerb;
uniform float centreLine;
varying vec4 vRoad;
varying vec3 vAmounts;
// Square waves and edges are blurred over one pixel, so that nothing shimmers in the distance.
float wave(float at, float period, float blur) {
  return clamp((abs(fract(at / period) - 0.5) - 0.25) * period / blur + 0.5, 0.0, 1.0);
}
void main() {
  vec2 blur = fwidth(vRoad.xy) + 0.0001;
  float sharp = 1.0 / blur.x;
  float beyond = vRoad.x;
  float speckle = texture2D(grain, vRoad.wy * vec2(0.11, 0.03)).r;
  float worn = max(0.0, 1.0 - 0.16 * vRoad.z * vRoad.z);
  vec3 colour = asphalt * (1.0 - 0.15 * worn * worn);
  vec3 white = vec3(0.93, 0.93, 0.9);
  if (centreLine > 0.0) {
    float dash = wave(vRoad.y, 8.0, blur.y) * clamp((0.08 - abs(vRoad.w)) * sharp + 0.5, 0.0, min(1.0, 0.16 * sharp));
    colour = mix(colour, vec3(0.93, 0.8, 0.4), dash);
  }
  if (beyond > -0.6 - blur.x) {
    vec3 outer = mix(verge * (0.96 + 0.08 * wave(vRoad.y, 16.0, blur.y)), asphalt * 1.3, vAmounts.b);
    float trap = clamp((beyond - 1.9 - 14.0 * (1.0 - vAmounts.g)) * sharp, 0.0, 1.0) * step(0.02, vAmounts.g);
    outer = mix(outer, vec3(0.84, 0.75, 0.55), trap * (1.0 - vAmounts.b));
    vec4 past = clamp((beyond - vec4(-0.45, -0.22, -0.22 + 1.3 * vAmounts.r, 0.0)) * sharp + 0.5, 0.0, 1.0);
    colour = mix(mix(colour, outer, past.w), white, past.x - past.y);
    colour = mix(colour, mix(white, kerb, wave(vRoad.y, 3.2, blur.y)), past.y - past.z);
  }
  gl_FragColor = vec4(lit(colour * (0.88 + 0.24 * speckle), sunshine()), 1.0);
}`,
};

/** Directions, drawn behind everything else. */
export const sky: Program = {
  vertex: `${VERTEX}
varying vec3 vColour;
void main() {
  vColour = paint.rgb;
  gl_Position = (viewProjection * vec4(position, 0.0)).xyww;
  gl_Position.z *= 0.999999;
}`,
  fragment: "varying vec3 vColour;\nvoid main() { gl_FragColor = vec4(vColour, 1.0); }",
};

export const shadowCaster: Program = {
  vertex: `${VERTEX}
uniform mat4 shadowMatrix;
void main() { gl_Position = shadowMatrix * vec4(placed(position), 1.0); }`,
  fragment: "void main() { gl_FragColor = vec4(1.0); }",
};
