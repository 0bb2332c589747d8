import { DEEPEST, SHORE_CODES, WATERLINE } from '../../terrain/water/lake.js';
import { ATMOSPHERE } from './atmosphere.js';
import { MARKS } from './marks.js';
import { WATER_LOOK } from './sea.js';
import { TEXTURING } from './texturing.js';
import { Variants } from './variants.js';

export type WaterFeatures = {
  RICH: boolean;
  RIVER: boolean;
  GLOWS: boolean;
  /** The eye is under a lake or a river. */
  SUBMERGED: boolean;
  /** The most rings and drapes. */
  RINGS: number;
  DRAPES: number;
};

const vertex = /* glsl */ `
attribute vec3 position;
uniform mat4 toClip;
// From the eye to where positions count from, and the metres in one of their units.
uniform vec3 origin;
uniform vec3 size;
varying vec3 offset;
#if RIVER == 1
attribute vec4 flow;
varying vec4 stream;
#endif

void main() {
  offset = origin + position * size;
  gl_Position = toClip * vec4(offset, 1.0);
#if RIVER == 1
  stream = flow;
#endif
}`;

const LAVA = /* glsl */ `
// The distance to the nearest crack between plates, and a number for the plate. They repeat after this many.
vec2 plateAt(vec2 place, float period) {
  vec2 home = floor(place);
  vec3 nearest = vec3(8.0, 8.0, 0.0);
  for (int index = 0; index < 9; index++) {
    vec2 square = home + vec2(index % 3, index / 3) - 1.0;
    vec3 random = fract(mod(square, period).xyx * vec3(0.1031, 0.103, 0.0973));
    random += dot(random, random.yzx + 33.33);
    vec2 middle = fract((random.xx + random.yz) * random.zy);
    float away = distance(square + middle, place);
    nearest = away < nearest.x ? vec3(away, nearest.x, middle.x) : vec3(nearest.x, min(nearest.y, away), nearest.z);
  }
  return vec2(nearest.y - nearest.x, nearest.z);
}

// Plates of crust drift on the melt. They part where it wells up, where it falls, and along the shore.
vec3 lavaColor(vec3 color, vec2 place, vec4 swell, vec4 ripple, float depth, float churn, float sunlight) {
  float welling = 0.2 + 1.1 * swell.x + 1.1 * swell.y + churn + 0.6 * ease(1.6, 0.0, depth);
  float open = ease(-0.15, 0.75, welling);
  float pixel = length(fwidth(place));
  vec2 bent = place + 5.0 * swell.yx + 0.9 * ripple.xy;
  vec2 plate = plateAt(bent / 4.0, 128.0);
  float gap = 0.05 + 0.7 * open * open;
  float blur = 0.3 * pixel;
  float crack = ease(gap + blur, 0.25 * gap - blur, plate.x) * gap / (gap + 0.6 * blur);
  float heat = 0.2 * ease(0.3 + gap, 0.0, plate.x) + crack * (0.36 + 0.2 * open + 0.6 * ripple.y + 0.12 * ease(0.3 * gap, 0.0, plate.x));
#if RICH == 1
  float hairline = ease(0.09, 0.0, plateAt(bent, 512.0).x) * ease(0.5, 0.1, pixel);
  heat += hairline * (1.0 - crack) * (0.06 + 0.3 * open * plate.y);
#endif
  heat += 0.07 * open + 0.12 * ease(0.3, 3.0, pixel);
  vec3 normal = normalize(vec3(ripple.z + 0.3 * plate.y - 0.15, 0.7, ripple.w));
  vec3 light = skyColor + sunColor * (max(dot(normal, sunDirection), 0.0) * sunlight);
  return light * (0.012 + 0.012 * plate.y) * (1.0 + 2.0 * ripple.y) + moltenColor(color, max(heat, 0.0));
}
`;

const MIRRORED_LAND = /* glsl */ `
#define RULES 1
${TEXTURING}
// The land's heights, laid out as the shade is. Two bytes make a height, with these factors and this base.
uniform sampler2D skyline;
uniform vec3 skylineCodes;
uniform vec4 layerColors[8];

float landAt(vec2 uv) {
  bool isInside = max(abs(uv.x - 0.5), abs(uv.y - 0.5)) < 0.5;
  return dot(vec3(isInside ? textureLod(skyline, uv, 0.0).xy : vec2(0.0), 1.0), skylineCodes);
}

// The land that a ray from the surface meets, in the plain colours of its unpainted layers, and how much of the sky it hides.
vec4 landTowards(vec3 ray, vec2 fromUv, float fromHeight) {
  const int STEPS = RICH == 1 ? 22 : 9;
  const float GROWTH = RICH == 1 ? 1.27 : 1.8;
  vec2 texel = 1.0 / vec2(textureSize(skyline, 0));
  float way = 3.0 * texel.x / shadePlace.x;
  float hidden = 0.0;
  float met = 0.0;
  for (int index = 0; index < STEPS; index++) {
    float over = (landAt(fromUv + ray.xz * way * shadePlace.xy) - fromHeight) / way - ray.y;
    float more = max(ease(0.0, 0.025, over) - hidden, 0.0);
    met += more * way * (1.0 - min(2.0 * over, 1.0 - 1.0 / GROWTH));
    hidden += more;
    way *= GROWTH;
  }
  met /= max(hidden, 0.001);
  vec2 uv = fromUv + ray.xz * met * shadePlace.xy;
  vec2 fall = landAt(uv) - vec2(landAt(uv + vec2(2.0 * texel.x, 0.0)), landAt(uv + vec2(0.0, 2.0 * texel.y)));
  vec3 normal = normalize(vec3(fall * shadePlace.xy / (2.0 * texel), 1.0).xzy);
  Shares shares = unpaintedShares(vec3(eye.xz + offset.xz + ray.xz * met, landAt(uv)).xzy, normal.y, vec4(0.0));
  vec3 albedo = vec3(0.0);
  for (int layer = 0; layer < 4; layer++) albedo += layerColors[layer].rgb * shares.low[layer] + layerColors[layer + 4].rgb * shares.high[layer];
  vec3 light = skyColor + sunColor * (max(dot(normal, sunDirection), 0.0) * textureLod(shade, uv, 0.0).x);
  return vec4(addHaze(0.5 * albedo * light + 0.25 * deepWater(), ray, met), hidden);
}
`;

const fragment = /* glsl */ `
${ATMOSPHERE}
${WATER_LOOK}
${MARKS}
uniform sampler2D shade;
uniform vec4 shadePlace;
// The columns of pixels to draw.
uniform vec2 wipe;
// The light above the surface, for an eye below it.
uniform vec3 lightAbove;
varying vec3 offset;
#if RIVER == 1
// The look of the still water that the river meets, and that water's clarity and level.
uniform vec4 mouthColor;
uniform vec2 mouth;
// The depth, the distances across and downstream, and the fall for each metre.
varying vec4 stream;
#else
uniform sampler2D depths;
// From x and z to the depths: a factor, then a shift.
uniform vec4 depthsPlace;
uniform float cellSize;

float lakeDepth() {
  vec2 codes = texture2D(depths, offset.xz * depthsPlace.xy + depthsPlace.zw).xy;
  float cells = (codes.x * 255.0 - ${WATERLINE}.0) / ${SHORE_CODES}.0;
  return max(cells * cellSize, mix(-cellSize, ${DEEPEST}.0 * codes.y * codes.y, ease(0.8, 1.8, cells)));
}
#endif
${MIRRORED_LAND}
#if GLOWS == 1
${LAVA}
#endif

// Both have their colours multiplied by their opacity.
vec4 over(vec4 top, vec4 below) {
  return top + below * (1.0 - top.a);
}

void main() {
  float range = length(offset);
  vec3 direction = offset / range;
  vec3 place = eye + offset;
  vec4 swell = texture2D(noise, place.xz / 128.0) - 0.502;
  vec4 ripple = texture2D(noise, place.zx / 16.0).xywz - 0.502;
  vec2 shadeUv = offset.xz * shadePlace.xy + shadePlace.zw;
  float sunlight = max(texture2D(shade, shadeUv).x, step(0.5, max(abs(shadeUv.x - 0.5), abs(shadeUv.y - 0.5))));
  // The wind ruffles some of the surface, and leaves the rest calm.
  vec2 tilt = (0.35 * swell.zw + 0.6 * ripple.zw) * (0.45 + 0.75 * ease(-0.1, 0.15, swell.x));
#if RICH == 1
  tilt += 0.3 * (texture2D(noise, place.xz / 4.0).zw - 0.502);
#endif
#if RIVER == 1
  // A river takes on the look of what it runs into, and calms down, over the last of its fall.
  float own = ease(0.0, 0.9, place.y - mouth.y);
  vec4 look = mix(mouthColor, waterColor, own);
  float clarity = mix(mouth.x, waterClarity, own);
  float depth = stream.x;
  vec4 streaks = texture2D(noise, stream.yz / vec2(9.0, 34.0) + 0.04 * ripple.xy) - 0.502;
  tilt += streaks.zw * own * (0.5 + 2.0 * min(stream.w, 0.4));
  float churn = own * (min(1.5 * stream.w, 0.62) + 1.5 * streaks.y + 1.2 * ripple.y);
  // The ground's shader draws the sea, so there the river has to fade out.
  float shown = hasSea ? ease(0.0, 0.3, place.y - seaLevel) : 1.0;
#else
  float own = 0.0;
  vec4 look = waterColor;
  float clarity = waterClarity;
  float depth = lakeDepth();
  float churn = 0.0;
  float shown = 1.0;
#endif

#if SUBMERGED == 1
  // From below the sky shows only overhead. Elsewhere the surface mirrors the depths.
  float window = ease(0.35, 0.8, abs(direction.y) + 0.9 * (tilt.x + tilt.y));
  vec4 color = vec4(mix(hazeColor * exp2(0.5 + 3.0 * tilt.y), lightAbove, window), 1.0);
#else
  vec3 light = levelLight(0.25 + 0.75 * sunlight);
  float murk = 1.0 / max(clarity, 0.05);
  float clear = max(1.0 - depth * murk, 0.0);
  float way = depth * (1.7 - 0.7 * abs(direction.y));
  float opacity = 1.0 - exp2(-way * max(0.62, 3.0 * murk)) * min(clear, 1.0);
  clear *= clear;
  // Inland water is darker than the sea's shallows, which a river comes to resemble on its way there.
  float seaward = hasSea ? float(RIVER) * ease(2.5, 0.3, place.y - seaLevel) : 0.0;
  vec3 body = mix(look.rgb, mix(0.72, 1.1, seaward) * shallowColor(look.rgb), mix(clear * clear, clear, seaward)) * light * (1.0 + 0.5 * tilt.y);
  // Where its bed dips under the sea, a river hides the surf that the ground's shader draws there.
  if (hasSea) opacity = mix(opacity, 1.0, float(RIVER) * ease(0.5, 0.0, place.y - depth - seaLevel) * ease(0.0, 0.4, depth));
  // Silt covers whatever grew on the floor.
  vec4 silt = vec4(vec3(0.12, 0.1, 0.065) * light * (1.0 + 1.5 * ripple.y), 1.0) * (0.7 - 0.4 * own) * (1.0 - seaward);
  vec4 reflection = reflectionOn(tilt, direction, sunlight);
  vec3 mirrored = reflect(direction, normalize(vec3(tilt.x, 7.0, tilt.y)));
  vec4 land = landTowards(vec3(mirrored.x, abs(mirrored.y), mirrored.z), shadeUv, place.y);
  reflection.rgb = mix(reflection.rgb, land.rgb * reflection.a, land.a * (1.0 - 0.65 * own));
  // Sheltered water mirrors more than the open sea does, unless it is murky.
  float murky = ease(3.0, 1.0, clarity);
  reflection *= min(2.0 - 1.2 * max(murky, seaward), 0.8 / reflection.a);
  vec4 color = over(reflection, over(vec4(body, 1.0) * opacity, silt));
  float lapping = ease(0.16, 0.04, depth + 0.22 * ripple.y) * (0.06 + 0.35 * ease(-0.1, 0.2, swell.y));
  float foam = max(lapping * min(0.15 * clarity, 1.0), 0.85 * ease(0.3, 0.85, churn));
  color = over(vec4(mix(3.0 * look.rgb, vec3(0.8), min(0.2 * clarity, 1.0)) * light, 1.0) * foam, color);
  // Mats of weed float on murky water, mostly where it is shallow and still.
  float weed = murky * (1.0 - own) * ease(0.07, 0.12, swell.y + 0.8 * ripple.y + 0.2 * ease(0.9, 0.0, depth));
  color = over(vec4(look.rgb * vec3(1.7, 2.3, 1.0) * light * (1.0 + 1.5 * ripple.z), 1.0) * (0.85 * weed), color);
#if GLOWS == 1
  color = mix(color, vec4(lavaColor(look.rgb, place.xz, swell, ripple, depth, churn, sunlight), 1.0), look.a);
#endif
#endif

  vec3 seen = develop(addHaze(color.rgb / max(color.a, 0.001), direction, range));
  seen = addDrapes(seen, offset.xz, 1.0);
#if RINGS > 0
  seen = addRings(seen, offset.xz);
#endif
  bool isWiped = gl_FragCoord.x < wipe.x || gl_FragCoord.x >= wipe.y;
  gl_FragColor = vec4(seen, isWiped ? 0.0 : color.a * shown * ease(0.0, 0.05, depth));
#if RIVER == 1
  // A river hides the lake beneath it, so it must leave no depth where it does not show.
  if (isWiped || depth <= 0.0) discard;
#endif
}`;

/** The surface of a lake or a river, blended over its floor. */
export const WATER = new Variants<WaterFeatures>({ vertex, fragment });
