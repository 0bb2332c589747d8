import { ATMOSPHERE } from './atmosphere.js';
import { WATER_LOOK } from './sea.js';
import { Variants } from './variants.js';

/** A river's surface. The ground's depth buffer cuts its shores. */
export const WATER = new Variants<{ RICH: boolean }>({
  vertex: /* glsl */ `
// The offset from the eye.
attribute vec3 position;
// The place across the river, from −1 to 1, how much of it shows, and how steeply it falls.
attribute vec3 flow;
uniform mat4 toClip;
varying vec3 offset;
varying vec3 stream;

void main() {
  offset = position;
  stream = flow;
  gl_Position = toClip * vec4(position, 1.0);
}`,
  fragment: /* glsl */ `
${ATMOSPHERE}
${WATER_LOOK}
// Pixels left of this column show another land.
uniform float firstColumn;
varying vec3 offset;
varying vec3 stream;

void main() {
  if (gl_FragCoord.x < firstColumn) discard;
  float range = length(offset);
  vec3 direction = offset / range;
  vec3 place = eye + offset;
  float deep = 1.0 - stream.x * stream.x;
  vec3 light = levelLight(1.0);
  vec3 color = addSeaSurface(mix(vec3(0.04, 0.3, 0.31), vec3(0.02, 0.17, 0.25), deep) * light, direction, place, 1.0);
  float churn = texture2D(noise, place.xz / 16.0).y;
  color = mix(color, 0.8 * light, 0.8 * smoothstep(0.3, 0.75, stream.z * (0.2 + 1.6 * churn)));
  float aboveSea = hasSea ? smoothstep(-0.05, 0.25, place.y - seaLevel) : 1.0;
  gl_FragColor = vec4(develop(addHaze(color, direction, range)), stream.y * aboveSea * 0.92 * smoothstep(0.0, 0.6, deep));
}`,
});
