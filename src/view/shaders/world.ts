import { STOREY } from "../shapes/props.ts";
import { LIT_BY_PIXEL, LIT_FRAGMENT, LIT_VERTEX, type Program, VERTEX } from "./common.ts";

const ROOM_LIGHT = "vec3(0.95, 0.76, 0.44)";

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
  vec3 colour = kind == TINT || kind == LAMP ? paint.rgb * tint.rgb : paint.rgb;
  if (kind == GLASS) colour += 0.16 * haze;
  bool isWindowLit = kind == GLASS && darkness > 0.3;
  if (isWindowLit) colour = ${ROOM_LIGHT};
  if (kind >= LAMP || isWindowLit) {
    ambient = vec3(1.0 - fog);
    direct = vec3(0.0);
  }
${LIT_BY_PIXEL}
  vColour = colour;
  sendLight();
#else
  vColour = litHere(colour);
#endif
}`,
  fragment: `${LIT_FRAGMENT}
varying vec3 vColour;
void main() {
${LIT_BY_PIXEL}
  gl_FragColor = vec4(lit(vColour, sunshine()), 1.0);
#else
  gl_FragColor = vec4(vColour, 1.0);
#endif
}`,
};

/** Buildings: as many windows as fit each wall, wider as the instance's `trim.a` grows, and shops at street level. */
export const facade: Program = {
  vertex: `${LIT_VERTEX}
varying vec3 vColour;
varying vec4 vWindow;
void main() {
  light(placed(position), worldNormal());
  sendLight();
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
uniform float darkness;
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
  vec3 colour = lit(mix(wall, glass, glazed), sunshine());
#ifdef LAMPS
  // More rooms are lit as it grows dark, and nearly every shop.
  float room = fract(sin(dot(cell + floor(vColour.rg * 90.0 + 0.5), vec2(12.9898, 78.233))) * 437.585);
  float share = darkness * (cell.y < 0.5 ? 0.85 : 0.42);
  float shine = mix(step(room, share) * (0.6 + 0.4 * chance), 0.8 * share, distant * distant);
  colour = mix(colour, ${ROOM_LIGHT}, glazed * shine * (1.0 - 0.8 * vLight.a));
#endif
  gl_FragColor = vec4(colour, 1.0);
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
  ambient *= 1.25;
  direct *= 0.55;
  sendLight();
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
varying vec3 vWire;
void main() {
  light(position, vec3(0.0, 1.0, 0.0));
  vWire = vec3(detail.xy, 1.0 - fog);
}`,
  fragment: `
uniform sampler2D atlas;
varying vec3 vWire;
uniform float darkness;
void main() { gl_FragColor = vec4(vec3(0.42, 0.46, 0.52) * (1.0 - 0.5 * darkness), texture2D(atlas, vWire.xy).a * vWire.z); }`,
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

/** Draws into the shadow map whose matrix has this name. */
export function shadowCaster(matrix: string): Program {
  return {
    vertex: `${VERTEX}
uniform mat4 ${matrix};
void main() { gl_Position = ${matrix} * vec4(placed(position), 1.0); }`,
    fragment: "void main() { gl_FragColor = vec4(1.0); }",
  };
}
