/** GLSL for the layers of unpainted ground. It follows `ATMOSPHERE`, and does the sums of `layerWeigher`. */
import { type Climate, EDGE_OCTAVES, EDGE_PERIOD, thresholdsOf } from '../../terrain/paint/texturing.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import type { Uniforms } from '../gpu.js';

export function texturingUniforms(climate: Climate): Uniforms {
  const { rules, ...thresholds } = thresholdsOf(climate);
  return {
    ...thresholds,
    ruleCount: rules.length,
    rules: rules.flatMap(({ limits, gains, wander, layer }) => [...limits, ...gains, wander, layer, 0, 0]),
  };
}

export const TEXTURING = /* glsl */ `
uniform float snowLine;
uniform float rockShift;
uniform float shoreLevel;
uniform int ruleCount;
// Three entries a rule: its limits, its gains, and its wander and layer.
uniform vec4 rules[${3 * PAINT_LAYERS}];

// The shares of layers 0–3 and 4–7.
struct Shares {
  vec4 low;
  vec4 high;
};

Shares onlyLayer(float layer) {
  return Shares(vec4(equal(vec4(layer), vec4(0.0, 1.0, 2.0, 3.0))), vec4(equal(vec4(layer), vec4(4.0, 5.0, 6.0, 7.0))));
}

// From 0 to 1, as randomAt gives it with the seed 0.
float randomAt(ivec2 cell) {
  uint bits = uint(cell.x) * 0x27d4eb2du ^ uint(cell.y) * 0x165667b1u ^ 0x9e3779b1u;
  bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
  return float((bits ^ (bits >> 16)) >> 8) / 16777216.0;
}

float edgeOctave(vec2 place, float metres) {
  int last = int(${EDGE_PERIOD}.0 / metres + 0.5) - 1;
  ivec2 cell = ivec2(floor(place / metres));
  vec2 way = smoothstep(0.0, 1.0, fract(place / metres));
  float north = mix(randomAt(cell & last), randomAt((cell + ivec2(1, 0)) & last), way.x);
  return mix(north, mix(randomAt((cell + ivec2(0, 1)) & last), randomAt((cell + 1) & last), way.x), way.y);
}

// Fray moves edges a little, in finer detail than an export holds: the snow line and the shore by metres, the rock's
// edge by steepness, and the rules' edges as their own noise does. A fray of zero gives the exported weights.
Shares unpaintedShares(vec3 place, float upness, vec4 fray) {
  float aboveSnow = place.y - snowLine + fray.x;
  float snow = ease(-1.0, 2.0, aboveSnow) * ease(0.42, 0.34, 1.0 - upness + fray.z - 0.1 * ease(0.0, 30.0, aboveSnow));
#if RULES == 1
  float slope = degrees(acos(min(upness, 1.0)));
  upness = cos(radians(max(slope + rockShift, 0.0)));
#endif
  float steepness = rockShift > -90.0 ? 1.0 - upness + fray.z : 0.0;
  float rock = ease(0.19, 0.25, steepness + 0.16 * ease(-28.0, 2.0, aboveSnow));
  float sand = ease(2.6, 1.7, place.y - shoreLevel + fray.y);
  Shares shares = Shares(vec4(vec3(vec2(1.0 - sand, sand) * (1.0 - rock), rock) * (1.0 - snow), snow), vec4(0.0));
#if RULES == 1
  if (ruleCount == 0) return shares;
  float edgeNoise = 2.0 * (${EDGE_OCTAVES.map(([metres, weight]) => `${weight} * edgeOctave(place.xz, ${metres}.0)`).join(' + ')}) - 1.0;
  for (int rule = 0; rule < ruleCount; rule++) {
    vec4 gains = rules[3 * rule + 1];
    vec2 wanderAndLayer = rules[3 * rule + 2].xy;
    vec4 moved = (vec4(slope, slope, place.yy) - rules[3 * rule]) * gains + sign(gains) * (wanderAndLayer.x * clamp(edgeNoise + fray.w, -1.0, 1.0));
    vec4 inside = smoothstep(-1.0, 1.0, moved);
    float share = inside.x * inside.y * inside.z * inside.w;
    Shares own = onlyLayer(wanderAndLayer.y);
    shares = Shares(mix(shares.low, own.low, share), mix(shares.high, own.high, share));
  }
#endif
  return shares;
}
`;
