/** GLSL for the light that falls on the ground. It follows `ATMOSPHERE`. */
export const LIGHT = /* glsl */ `
// Sunlight is the share of the sun that the land lets through. Openness runs from −1 in a hollow to 1 on a ridge.
vec3 lightOn(vec3 normal, vec3 offset, float sunlight, float openness) {
  float direct = max(dot(normal, sunDirection), 0.0) * sunlight;
  vec3 ambient = mix(groundColor, skyColor, 0.5 + 0.5 * normal.y) * (1.0 + 0.45 * openness);
  return (sunColor * direct * (1.0 + 0.25 * openness) + ambient) * 0.92;
}
`;
