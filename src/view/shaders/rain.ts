import { LAMPLIGHT, type Program, VERTEX } from "./common.ts";

/**
 * Drops in a box that goes with the eye, round `middle`. A vertex's position is its drop's place in the box, from 0 to 1, and its details
 * are its side and its end. `fallen` is how far all have moved, `streak` is from a drop's head to its tail, and its w is half a drop's width.
 */
export const rain: Program = {
  vertex: `${VERTEX}${LAMPLIGHT}
attribute vec4 detail;
uniform vec3 middle;
uniform vec3 fallen;
uniform vec4 streak;
uniform vec3 skylight;
varying vec4 vColour;
varying vec2 vCorner;
const vec3 BOX = vec3(32.0, 16.0, 32.0);
void main() {
  vec3 offset = (fract(position + (fallen - middle) / BOX) - 0.5) * BOX;
  vec3 sight = middle + offset - eye;
  float away = length(offset);
  vec3 side = normalize(cross(streak.xyz, sight) + 1e-5);
  // A far drop is widened, and made fainter, so as not to fall between pixels.
  float widening = max(1.0, 0.0011 * away / streak.w);
  vec3 point = eye + sight + streak.xyz * detail.y + side * detail.x * streak.w * widening;
  float opacity = smoothstep(1.0, 3.0, length(sight)) * (1.0 - smoothstep(11.0, 16.0, away)) / sqrt(widening);
  vColour = vec4(0.15 + 1.1 * skylight + lamplight(point), opacity * min(0.9, 0.25 + 20.0 * streak.w));
  vCorner = vec2(detail.x, 2.0 * detail.y - 1.0);
  gl_Position = viewProjection * vec4(point, 1.0);
}`,
  fragment: `
varying vec4 vColour;
varying vec2 vCorner;
void main() { gl_FragColor = vec4(vColour.rgb, vColour.a * min(1.0, 2.0 * max(0.0, 1.0 - dot(vCorner, vCorner)))); }`,
};
