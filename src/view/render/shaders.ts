import { ATLAS, ROW } from "../shapes/atlas-layout.ts";
import { FINISH, finishOf } from "../shapes/paint.ts";
import { STOREY } from "../shapes/props.ts";

/** GLSL for one way of drawing. Light and haze are worked out for each vertex, which keeps software rendering quick. */
export interface Program {
  readonly vertex: string;
  readonly fragment: string;
}

const FINISHES = Object.entries(FINISH)
  .map(([name, paint]) => `#define ${name.toUpperCase()} ${finishOf(paint)}\n`)
  .join("");

const VERTEX = `${FINISHES}
attribute vec3 position;
attribute vec4 facing;
attribute vec4 paint;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform float range;
#ifdef INSTANCES
attribute vec4 world0;
attribute vec4 world1;
attribute vec4 world2;
attribute vec4 world3;
attribute vec4 tint;
attribute vec4 trim;
vec3 placed(vec3 local) { return mat3(world0.xyz, world1.xyz, world2.xyz) * local + world3.xyz; }
vec3 worldNormal() { return normalize(mat3(world0.xyz, world1.xyz, world2.xyz) * facing.xyz); }
#else
const vec4 tint = vec4(1.0);
const vec4 trim = vec4(1.0);
vec3 placed(vec3 local) { return local; }
vec3 worldNormal() { return facing.xyz; }
#endif
int finish() { return int(paint.a * 255.0 + 0.5); }
`;

const LIT_VERTEX = `${VERTEX}
uniform mat4 shadowMatrix;
uniform vec4 shadowFocus;
uniform vec3 sun;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 groundlight;
uniform vec3 haze;
varying vec4 vAmbient;
varying vec4 vSun;
varying vec3 vShadow;
void light(vec3 point, vec3 normal) {
  float far = min(1.2, distance(point.xz, eye.xz) / range);
  float fog = min(1.0, 0.86 * far * sqrt(far));
  vAmbient = vec4(mix(groundlight, skylight, 0.5 + 0.5 * normal.y) * (1.0 - fog), fog);
  vSun.rgb = sunlight * clamp(1.25 * dot(normal, sun), 0.0, 1.0) * (1.0 - fog);
  vSun.a = 1.0 - smoothstep(0.7, 1.0, distance(point.xz, shadowFocus.xy) / shadowFocus.z);
  vShadow = (shadowMatrix * vec4(point + (0.9 * normal + 0.4 * sun) * shadowFocus.w, 1.0)).xyz * 0.5 + 0.5;
  // The edge of the world curves down, so that things come up over it instead of popping in.
  float over = max(0.0, far - 0.76) / 0.24;
  gl_Position = viewProjection * vec4(point.x, point.y - 110.0 * over * over, point.z, 1.0);
}
`;

const LIT_FRAGMENT = `
uniform highp sampler2DShadow shadowMap;
uniform vec3 haze;
varying vec4 vAmbient;
varying vec4 vSun;
varying vec3 vShadow;
float sunshine() {
  float open = 1.0;
  if (vSun.a > 0.0) open -= vSun.a * (1.0 - textureLod(shadowMap, vShadow, 0.0));
  return open;
}
vec3 lit(vec3 colour, float open) { return colour * (vAmbient.rgb + vSun.rgb * open) + haze * vAmbient.a; }
`;

/** Flat colours. An instance's `trim.r` is the share of the range at which it has shrunk away. */
const solid: Program = {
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
    vSun.rgb = vec3(0.0);
  }
}`,
  fragment: `${LIT_FRAGMENT}
varying vec3 vColour;
void main() { gl_FragColor = vec4(lit(vColour, sunshine()), 1.0); }`,
};

/** Buildings: as many windows as fit each wall, wider as the instance's `trim.a` grows, and shops at street level. */
const facade: Program = {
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
const sign: Program = {
  vertex: `${LIT_VERTEX}
attribute vec4 detail;
varying vec2 vAtlas;
void main() {
  light(position, facing.xyz);
  // Print stays readable in the shade.
  vAmbient.rgb *= 1.25;
  vSun.rgb *= 0.55;
  vAtlas = detail.xy;
}`,
  fragment: `${LIT_FRAGMENT}
uniform sampler2D atlas;
varying vec2 vAtlas;
void main() { gl_FragColor = vec4(lit(texture2D(atlas, vAtlas).rgb, sunshine()), 1.0); }`,
};

const fence: Program = {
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
const road: Program = {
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

/** Glossy paint. `tint.a` lights the brake lamps, and the bits of `trim.a` choose the parts in the second colour. */
const car: Program = {
  vertex: `${LIT_VERTEX}
varying vec3 vColour;
varying vec3 vMirror;
void main() {
  vec3 point = placed(position);
  vec3 normal = worldNormal();
  light(point, normal);
  int kind = finish();
  bool second = kind == TRIM || (kind >= STRIPES && kind <= ROOF && ((int(trim.a) >> max(0, kind - STRIPES)) & 1) == 1);
  vColour = kind >= TINT && kind <= ROOF ? (second ? trim.rgb : tint.rgb) * paint.rgb * 0.9 : paint.rgb;
  vec3 sight = normalize(point - eye);
  vec3 bounce = reflect(sight, normal);
  float gloss = kind == 0 ? 0.25 : kind == GLASS ? 2.2 : 1.0;
  float grazing = 1.0 - abs(dot(sight, normal));
  vec3 sky = mix(haze, vec3(0.35, 0.55, 0.9), clamp(bounce.y * 1.5, 0.0, 1.0)) * smoothstep(-0.25, 0.15, bounce.y);
  vMirror = gloss * (1.0 - vAmbient.a) * sky * (0.05 + 0.16 * grazing * grazing * grazing);
  // A little light from the camera keeps the shaded side of a car in its colours.
  vAmbient.rgb *= 1.3 - 0.3 * grazing;
  vSun.rgb *= 0.85 + 0.6 * gloss * pow(max(0.0, dot(bounce, sun)), 12.0);
  if (kind >= LAMP) {
    if (kind == LAMP) vColour = mix(0.42 * vColour, vColour + vec3(0.0, 0.12, 0.08), tint.a);
    vAmbient.rgb = vec3(1.0 - vAmbient.a);
    vSun.rgb = vMirror = vec3(0.0);
  }
}`,
  fragment: `${LIT_FRAGMENT}
varying vec3 vColour;
varying vec3 vMirror;
void main() { gl_FragColor = vec4(lit(vColour, sunshine()) + vMirror, 1.0); }`,
};

/** A white roundel with the number in `tint.a` on it. */
const number: Program = {
  vertex: `${LIT_VERTEX}
attribute vec4 detail;
varying vec4 vPlate;
void main() {
  light(placed(position), worldNormal());
  vAmbient.rgb *= 1.2;
  vPlate = vec4(detail.xy, tint.a, tint.a < 9.5 ? 1.0 : tint.a < 99.5 ? 2.0 : 3.0);
}`,
  fragment: `${LIT_FRAGMENT}
uniform sampler2D atlas;
varying vec4 vPlate;
void main() {
  float digits = floor(vPlate.w + 0.5);
  vec2 text = vec2((vPlate.x / min(0.86, 0.2 + 0.3 * digits) * 0.5 + 0.5) * digits, vPlate.y * 0.7 + 0.5);
  float place = digits - 1.0 - floor(text.x);
  float digit = mod(floor((vPlate.z + 0.5) / (place < 0.5 ? 1.0 : place < 1.5 ? 10.0 : 100.0)), 10.0);
  vec2 glyph = vec2(0.075, 1.0 / ${ATLAS.rows}.0);
  vec2 at = vec2(0.1 * digit + 0.0125, ${ROW.digits}.0 * glyph.y) + vec2(fract(text.x), text.y) * glyph;
  float paper = textureGrad(atlas, at, dFdx(text) * glyph, dFdy(text) * glyph).r;
  if (text.x < 0.0 || text.x > digits || abs(text.y - 0.5) > 0.46) paper = 1.0;
  float radius = length(vPlate.xy);
  paper *= clamp((0.93 - radius) / fwidth(radius) + 0.5, 0.0, 1.0);
  gl_FragColor = vec4(lit(vec3(0.08 + 0.88 * paper), sunshine()), clamp((1.0 - radius) / fwidth(radius), 0.0, 1.0));
}`,
};

/** See-through, and stronger at its rim: ghosts and waypoints. `tint.a` is its opacity. */
const bubble: Program = {
  vertex: `${VERTEX}
varying vec4 vColour;
void main() {
  vec3 point = placed(position);
  vec3 normal = worldNormal();
  float rim = 1.0 - abs(dot(normalize(point - eye), normal));
  float near = smoothstep(1.5, 5.0, distance(point, eye));
  vColour = vec4(tint.rgb * (0.8 + 0.2 * normal.y) * (0.6 + 0.4 * paint.g), tint.a * near * (0.55 + 1.2 * rim * rim));
  gl_Position = viewProjection * vec4(point, 1.0);
}`,
  fragment: "varying vec4 vColour;\nvoid main() { gl_FragColor = vColour; }",
};

/** Directions, drawn behind everything else. */
const sky: Program = {
  vertex: `${VERTEX}
varying vec3 vColour;
void main() {
  vColour = paint.rgb;
  gl_Position = (viewProjection * vec4(position, 0.0)).xyww;
  gl_Position.z *= 0.999999;
}`,
  fragment: "varying vec3 vColour;\nvoid main() { gl_FragColor = vec4(vColour, 1.0); }",
};

const shadowCaster: Program = {
  vertex: `${VERTEX}
uniform mat4 shadowMatrix;
void main() { gl_Position = shadowMatrix * vec4(placed(position), 1.0); }`,
  fragment: "void main() { gl_FragColor = vec4(1.0); }",
};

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

export const PROGRAMS = {
  solid,
  facade,
  sign,
  fence,
  road,
  car,
  number,
  bubble,
  sky,
  shadowCaster,
  puff: soft("(1.0 - smoothstep(0.1, 1.0, v.x + v.y))"),
  carShadow: soft("(1.0 - smoothstep(0.2, 1.0, v.x * v.x + v.y * v.y * v.y))"),
  skid: soft("min(1.0, 3.0 - 3.0 * v.x)"),
};
