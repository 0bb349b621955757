import { FINISH, finishOf } from "../shapes/paint.ts";

/** GLSL for one way of drawing. Light and haze are worked out for each vertex, which keeps software rendering quick. */
export interface Program {
  readonly vertex: string;
  readonly fragment: string;
}

const FINISHES = Object.entries(FINISH)
  .map(([name, paint]) => `#define ${name.toUpperCase()} ${finishOf(paint)}\n`)
  .join("");

export const VERTEX = `${FINISHES}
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
vec3 anchor(vec3 point) { return world3.xyz; }
vec3 worldNormal() { return normalize(mat3(world0.xyz, world1.xyz, world2.xyz) * facing.xyz); }
#else
const vec4 tint = vec4(1.0);
const vec4 trim = vec4(1.0);
vec3 placed(vec3 local) { return local; }
vec3 anchor(vec3 point) { return point; }
vec3 worldNormal() { return facing.xyz; }
#endif
int finish() { return int(paint.a * 255.0 + 0.5); }
`;

/** The light of lamps and headlights at a point. See `LampMap`. */
export const LAMPLIGHT = `
#ifdef LAMPS
uniform highp sampler2D lampMap;
uniform vec4 lampFocus;
vec3 lamplight(vec3 point) {
  vec2 at = (point.xz - lampFocus.xz) / lampFocus.w;
  vec4 sum = textureLod(lampMap, 0.5 * at + 0.5, 0.0);
  float above = point.y - lampFocus.y - sum.a / (sum.r + 0.0001);
  float reach = smoothstep(-8.0, -3.0, above) * (1.0 - smoothstep(0.0, 14.0, above));
  return reach * (1.0 - smoothstep(0.75, 1.0, max(abs(at.x), abs(at.y)))) * sum.rgb / (1.0 + 0.55 * sum.r);
}
#else
vec3 lamplight(vec3 point) { return vec3(0.0); }
#endif
`;

/** In software every varying costs time at every pixel, so the sun's light travels apart only if a shadow may take it away. */
const SUN_APART = "#if defined(SHADOWS) || defined(CAR_SHADOWS)";
/** Otherwise a plain colour is lit at the vertex, by `litHere`, and one varying does for all. */
export const LIT_BY_PIXEL = `${SUN_APART} || defined(LAMPS) || defined(GLOSS)`;

/** `light` sets `ambient` and `direct`, which a program may change before it calls `sendLight`. */
export const LIT_VERTEX = `${VERTEX}
#ifdef LAMPS
varying vec4 vLamp;
#endif
#ifdef CAR_SHADOWS
uniform mat4 carShadowMatrix;
varying vec3 vCarShadow;
#endif
#ifdef SHADOWS
uniform mat4 shadowMatrix;
uniform vec4 shadowFocus;
varying vec4 vShadow;
#endif
uniform vec3 sun;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 groundlight;
uniform vec3 haze;
uniform float murk;
uniform float darkness;
varying vec4 vLight;
${SUN_APART}
varying vec3 vSun;
#endif
vec3 ambient;
vec3 direct;
float fog;
void sendLight() {
${SUN_APART}
  vLight = vec4(ambient, fog);
  vSun = direct;
#else
  vLight = vec4(ambient + direct, fog);
#endif
}
vec3 litHere(vec3 colour) { return colour * (ambient + direct) + haze * fog; }
void light(vec3 point, vec3 normal) {
  float far = distance(point.xz, eye.xz) / range;
  fog = min(1.0, far * (0.86 * sqrt(far) + murk));
  ambient = mix(groundlight, skylight, 0.5 + 0.5 * normal.y) * (1.0 - fog);
  direct = sunlight * clamp(1.25 * dot(normal, sun), 0.0, 1.0) * (1.0 - fog);
#ifdef SHADOWS
  vShadow.w = 1.0 - smoothstep(0.7, 1.0, distance(point.xz, shadowFocus.xy) / shadowFocus.z);
  vShadow.xyz = (shadowMatrix * vec4(point + (0.9 * normal + 0.4 * sun) * shadowFocus.w, 1.0)).xyz * 0.5 + 0.5;
#endif
#ifdef CAR_SHADOWS
  vCarShadow = (carShadowMatrix * vec4(point + 0.06 * normal + 0.03 * sun, 1.0)).xyz;
#endif
#ifdef LAMPS
  vLamp = vec4(point, (0.75 + 0.25 * normal.y) * (1.0 - fog));
#endif
  // The edge of the world curves down, so that things come up over it instead of popping in.
  float over = clamp((distance(anchor(point).xz, eye.xz) / range - 0.76) / 0.24, 0.0, 2.0);
  float drop = 110.0 + max(0.0, anchor(point).y - eye.y);
  gl_Position = viewProjection * vec4(point.x, point.y - drop * over * over, point.z, 1.0);
}
`;

export const LIT_FRAGMENT = `${LAMPLIGHT}
uniform vec3 haze;
varying vec4 vLight;
${SUN_APART}
varying vec3 vSun;
#endif
#ifdef SHADOWS
uniform highp sampler2DShadow shadowMap;
varying vec4 vShadow;
#endif
#ifdef CAR_SHADOWS
uniform highp sampler2DShadow carShadowMap;
varying vec3 vCarShadow;
#endif
#ifdef LAMPS
varying vec4 vLamp;
#endif
float sunshine() {
  float open = 1.0;
#ifdef SHADOWS
  open -= vShadow.w * (1.0 - textureLod(shadowMap, vShadow.xyz, 0.0));
#endif
#ifdef CAR_SHADOWS
  vec3 edge = abs(vCarShadow);
  float outside = smoothstep(0.75, 1.0, max(edge.x, max(edge.y, edge.z)));
  open *= max(outside, textureLod(carShadowMap, 0.5 * vCarShadow + 0.5, 0.0));
#endif
  return open;
}
vec3 lit(vec3 colour, float open) {
  vec3 seen = colour * vLight.rgb + haze * vLight.a;
${SUN_APART}
  seen += colour * vSun * open;
#endif
#ifdef LAMPS
  // Asphalt is lifted more than snow, as an eye would adjust.
  seen += colour * (0.85 / (0.35 + max(colour.r, max(colour.g, colour.b)))) * vLamp.w * lamplight(vLamp.xyz) * (1.0 - 0.6 * seen);
#endif
  return seen;
}
`;
