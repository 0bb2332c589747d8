import { USUAL_CLOUDS } from '../../terrain/mood.js';
import { ATMOSPHERE } from './atmosphere.js';
import { WATER_LOOK } from './sea.js';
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
uniform float clouds;
uniform float stars;
${WATER_LOOK}
varying vec3 towards;

// A star stands in some of the cells of a grid in space, at a random place.
float starlight(vec3 direction) {
  vec3 place = direction * 90.0;
  vec3 random = fract(floor(place) * vec3(0.1031, 0.103, 0.0973));
  random += dot(random, random.yxz + 33.33);
  random = fract((random.xxy + random.yxx) * random.zyx);
  float size = max(0.07, 0.8 * length(fwidth(place)));
  float brightness = pow(fract(37.0 * random.x + 17.0 * random.y), 9.0);
  return brightness * ease(size, 0.0, length(fract(place) - 0.2 - 0.6 * random));
}

vec3 skyWithClouds(vec3 direction) {
  vec2 cloud = texture2D(noise, direction.xz / (direction.y + 0.12) * vec2(0.09, 0.14)).xy;
  float thickness = 0.8 * cloud.x + 0.2 * cloud.y + 0.5 * (clouds - ${USUAL_CLOUDS});
  float cover = ease(0.53, 0.72, thickness) * ease(0.01, 0.2, direction.y) * min(10.0 * clouds, 1.0);
  float gap = 1.0 - dot(direction, sunDirection);
  // Among stars the sun is a moon, with a sharp edge and less glare.
  float glare = mix(0.0004 / (gap + 0.0001), 0.0003 / (gap + 0.002) + 4.0 * ease(0.00032, 0.00028, gap), stars);
  vec3 color = skyTowards(direction) + sunColor * glare;
  if (stars > 0.0) color += 1.6 * stars * starlight(direction) * ease(0.02, 0.25, direction.y) * (1.0 - cover);
  // A heavy sky is lit from above, so its thickest clouds are its darkest.
  float lit = 1.0 - ease(${USUAL_CLOUDS}, 0.8, clouds) * (0.35 + 0.6 * ease(0.55, 0.85, thickness));
  // Under a dark sky the clouds are smoke, which catches little of the sun.
  float daylit = mix(0.15, 1.0, ease(0.02, 0.1, zenithColor.g));
  vec3 cloudColor = horizonColor * 0.55 + sunColor * ((0.52 - 0.22 * cover) * lit * daylit);
  return mix(color, cloudColor * (0.5 + 0.5 * lit), 0.85 * cover * (1.0 - fog * fog));
}

void main() {
  vec3 direction = normalize(towards);
#if BAND == ${BAND.sky}
  vec3 color = skyWithClouds(direction);
#elif BAND == ${BAND.sea}
  float range = (seaLevel - eye.y) / min(direction.y, -1e-5);
  vec3 color = addSeaSurface(deepWater(), direction, eye + direction * range, 1.0);
  color = addHaze(color, direction, range);
#elif BAND == ${BAND.backdrop}
  float high = 1.0 + direction.y;
  high *= high;
  vec3 color = mix(vec3(0.06, 0.088, 0.135) * levelLight(1.0), hazeTowards(direction), high * high);
#else
  vec3 color = deepWater() * (1.0 + 2.0 * max(direction.y, 0.0));
#endif
  // A trace of noise keeps wide gradients from banding.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
  gl_FragColor = vec4(develop(color) + dither / 255.0, 1.0);
}`,
});
