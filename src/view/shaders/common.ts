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

export const LIT_VERTEX = `${VERTEX}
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
varying vec4 vAmbient;
varying vec3 vSun;
void light(vec3 point, vec3 normal) {
  float far = distance(point.xz, eye.xz) / range;
  float fog = min(1.0, 0.86 * far * sqrt(far));
  vAmbient = vec4(mix(groundlight, skylight, 0.5 + 0.5 * normal.y) * (1.0 - fog), fog);
  vSun = sunlight * clamp(1.25 * dot(normal, sun), 0.0, 1.0) * (1.0 - fog);
#ifdef SHADOWS
  vShadow.w = 1.0 - smoothstep(0.7, 1.0, distance(point.xz, shadowFocus.xy) / shadowFocus.z);
  vShadow.xyz = (shadowMatrix * vec4(point + (0.9 * normal + 0.4 * sun) * shadowFocus.w, 1.0)).xyz * 0.5 + 0.5;
#endif
  // The edge of the world curves down, so that things come up over it instead of popping in.
  float over = clamp((distance(anchor(point).xz, eye.xz) / range - 0.76) / 0.24, 0.0, 2.0);
  float drop = 110.0 + max(0.0, anchor(point).y - eye.y);
  gl_Position = viewProjection * vec4(point.x, point.y - drop * over * over, point.z, 1.0);
}
`;

export const LIT_FRAGMENT = `
uniform vec3 haze;
varying vec4 vAmbient;
varying vec3 vSun;
#ifdef SHADOWS
uniform highp sampler2DShadow shadowMap;
varying vec4 vShadow;
float sunshine() { return 1.0 - vShadow.w * (1.0 - textureLod(shadowMap, vShadow.xyz, 0.0)); }
#else
float sunshine() { return 1.0; }
#endif
vec3 lit(vec3 colour, float open) { return colour * (vAmbient.rgb + vSun * open) + haze * vAmbient.a; }
`;
