import { ATLAS, ROW } from "../shapes/atlas-layout.ts";
import { LIT_BY_PIXEL, LIT_FRAGMENT, LIT_VERTEX, type Program, VERTEX } from "./common.ts";

const GLOSS_VARYINGS = `
#ifdef GLOSS
varying vec4 vPanel;
varying vec3 vSight;
#endif`;

/** Glossy paint. `tint.a` lights the brake lamps, and the bits of `trim.a` choose the parts in the second colour. */
export const car: Program = {
  vertex: `${LIT_VERTEX}
varying vec3 vColour;
varying vec3 vMirror;
uniform vec3 zenith;
${GLOSS_VARYINGS}
void main() {
  vec3 point = placed(position);
  // An imported body's faces may be seen from behind.
  vec3 normal = faceforward(worldNormal(), point - eye, worldNormal());
  light(point, normal);
  int kind = finish();
  bool second = kind == TRIM || (kind >= STRIPES && kind <= ROOF && ((int(trim.a) >> max(0, kind - STRIPES)) & 1) == 1);
  vec3 colour = kind >= TINT && kind <= ROOF ? (second ? trim.rgb : tint.rgb) * paint.rgb * 0.9 : paint.rgb;
  vec3 sight = normalize(point - eye);
  vec3 bounce = reflect(sight, normal);
  float gloss = kind == 0 ? 0.25 : kind == GLASS ? 2.2 : 1.0;
  float grazing = 1.0 - abs(dot(sight, normal));
  vec3 sky = mix(haze, zenith, clamp(bounce.y * 1.5, 0.0, 1.0)) * smoothstep(-0.25, 0.15, bounce.y);
  vec3 mirror = gloss * (1.0 - fog) * sky * (0.05 + 0.16 * grazing * grazing * grazing);
#ifdef GLOSS
  // Panels are flat, so their normals are splayed from the car's middle, and the sky sweeps across them as if they curved.
  vPanel = vec4(normal + 0.22 * (point - anchor(point) - vec3(0.0, 0.5, 0.0)), kind >= LAMP ? 0.0 : gloss * (1.0 - fog));
  vSight = point - eye;
#endif
  // A little light from the camera keeps the shaded side of a car in its colours.
  ambient *= (1.3 - 0.3 * grazing) * (1.0 + 0.35 * darkness);
  direct *= 0.85 + 0.6 * gloss * pow(max(0.0, dot(bounce, sun)), 12.0);
  if (kind >= LAMP) {
    if (kind == LAMP) colour = mix((0.42 + 0.3 * darkness) * colour, colour + vec3(0.0, 0.12, 0.08), tint.a);
    ambient = vec3(1.0 - fog);
    direct = mirror = vec3(0.0);
#ifdef LAMPS
    vLamp.w = 0.0;
#endif
  }
${LIT_BY_PIXEL}
  vColour = colour;
  vMirror = mirror;
  sendLight();
#else
  vColour = litHere(colour) + mirror;
#endif
}`,
  fragment: `${LIT_FRAGMENT}
varying vec3 vColour;
varying vec3 vMirror;
${GLOSS_VARYINGS}
uniform sampler2D grain;
uniform vec3 sun;
uniform vec3 sunlight;
uniform vec3 zenith;
uniform vec3 cloud;
void main() {
${LIT_BY_PIXEL}
  float open = sunshine();
  vec3 colour = lit(vColour, open);
#ifdef GLOSS
  vec3 sight = normalize(vSight);
  vec3 normal = normalize(vPanel.xyz);
  vec3 bounce = reflect(sight, normal);
  float clouds = smoothstep(0.52, 0.62, textureLod(grain, bounce.xz / (abs(bounce.y) + 0.3) * 0.012, 0.0).r);
  vec3 sky = mix(mix(haze, zenith, smoothstep(0.0, 0.7, bounce.y)), cloud, 0.6 * clouds);
  sky = mix(0.16 * haze, sky, smoothstep(-0.04, 0.05, bounce.y));
  float grazing = 1.0 - abs(dot(sight, normal));
  colour = mix(colour, sky, min(0.7, vPanel.w * (0.14 + 0.45 * grazing * grazing * grazing)));
  colour += min(1.0, vPanel.w) * open * 1.6 * sunlight * pow(max(0.0, dot(bounce, sun)), 90.0);
#else
  colour += vMirror;
#endif
  gl_FragColor = vec4(colour, 1.0);
#else
  gl_FragColor = vec4(vColour, 1.0);
#endif
}`,
};

/** A white roundel with the number in `tint.a` on it. */
export const number: Program = {
  vertex: `${LIT_VERTEX}
attribute vec4 detail;
varying vec4 vPlate;
void main() {
  light(placed(position), worldNormal());
  ambient *= 1.2;
  sendLight();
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
export const bubble: Program = {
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
