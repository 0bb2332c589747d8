/** The grass's shader. Each vertex finds its own blade's root, layer, shape and light, so no blade is stored. */
import { GRASS_DENSITIES, GRASS_KINDS } from '../../terrain/paint/grass.js';
import { PAINT_LAYERS } from '../../terrain/source.js';
import { WATERLINE } from '../../terrain/water/lake.js';
import { ATMOSPHERE } from './atmosphere.js';
import { CLIFF_SLICE, LAYERS } from './layers.js';
import { LIGHT } from './light.js';
import { MARKS } from './marks.js';
import { TEXTURING } from './texturing.js';
import { Variants } from './variants.js';
import { THATCH_METRES, VARIETY } from './variety.js';

/** The side of the square that one instance covers. */
export const SQUARE_METRES = 4;
/** The places for a tuft in a square. Blade n belongs to tuft n modulo this. */
export const TUFTS = GRASS_DENSITIES.max * SQUARE_METRES * SQUARE_METRES;
/** The first blades of a square are stalks with a head, in the kinds that have them. */
export const HEAD_TUFTS = 96;
/** The squares repeat after this many, with the view's other patterns. */
export const SQUARE_PERIOD = 128;
/** The side of the picture that lists the squares in view. */
export const SQUARES_SIDE = 40;
/** The share of the blades that is drawn falls with the distance to this power. */
export const THINNING = 1.6;
/** The steps in which the distance from a road is told, for each cell. */
export const CODES_A_CELL = 32;

export type GrassFeatures = { RICH: boolean; RULES: boolean; RINGS: number; DRAPES: number };

const vertex = /* glsl */ `
#define NEAR 0
#define CUSTOM 0
${ATMOSPHERE}
${LIGHT}
${TEXTURING}
${LAYERS}
${VARIETY}
precision highp sampler2D;
attribute vec4 vertex;
uniform mat4 toClip;
uniform sampler2D squares;
uniform int firstSquare;
// The offset from the eye of the square that it is in, and that square's number along x and z.
uniform vec4 eyeSquare;
// The blades in a near square, the metres from which they thin out and at which they end, and a pixel's angle.
uniform vec4 thinning;
// The eye's place in the field's pictures, the metres a texel, and the texels a side.
uniform vec4 fieldPlace;
uniform sampler2D heights;
uniform bool isPainted;
uniform sampler2D paintLow;
uniform sampler2D paintHigh;
uniform bool hasHoles;
uniform sampler2D holes;
uniform sampler2D bare;
uniform sampler2D shade;
uniform vec4 shadePlace;
uniform sampler2D colorMap;
uniform vec4 colorMapPlace;
uniform float colorMapStrength;
// For each layer: the share of the tufts that grow, their height, and their kind.
uniform vec3 grassShapes[${PAINT_LAYERS}];
// A colour, and how far it takes the place of the layer's.
uniform vec4 grassColors[${PAINT_LAYERS}];
uniform vec3 blossomColors[${PAINT_LAYERS}];
varying vec3 color;
// The root's offset from the eye, and the metres that a pixel covers there.
varying vec3 rootPlace;

const float TURN = 6.2831853;

// Four numbers from 0 to 1.
vec4 chances(uint seed) {
  seed = (seed ^ (seed >> 16)) * 0x7feb352du;
  seed = (seed ^ (seed >> 15)) * 0x846ca68bu;
  return (vec4(uvec4(seed ^ (seed >> 16)) >> uvec4(0, 8, 16, 24) & 255u) + 0.5) / 256.0;
}

// The picture holds the bytes of floats. Off the land, where they are NaN, this is far below any ground.
float heightOf(ivec2 texel) {
  uvec4 bytes = uvec4(255.0 * texelFetch(heights, texel, 0) + 0.5) << uvec4(0, 8, 16, 24);
  uint bits = bytes.x | bytes.y | bytes.z | bytes.w;
  return (bits & 0x7f800000u) == 0x7f800000u ? -1e9 : uintBitsToFloat(bits);
}

vec4 noiseAt(vec2 uv, float level) {
  return 2.0 * textureLod(noise, uv, level) - 1.004;
}

void main() {
  // A blade that does not grow has all its vertices in one place, out of view.
  gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
  color = rootPlace = vec3(0.0);

  int listed = firstSquare + gl_InstanceID;
  vec2 square = floor(255.0 * texelFetch(squares, ivec2(listed % ${SQUARES_SIDE}, listed / ${SQUARES_SIDE}), 0).xy - 127.5);
  uvec2 number = uvec2(square + eyeSquare.zw + ${SQUARE_PERIOD}.0) % ${SQUARE_PERIOD}u;
  uint seed = (number.x * ${SQUARE_PERIOD}u + number.y) << 14;
  uint blade = uint(vertex.x);
  uint tuft = blade % ${TUFTS}u;
  vec4 ofTuft = chances(seed + 8192u + tuft);
  vec4 ofBlade = chances(seed + blade);
  vec4 ofShape = chances(seed + 4096u + blade);
  // These steps spread any number of the first tufts evenly. A tuft's blades stand around its middle, and lean out.
  vec2 outward = vec2(cos(TURN * ofBlade.x), sin(TURN * ofBlade.x));
  vec2 middle = float(tuft) * vec2(0.75487767, 0.56984029) + chances(seed + 16383u).xy + 0.05 * ofTuft.xy;
  vec2 inSquare = fract(middle + outward * ofBlade.y * ${(0.2 / SQUARE_METRES).toFixed(4)});
  vec3 root = vec3(0.0);
  root.xz = eyeSquare.xy + ${SQUARE_METRES}.0 * (square + inSquare);

  vec2 inField = fieldPlace.xy + root.xz / fieldPlace.z;
  if (min(inField.x, inField.y) < 0.0 || max(inField.x, inField.y) >= fieldPlace.w - 1.0) return;
  ivec2 texel = ivec2(inField);
  vec2 way = fract(inField);
  vec4 corners = vec4(heightOf(texel), heightOf(texel + ivec2(1, 0)), heightOf(texel + ivec2(0, 1)), heightOf(texel + 1));
  if (dot(corners, vec4(1.0)) < -1e8 || (hasHoles && texelFetch(holes, texel, 0).x > 0.0)) return;
  float ground = dot(corners, vec4(1.0 - max(way.x, way.y), max(way.x - way.y, 0.0), max(way.y - way.x, 0.0), min(way.x, way.y)));
  root.y = ground - eye.y;
  float range = length(root);

  // With distance the later blades shrink away, and the rest grow wider to cover as much ground.
  float drawn = thinning.x * min(1.0, pow(thinning.y / range, ${THINNING}));
  float growth = range < thinning.y ? 1.0 : ease(drawn, drawn - 0.3 * min(drawn, thinning.x - drawn) - 0.01, vertex.x);
  growth *= ease(thinning.z, 0.6 * thinning.z, range);

  vec2 uv = (inField + 0.5) / fieldPlace.w;
  vec2 codes = 255.0 * textureLod(bare, uv, 0.0).xy;
  float fromRoad = (codes.x - 128.0) / ${CODES_A_CELL}.0 * fieldPlace.z;
  float verge = ease(0.0, 0.8, fromRoad - 0.3 * ofTuft.z) * step(codes.y, ${WATERLINE - 2}.0);
  if (hasSea) verge *= ease(0.02, 0.2, ground - seaLevel);
  if (growth * verge < 0.02) return;

  // The layers' shares, as the ground's shader has them.
  vec3 place = eye + root;
  vec2 rise = mix(corners.yz - corners.x, corners.w - corners.zy, way.yx) / fieldPlace.z;
  vec3 normal = normalize(vec3(-rise.x, 1.0, -rise.y));
  vec2 baked = textureLod(shade, root.xz * shadePlace.xy + shadePlace.zw, 0.0).xy;
  float openness = 2.0 * baked.y - 1.004;
  vec4 broad = noiseAt(place.xz / 512.0, 0.0);
  vec4 fine = noiseAt(place.xz / 64.0, 0.0);
  vec4 grain = noiseAt(place.xz * (7.0 / 64.0), 0.0);
  vec2 bent = place.xz + cliffBend(place).xz;
  float crag = 2.0 * textureLod(builtInMaps, vec3(bent / 64.0, ${CLIFF_SLICE}.0), 0.0).x - 1.004;
  vec2 vary = varyOf(broad, fine, grain);
  Shares shares = unpaintedShares(place, normal.y, frayOf(vary, grain, crag, openness));
  if (isPainted) shares = underPaint(shares, Shares(textureLod(paintLow, uv, 0.0), textureLod(paintHigh, uv, 0.0)));
  shares = inPatches(shares, fine, grain);
  shares = Shares(shares.low * shares.low, shares.high * shares.high);
  float total = dot(shares.low + shares.high, vec4(1.0));
  shares = Shares(shares.low / total, shares.high / total);

  // Each tuft draws a lot, which falls to one of the layers or to none.
  int layer = -1;
  float lot = ofTuft.w;
  float share = 0.0;
  for (int each = 0; each < ${PAINT_LAYERS}; each++) {
    float own = each < 4 ? shares.low[each & 3] : shares.high[each & 3];
    float chance = own * grassShapes[each].x;
    if (lot >= 0.0 && lot < chance) {
      layer = each;
      share = own;
    }
    lot -= chance;
  }
  if (layer < 0) return;

  vec3 shape = grassShapes[layer];
  bool isReed = shape.z == ${GRASS_KINDS.indexOf('reeds')}.0;
  // Flowers come in drifts.
  bool isFlower = shape.z == ${GRASS_KINDS.indexOf('flowers')}.0 && ofShape.w < 0.7 + 0.9 * fine.x + 0.8 * grain.y;
  bool isStalk = blade < ${HEAD_TUFTS}u && (isReed || isFlower);
  bool isHead = vertex.w > 0.0;
  if (isHead && !isStalk) return;

  float lushness = clamp(0.55 + 0.5 * grain.x + 0.35 * fine.y + 0.5 * (ofTuft.z - 0.5), 0.0, 1.0);
  float tall = shape.y * (isStalk ? 0.95 + 0.35 * ofBlade.z : mix(0.5, 1.3, lushness) * mix(0.5, 1.1, ofBlade.z));
  tall *= mix(0.5, 1.0, share) * sqrt(verge) * growth;
  float width = (0.012 + 0.015 * sqrt(shape.y)) * mix(0.7, 1.3, ofShape.x) * (isStalk ? 0.35 : 1.0);
  width *= pow(3072.0 / thinning.x, 0.35) * pow(thinning.x / drawn, isStalk ? 0.3 : 0.58);
  width = max(width, 0.9 * range * thinning.w) * min(2.0 * growth, 1.0);

  // A wind that has stood still combs the grass in waves.
  vec2 wind = vec2(0.16, 0.08) + 0.3 * fine.zw + 0.2 * grain.zw;
  vec2 lean = (outward * mix(0.15, 1.1, ofShape.y * ofShape.y) + wind) * (isStalk ? 0.3 : isReed ? 0.5 : 1.0);
  float up = isHead ? 1.0 : vertex.z;
  float droop = min(0.42 * dot(lean, lean), 0.55);
  vec3 spine = vec3(lean.x * up * (0.3 + 0.7 * up), up - droop * up * up * up, lean.y * up * (0.3 + 0.7 * up));
  vec3 along = normalize(vec3(lean.x * (0.3 + 1.4 * up), 1.0 - 3.0 * droop * up * up, lean.y * (0.3 + 1.4 * up)));
  vec3 direction = root / range;
  // Far blades turn towards the eye, since one that is seen edge on covers nothing.
  vec3 across = normalize(vec3(-direction.z, 0.0, direction.x) + 1e-5);
  vec3 side = normalize(vec3(-lean.y, 0.0, lean.x) + 1e-5);
  side = normalize(mix(side * (dot(side, across) < 0.0 ? -1.0 : 1.0), across, isStalk ? 1.0 : 0.2 + 0.8 * ease(4.0, 20.0, range)));
  vec3 offset = root + tall * spine - vec3(0.0, 0.02, 0.0);

  vec3 grassShift = grassShiftOf(place, normal.y, openness, vary, broad, fine, grain);
  vec3 under = meanColor(shares, grassShift, vec3(1.0));
  vec3 own = layerColors[layer].rgb * (layer == 0 ? grassShift : vec3(1.0));
  if (colorMapStrength > 0.0) {
    vec2 inMap = root.xz * colorMapPlace.xy + colorMapPlace.zw;
    vec4 mapped = textureLod(colorMap, inMap, 0.0);
    float strength = max(abs(inMap.x - 0.5), abs(inMap.y - 0.5)) < 0.501 ? colorMapStrength * mapped.a : 0.0;
    under = mix(under, mapped.rgb * mapped.rgb, strength);
    own = mix(own, mapped.rgb * mapped.rgb, strength);
  }
  own = mix(sqrt(own), sqrt(grassColors[layer].rgb * (1.0 + 0.3 * vary.y)), grassColors[layer].a);
  own *= own;
  // Tips and some whole blades are drier, and little light reaches the roots.
  float dryness = 0.35 * up * up + 0.6 * (0.45 - lushness) + 0.9 * ease(0.88, 1.0, ofShape.z);
  own *= mix(vec3(1.0), vec3(1.55, 1.22, 1.05), dryness * (0.3 + 0.7 * min(3.0 * (own.g - own.b) / (own.g + 1e-4), 1.0)));
  float near = ease(0.85 * thinning.z, 0.15 * thinning.z, range);
  own *= mix(1.0, mix(mix(0.7, 0.36, ease(${THATCH_METRES}.0, 5.0, range)), 1.22, up * (1.5 - 0.5 * up)) * mix(0.8, 1.2, ofBlade.w) * mix(1.1, 0.85, lushness), near);
  vec3 albedo = mix(own, under, max(ease(0.4 * thinning.z, 0.95 * thinning.z, range), 0.6 * ease(0.3, 0.0, up) * (1.0 - near)));

  vec3 facing = cross(side, along);
  facing *= dot(facing, direction) > 0.0 ? -1.0 : 1.0;
  if (!isHead) {
    offset += side * (0.5 * width * vertex.y * (isStalk ? 1.0 : 1.0 - 0.55 * up * up));
    // A blade is folded along its middle.
    facing = normalize(facing + 0.45 * vertex.y * side);
  } else if (isReed) {
    vec2 head = normalize(vertex.yz + 1e-6) * step(0.1, length(vertex.yz));
    offset += side * (clamp(1.5 * head.x, -1.0, 1.0) * (0.011 * tall + 0.3 * width)) + along * (0.06 * tall * (head.y - 1.2));
    albedo = mix(vec3(0.085, 0.045, 0.02), albedo, 1.0 - near);
  } else {
    facing = normalize(vec3(lean.x, 0.0, lean.y) + 0.5 * vec3(outward.x, 0.0, outward.y) + vec3(0.0, 0.8, 0.0) - 0.7 * direction);
    vec3 right = normalize(cross(facing, vec3(outward.y, 0.01, -outward.x)));
    float radius = max(0.05 * sqrt(shape.y) * mix(0.7, 1.3, ofShape.x), 1.1 * range * thinning.w) * growth;
    offset += radius * (right * vertex.y + cross(facing, right) * vertex.z);
    vec3 petals = blossomColors[layer] * mix(0.8, 1.05, ofBlade.w);
    albedo = mix(petals, petals * vec3(0.85, 0.62, 0.2), ease(0.3, 0.0, length(vertex.yz)) * ease(10.0, 5.0, range));
  }

  // Near blades catch the light one by one, and far ones are lit as the ground is.
  vec3 lit = normalize(normal + normal * vec3(0.8, 0.0, 0.8) * ease(0.85, 1.0, normal.y) + 0.5 * near * min(1.6 * sunDirection.y + 0.1, 1.0) * facing);
  vec3 shaded = lightOn(lit, offset, 0.0, openness);
  vec3 light = lightOn(lit, offset, baked.x, openness);
  vec3 sun = (light - shaded) / max(dot(lit, sunDirection), 0.25);
  // The sun shines through a blade from behind, and glints on its upper half.
  float through = max(-dot(facing, sunDirection), 0.0) * (0.25 + 0.6 * max(dot(direction, sunDirection), 0.0));
  float glint = pow(max(dot(facing, normalize(sunDirection - direction)), 0.0), 18.0);
  vec3 seen = albedo * light + sun * (near * up) * (albedo * vec3(1.1, 1.15, 0.6) * through + 0.04 * glint);
  color = develop(addHaze(seen, direction, range));
  rootPlace = vec3(root.xz, range * thinning.w);
  gl_Position = toClip * vec4(offset, 1.0);
}`;

const fragment = /* glsl */ `
${ATMOSPHERE}
${MARKS}
varying vec3 color;
varying vec3 rootPlace;

void main() {
  vec3 marked = addDrapes(color, rootPlace.xy, 1.0);
#if RINGS > 0
  // Grass would hide a ring on the ground, so the blades that stand on one take its colour.
  for (int i = 0; i < RINGS; i++) {
    if (i >= ringCount) break;
    float away = abs(distance(rootPlace.xy, rings[i].xy) - rings[i].w);
    marked = mix(marked, ringColors[i], step(away, 0.06 + 3.0 * rootPlace.z));
  }
#endif
  gl_FragColor = vec4(marked, 1.0);
}`;

export const GRASS = new Variants<GrassFeatures>({ vertex, fragment });
