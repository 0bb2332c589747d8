import { ATMOSPHERE } from './atmosphere.js';

/** Fills what the ground leaves: the sky, and below the horizon the open sea or a plain backdrop. */
export const SKY = {
  vertex: /* glsl */ `
attribute vec2 corner;
uniform vec3 right;
uniform vec3 up;
uniform vec3 forward;
varying vec3 towards;

void main() {
  towards = forward + right * corner.x + up * corner.y;
  gl_Position = vec4(corner, 1.0, 1.0);
}`,
  fragment: /* glsl */ `
${ATMOSPHERE}
varying vec3 towards;

vec3 skyWithClouds(vec3 direction) {
  vec2 cloud = texture2D(noise, direction.xz / (direction.y + 0.12) * vec2(0.09, 0.14)).xy;
  float cover = smoothstep(0.53, 0.72, 0.8 * cloud.x + 0.2 * cloud.y) * smoothstep(0.01, 0.2, direction.y);
  float gap = 1.0 - dot(direction, sunDirection);
  vec3 color = skyTowards(direction) + sunColor * (0.0004 / (gap + 0.0001));
  return mix(color, hazeColor * 0.55 + sunColor * (0.52 - 0.22 * cover), 0.85 * cover);
}

void main() {
  vec3 direction = normalize(towards);
  float range = (seaLevel - eye.y) / min(direction.y, -1e-5);
  vec3 color;
  if (hasSea && range < 0.0) {
    color = DEEP_WATER * levelLight(1.0) * (1.0 + 2.0 * max(direction.y, 0.0));
  } else if (direction.y > 0.0) {
    color = skyWithClouds(direction);
  } else if (hasSea) {
    color = addSeaSurface(DEEP_WATER * levelLight(1.0), direction, eye + direction * range, 1.0);
    color = addHaze(color, direction, range);
  } else {
    float high = 1.0 + direction.y;
    high *= high;
    color = mix(vec3(0.075, 0.09, 0.11) * levelLight(1.0), hazeTowards(direction), high * high);
  }
  gl_FragColor = vec4(develop(color), 1.0);
}`,
};
