/** Within this distance of the eye, the ground between the blades of grass lies in their shade. */
export const THATCH_METRES = 30;

/**
 * GLSL for how noise varies the layers across the land, which the ground and its grass share. It follows `LAYERS`.
 * `broad`, `fine` and `grain` are the noise, from −1 to 1, at repeats of 512, 64 and 64/7 metres.
 */
export const VARIETY = /* glsl */ `
// Keeps a shift's change of brightness, and only a share of its change of hue.
vec3 withHue(vec3 shift, float share) {
  return mix(shift.ggg, shift, min(share, 1.0));
}

// Bending the cliff's pattern keeps its repeats from lining up across a mountain.
vec3 cliffBend(vec3 place) {
  return vec3(11.0, 14.0, -11.0) * (2.0 * textureLod(noise, place.xz / 512.0, 4.0).x - 1.0);
}

vec2 varyOf(vec4 broad, vec4 fine, vec4 grain) {
  return vec2(broad.x, 0.6 * broad.y + 0.6 * fine.y + 0.25 * grain.y);
}

// Snow reaches further down in gullies, and rock shows first on ridges.
vec4 frayOf(vec2 vary, vec4 grain, float crag, float openness) {
  return vec4(dot(vary, vec2(4.0, 4.0)) - 20.0 * clamp(openness, -0.6, 0.0), dot(vary, vec2(1.0, 0.7)), 0.035 * vary.y + 0.03 * grain.y + 0.05 * crag + 0.07 * openness, 0.35 * grain.y);
}

Shares underPaint(Shares shares, Shares paint) {
  float under = max(1.0 - dot(paint.low + paint.high, vec4(1.0)), 0.0);
  return Shares(shares.low * under + paint.low, shares.high * under + paint.high);
}

// Where layers meet, each gains and loses in patches.
Shares inPatches(Shares shares, vec4 fine, vec4 grain) {
  vec4 patches = 0.7 * vec4(-grain.y, grain.x, grain.y, -grain.x) + 0.25 * vec4(-fine.y, fine.x, fine.y, -fine.x);
  return Shares(shares.low * (1.0 + patches), shares.high * (1.0 + patches.zywy));
}

// Grass is lush in hollows, and dry on rises and by the beach. A custom texture keeps more of its own look.
vec3 grassShiftOf(vec3 place, float upness, float openness, vec2 vary, vec4 broad, vec4 fine, vec4 grain) {
  float beach = clamp(1.3 - 0.2 * (place.y - shoreLevel) - 0.4 * vary.y, 0.0, 1.0);
  float dryness = clamp(0.36 + 0.36 * broad.x + 0.14 * broad.y + 0.14 * fine.x + 0.8 * openness + 0.8 * (1.0 - upness), 0.0, 1.0) + 0.7 * beach * beach;
  vec3 grassShift = withHue(mix(vec3(0.58, 0.72, 0.74), vec3(1.36, 1.04, 1.05), dryness), layerColors[0].a);
  return mix(grassShift, vec3(1.0), 0.4 * layerSources[0].y) * (1.0 + 0.22 * grain.y);
}
`;
