import { ROAD_SURFACES, SURFACES } from "../../track/surfaces.ts";
import { groundBeside, KERB, TRAP } from "../../track/verges.ts";
import type { Paint } from "../shapes/paint.ts";
import { ROAD_LOOKS, SNOW, TRAP_GRAVEL } from "../surface-looks.ts";
import { LIT_FRAGMENT, LIT_VERTEX, type Program } from "./common.ts";

const float = (value: number): string => `(${value.toFixed(3)})`;
const rgb = (paint: Paint): string => `vec3(${[16, 8, 0].map((shift) => float(((paint >> shift) & 255) / 255))})`;

/** Each surface's colour, with 1 where snow lies beside it; and its grain, ruts, sheen and markings. */
const COLOURS = ROAD_SURFACES.map(
  (name) => `vec4(${rgb(ROAD_LOOKS[name].paint)}, ${float(Number(groundBeside(SURFACES[name]) === SURFACES.snow))})`,
);
const LOOKS = ROAD_SURFACES.map((name) => {
  const { grain, ruts, sheen, isMarked } = ROAD_LOOKS[name];
  return `vec4(${[grain, ruts, sheen, Number(isMarked)].map(float)})`;
});

const ASPHALT = ROAD_SURFACES.indexOf("asphalt");

const VARYINGS = `
varying vec4 vRoad;
varying vec4 vAmounts;
#ifdef ALL_ASPHALT
const vec4 vSurface = ${COLOURS[ASPHALT]};
const vec4 vLook = ${LOOKS[ASPHALT]};
#else
varying vec4 vSurface;
varying vec4 vLook;
#endif`;

/** See `buildRoad` for what the details and the paint hold. */
export const road: Program = {
  vertex: `${LIT_VERTEX}${VARYINGS}
attribute vec4 detail;
const vec4 COLOURS[${COLOURS.length}] = vec4[](${COLOURS});
const vec4 LOOKS[${LOOKS.length}] = vec4[](${LOOKS});
void main() {
  light(position, facing.xyz);
  sendLight();
  vRoad = detail;
  // The last is the eye's height above the road.
  vAmounts = vec4(paint.rgb, abs(dot(eye - position, facing.xyz)));
#ifndef ALL_ASPHALT
  vSurface = COLOURS[finish()];
  vLook = LOOKS[finish()];
#endif
}`,
  fragment: `${LIT_FRAGMENT}${VARYINGS}
uniform sampler2D grain;
uniform vec3 verge;
uniform vec3 kerb;
uniform float centreLine;
uniform float rainfall;
// Square waves and edges are blurred over one pixel, so that nothing shimmers in the distance.
float wave(float at, float period, float blur) {
  return clamp((abs(fract(at / period) - 0.5) - 0.25) * period / blur + 0.5, 0.0, 1.0);
}
void main() {
  vec2 blur = fwidth(vRoad.xy) + 0.0001;
  float sharp = 1.0 / blur.x;
  float beyond = vRoad.x;
  float marked = vLook.w;
  // Traffic draws the grain of asphalt out into streaks.
  float speckle = texture2D(grain, vRoad.wy * mix(vec2(0.15, 0.08), vec2(0.11, 0.03), marked)).r - 0.5;
  float worn = max(0.0, 1.0 - 0.16 * vRoad.z * vRoad.z);
#ifdef ALL_ASPHALT
  const float rut = 0.0;
#else
  float rut = max(0.0, 1.0 - 1.7 * abs(abs(vRoad.z) - 0.85));
#endif
  vec3 plain = vSurface.rgb * (1.0 + vLook.x * speckle);
  vec3 colour = plain * (1.0 - 0.15 * marked * worn * worn - vLook.y * rut);
  vec3 white = vec3(0.93, 0.93, 0.9);
  float sheen = vLook.z;
#ifdef SHEEN
  // Rain darkens a loose road, and lies in its ruts.
  float damp = rainfall * (1.0 - marked) * (1.0 - vSurface.a);
  colour *= 1.0 - 0.28 * damp;
  sheen = max(sheen, damp * (0.2 + 0.6 * rut));
#endif
  if (centreLine * marked > 0.0) {
    float dash = wave(vRoad.y, 8.0, blur.y) * clamp((0.08 - abs(vRoad.w)) * sharp + 0.5, 0.0, min(1.0, 0.16 * sharp));
    colour = mix(colour, vec3(0.93, 0.8, 0.4), dash);
  }
  if (beyond > -0.6 - blur.x) {
    vec3 grass = verge * (0.96 + 0.08 * wave(vRoad.y, 16.0, blur.y));
    vec3 outer = mix(grass, ${rgb(SNOW)}, vSurface.a) * (1.0 + 0.2 * speckle);
    float trapEdge = ${float(TRAP.from)} + ${float(TRAP.taper)} * (1.0 - vAmounts.g);
    float trap = clamp((beyond - trapEdge) * sharp, 0.0, 1.0) * step(${float(TRAP.least)}, vAmounts.g);
    outer = mix(outer, ${rgb(TRAP_GRAVEL)} * (1.0 + 0.5 * speckle), trap);
    outer = mix(outer, plain * (1.0 + 0.3 * marked), vAmounts.b);
    float kerbEdge = ${float(KERB.from)} + ${float(KERB.width)} * vAmounts.r;
    // An unmarked road has a ragged edge.
    vec4 edges = vec4(-0.45, ${float(KERB.from)}, kerbEdge, (1.0 - marked) * speckle);
    vec4 past = clamp((beyond - edges) * sharp + 0.5, 0.0, 1.0);
    colour = mix(mix(colour, outer, past.w), white, marked * (past.x - past.y));
    colour = mix(colour, mix(white, kerb, wave(vRoad.y, 3.2, blur.y)), past.y - past.z);
    sheen *= (1.0 - past.w * (1.0 - vAmounts.b)) * (1.0 - 0.6 * (past.y - past.z));
  }
  colour = lit(colour, sunshine());
#ifdef SHEEN
  if (sheen > 0.0) {
    // Water and ice mirror the sky at a glance, and most where they lie in pools. Height over depth is the angle's sine.
    float glance = max(0.0, 1.0 - vAmounts.w * gl_FragCoord.w);
    float pool = smoothstep(0.4, 0.58, textureLod(grain, vRoad.wy * vec2(0.006, 0.002), 0.0).r + 0.15 * speckle);
    vec3 sky = haze * mix(vec3(0.72, 0.82, 0.98), vec3(1.0), glance);
    colour = mix(colour, sky, sheen * (0.08 + 0.8 * glance * glance * glance) * (0.45 + 0.55 * pool));
#ifdef LAMPS
    colour += sheen * (0.04 + 0.2 * pool) * glance * vLamp.w * lamplight(vLamp.xyz);
#endif
  }
#endif
  gl_FragColor = vec4(colour, 1.0);
}`,
};
