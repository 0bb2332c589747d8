import { ATMOSPHERE } from './atmosphere.js';
import { Variants } from './variants.js';

/** What a band of the screen shows where there is no ground. */
export const BAND = { sky: 0, sea: 1, backdrop: 2, underwater: 3 };

export const SKY = new Variants<{ RICH: boolean; BAND: number }>({
  vertex: /* glsl */ `
attribute vec2 corner;
// The band's lower and upper edge, from −1 to 1.
uniform vec2 band;
uniform vec3 right;
uniform vec3 up;
uniform vec3 forward;
varying vec3 towards;

void main() {
  gl_Position = vec4(corner.x, corner.y > 0.0 ? band.y : band.x, 1.0, 1.0);
  towards = forward + right * gl_Position.x + up * gl_Position.y;
}`,
  fragment: /* glsl */ `
${ATMOSPHERE}
varying vec3 towards;

vec3 skyWithClouds(vec3 direction) {
  vec2 cloud = texture2D(noise, direction.xz / (direction.y + 0.12) * vec2(0.09, 0.14)).xy;
  float cover = ease(0.53, 0.72, 0.8 * cloud.x + 0.2 * cloud.y) * ease(0.01, 0.2, direction.y);
  float gap = 1.0 - dot(direction, sunDirection);
  vec3 color = skyTowards(direction) + sunColor * (0.0004 / (gap + 0.0001));
  return mix(color, hazeColor * 0.55 + sunColor * (0.52 - 0.22 * cover), 0.85 * cover);
}

void main() {
  vec3 direction = normalize(towards);
#if BAND == ${BAND.sky}
  vec3 color = skyWithClouds(direction);
#elif BAND == ${BAND.sea}
  float range = (seaLevel - eye.y) / min(direction.y, -1e-5);
  vec3 color = addSeaSurface(DEEP_WATER * levelLight(1.0), direction, eye + direction * range, 1.0);
  color = addHaze(color, direction, range);
#elif BAND == ${BAND.backdrop}
  float high = 1.0 + direction.y;
  high *= high;
  vec3 color = mix(vec3(0.06, 0.088, 0.135) * levelLight(1.0), hazeTowards(direction), high * high);
#else
  vec3 color = DEEP_WATER * levelLight(1.0) * (1.0 + 2.0 * max(direction.y, 0.0));
#endif
  // A trace of noise keeps wide gradients from banding.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
  gl_FragColor = vec4(develop(color) + dither / 255.0, 1.0);
}`,
});
