export const MAX_GLOWS = 3;

/** GLSL for the light that lava casts on its banks. It follows `ATMOSPHERE`, and takes each lake for an ellipse. */
export const GLOW = /* glsl */ `
uniform int glowCount;
// Two entries a lake, from the eye: its middle and its radii; then its light and its level.
uniform vec4 glows[${2 * MAX_GLOWS}];

vec3 glowOn(vec3 normal, vec3 offset) {
  vec3 light = vec3(0.0);
  for (int index = 0; index < glowCount; index++) {
    vec4 shape = glows[2 * index];
    vec4 source = glows[2 * index + 1];
    float reach = min(3.0 + 0.22 * min(shape.z, shape.w), 12.0);
    vec2 inward = (shape.xy - offset.xz) / (shape.zw + reach);
    float above = offset.y - source.w;
    float near = ease(1.3, 0.8, length(inward)) * ease(-1.5, -0.3, above) * exp2(-2.6 * max(above, 0.0) / reach);
    light += mix(source.rgb, sqrt(source.rgb), 0.3) * (near * max(1.3 + 1.1 * dot(normal.xz, inward) - 0.5 * normal.y, 0.0));
  }
  return 1.25 * light;
}
`;
