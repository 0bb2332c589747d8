import { GLOW } from './glow.js';

/** How many shadow maps cover the view, each coarser and farther than the one before, and their side in texels. */
export const CASCADES = 3;
export const SHADOW_SIDE = 2048;

/** GLSL for the light that falls on the ground. It follows `ATMOSPHERE`. Objects cast shadows where `RICH` is 1. */
export const LIGHT = /* glsl */ `
${GLOW}
#if RICH == 1
precision highp sampler2DArrayShadow;
uniform sampler2DArrayShadow shadowMap;
uniform bool hasShadows;
// For each cascade, three rows that take an offset from the eye into its box, which runs from −1 to 1.
uniform vec4 toShadow[${3 * CASCADES}];
// The metres that a texel of each cascade covers.
uniform vec3 shadowTexels;

float softShadow(vec3 place, float cascade) {
  float light = 0.0;
  for (int tap = 0; tap < 9; tap++) {
    vec2 uv = place.xy + vec2(tap % 3 - 1, tap / 3 - 1) * ${(0.9 / SHADOW_SIDE).toFixed(7)};
    light += textureGrad(shadowMap, vec4(uv, cascade, place.z), vec2(0.0), vec2(0.0));
  }
  return light / 9.0;
}
#endif

// The share of the sun that objects let through. A surface that casts shadows itself passes its normal, and is looked
// up a little off itself so that it is not in its own. Each cascade fades into the next, and the last into full light.
float sunPastObjects(vec3 offset, vec3 normal) {
  float light = 0.0;
  float rest = 1.0;
#if RICH == 1
  for (int cascade = 0; cascade < ${CASCADES}; cascade++) {
    if (!hasShadows || rest <= 0.0) break;
    vec4 point = vec4(offset + normal * (2.0 * shadowTexels[cascade]), 1.0);
    vec3 place = vec3(dot(toShadow[3 * cascade], point), dot(toShadow[3 * cascade + 1], point), dot(toShadow[3 * cascade + 2], point));
    float share = rest * ease(0.99, 0.85, max(abs(place.x), max(abs(place.y), abs(place.z))));
    if (share > 0.0) light += share * softShadow(0.5 + 0.5 * place, float(cascade));
    rest -= share;
  }
#endif
  return light + rest;
}

// Sunlight is the share of the sun that the land lets through. Openness runs from −1 in a hollow to 1 on a ridge.
vec3 lightOn(vec3 normal, vec3 offset, float sunlight, float openness) {
  float direct = max(dot(normal, sunDirection), 0.0) * sunlight;
  if (direct > 0.0) direct *= sunPastObjects(offset, vec3(0.0));
  vec3 ambient = mix(groundColor, skyColor, 0.5 + 0.5 * normal.y) * (1.0 + 0.45 * openness);
  return (sunColor * direct * (1.0 + 0.25 * openness) + ambient) * 0.92 + glowOn(normal, offset);
}
`;
