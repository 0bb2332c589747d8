/** GLSL that colours the ground under the sea. It follows `ATMOSPHERE`, and reads the varying `offset`. */
export const SEA = /* glsl */ `
uniform float seaClarity;

vec3 addSea(vec3 color, vec3 direction, inout float range, vec2 vary, float sunlight, float relief) {
  float depth = seaLevel - eye.y - offset.y;
  vec3 light = levelLight(sunlight);
  // Where the floor is too deep to see, its relief still shows a little, so that it can be sculpted.
  vec3 deep = DEEP_WATER * levelLight(1.0) * (0.55 + 0.45 * relief);
  if (eye.y < seaLevel) return mix(deep, color * vec3(0.5, 0.85, 0.9), exp2(-0.02 * range));
  range *= (eye.y - seaLevel) / -offset.y;
  float clear = max(1.0 - depth / seaClarity, 0.0);
  vec3 water = mix(deep, vec3(0.02, 0.3, 0.33) * light, clear * clear);
  water = mix(water, color, exp2(-depth * vec3(1.1, 0.36, 0.34)) * clear);
  water = addSeaSurface(water, direction, eye + direction * range, sunlight);
  float surf = depth + 0.35 * vary.y;
  float foam = max(ease(0.3, 0.08, surf), 0.3 * ease(0.16, 0.03, abs(surf - 0.75)));
  return mix(color, mix(water, 0.85 * light, 0.75 * foam), ease(0.0, 0.06, depth));
}
`;
