/** GLSL that the ground and the sky share. Positions are offsets from the eye, and colours are linear until `develop`. */
export const ATMOSPHERE = /* glsl */ `
// The eye's x and z within the period of the patterns, and its true height.
uniform vec3 eye;
uniform vec3 sunDirection;
uniform vec3 sunColor;
// The light in the shade, from above and from below.
uniform vec3 skyColor;
uniform vec3 groundColor;
uniform vec3 hazeColor;
uniform vec3 horizonColor;
uniform vec3 zenithColor;
uniform float fog;
uniform float hazeDensity;
uniform bool hasSea;
uniform float seaLevel;
uniform sampler2D noise;

// Like smoothstep, which GLSL leaves undefined when the edges are given in falling order.
float ease(float from, float to, float value) {
  float t = clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3.0 - 2.0 * t);
}

vec3 levelLight(float sunlight) {
  return skyColor + sunColor * (max(sunDirection.y, 0.0) * sunlight);
}

vec3 hazeTowards(vec3 direction) {
  float glow = max(dot(direction, sunDirection), 0.0);
  glow *= glow;
  return hazeColor + sunColor * (0.16 * glow * glow);
}

vec3 skyTowards(vec3 direction) {
  float low = 1.0 - max(direction.y, 0.0);
  low *= low;
  low *= low;
  // The fog lies in a band along the horizon, so that far land fades into the sky. Thick fog climbs higher.
  float fogged = mix(low * low * low * low, 1.0, fog * fog);
  vec3 horizon = hazeTowards(direction) + (horizonColor - hazeColor) * (1.0 - fogged);
  return mix(zenithColor, horizon, mix(low, 1.0, 0.8 * fog * fog));
}

vec3 addHaze(vec3 color, vec3 direction, float range) {
  float depth = range * hazeDensity;
  return mix(hazeTowards(direction), color, 1.0 / (1.0 + depth * (0.15 + depth)));
}

// A soft shoulder for the highlights, then a gamma of 2.
vec3 develop(vec3 color) {
  vec3 excess = max(color - 0.6, 0.0);
  return sqrt(max(color, 0.0) - excess + excess / (1.0 + 2.2 * excess));
}
`;
