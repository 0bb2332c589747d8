import type { WaterLook } from '../../terrain/water/look.js';
import { linearColor } from '../color.js';

/** The value of the uniform `waterColor`. */
export const waterColorOf = ({ color, glow }: WaterLook) => [...linearColor(color), glow] as const;

/** GLSL for the colour of deep water. It follows `ATMOSPHERE`. */
export const WATER_COLOR = /* glsl */ `
// The colour, and how much it glows.
uniform vec4 waterColor;

vec3 deepWater() {
  return waterColor.rgb * mix(levelLight(1.0), vec3(0.8), waterColor.a);
}
`;

/** GLSL that the sea, lakes and rivers share. It follows `ATMOSPHERE`. */
export const WATER_LOOK = /* glsl */ `
${WATER_COLOR}
uniform float waterClarity;

// Blue water turns turquoise over a floor that is near.
vec3 shallowColor(vec3 deep) {
  return min(deep * 1.9 + vec3(0.0, 0.8 * max(deep.b - deep.r, 0.0), 0.0), 0.9);
}

// Glowing water is a dark crust at no heat, has its own colour at half, and is nearly white at full heat.
vec3 moltenColor(vec3 color, float heat) {
  vec3 hottest = sqrt(color) * 1.5 + 0.03;
  return mix(color * (5.0 * heat * heat * heat + 0.25 * heat), hottest, ease(0.55, 1.1, heat));
}

// Lays the sky's reflection and the sun's glint over the light that comes up through the surface.
vec4 reflectionOn(vec2 ripple, vec3 direction, float sunlight) {
  vec3 normal = normalize(vec3(ripple.x, 2.6, ripple.y));
  vec3 mirrored = reflect(direction, normal);
  float grazing = 1.0 - abs(dot(direction, normal));
  float square = grazing * grazing;
  float glint = max(1.0 - 45.0 * (1.0 - dot(mirrored, sunDirection)), 0.0);
  glint *= glint;
  float share = 0.03 + 0.6 * square * square * grazing;
  return vec4(skyTowards(mirrored) * share + sunColor * (0.3 * glint * glint * sunlight), share);
}

// A sea of lava has veins, which a broader noise bends and pinches so that no two repeats of them are alike. It evens
// out with distance, before that noise can be seen to repeat too.
float seaHeat(vec3 place, vec4 waves) {
  vec2 broad = texture2D(noise, place.xz / 512.0).xy - 0.502;
  float fromVein = abs(texture2D(noise, place.xz / 128.0 + 0.9 * broad.xx * vec2(1.0, -0.7)).y - 0.502 + 0.3 * waves.y + 0.35 * broad.y);
  float heat = max(0.7 + 0.9 * broad.x - 9.0 * fromVein, max(0.2 - 0.8 * fromVein + 0.2 * waves.z, 0.02));
  return mix(heat, 0.3, ease(250.0, 1100.0, length(place.xz - eye.xz)));
}

vec3 addSeaSurface(vec3 below, vec3 direction, vec3 place, float sunlight) {
  vec4 waves = texture2D(noise, place.xz / 128.0) - 0.502;
#if RICH == 1
  waves = 0.7 * (waves + texture2D(noise, place.zx / 16.0).xywz - 0.502);
#endif
  vec4 reflection = reflectionOn(waves.zw, direction, sunlight);
  vec3 color = below * (1.0 + 0.5 * waves.w) * (1.0 - reflection.a) + reflection.rgb;
  if (waterColor.a == 0.0) return color;
  return mix(color, 0.02 * skyColor + moltenColor(waterColor.rgb, seaHeat(place, waves)), waterColor.a);
}
`;

/** GLSL that colours the ground under the sea. It follows `ATMOSPHERE`, and reads the varying `offset`. */
export const SEA = /* glsl */ `
${WATER_LOOK}

vec3 addSea(vec3 color, vec3 direction, inout float range, vec2 vary, float sunlight, float relief) {
  float depth = seaLevel - eye.y - offset.y;
  vec3 light = levelLight(sunlight);
  float murk = 1.0 / max(waterClarity, 0.05);
  // Where the floor is too deep to see, its relief still shows a little, so that it can be sculpted.
  vec3 deep = deepWater() * (0.55 + 0.45 * relief);
  vec3 shallow = shallowColor(waterColor.rgb);
  // Water absorbs most the colours that it has least of.
  vec3 absorption = min(sqrt(max(shallow.r, max(shallow.g, shallow.b)) / (shallow + 0.008)), 3.2);
  if (eye.y < seaLevel) return mix(deep, color * 0.9 / sqrt(absorption), exp2(-0.34 * murk * range));
  range *= (eye.y - seaLevel) / -offset.y;
  float clear = max(1.0 - depth * murk, 0.0);
  vec3 water = mix(deep, shallow * light, clear * clear);
  water = mix(water, color, exp2(-depth * absorption * max(0.34, 2.0 * murk)) * clear);
  water = addSeaSurface(water, direction, eye + direction * range, sunlight);
  float surf = depth + 0.35 * vary.y;
  float foam = max(ease(0.3, 0.08, surf), 0.3 * ease(0.16, 0.03, abs(surf - 0.75)));
  vec3 froth = mix(0.85 * light, moltenColor(waterColor.rgb, 0.75), waterColor.a);
  return mix(color, mix(water, froth, 0.75 * foam), ease(0.0, 0.06, depth));
}
`;
