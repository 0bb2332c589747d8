import { TEXTURE_MARGIN, TEXTURE_SIDE, WALL } from '../ground/patch-data.js';
import { PATCH_CELLS } from '../ground/topology.js';
import { ATMOSPHERE } from './atmosphere.js';
import { CLIFF_SLICE, LAYERS } from './layers.js';
import { LIGHT } from './light.js';
import { MARKS } from './marks.js';
import { SEA } from './sea.js';
import { TEXTURING } from './texturing.js';
import { Variants } from './variants.js';
import { THATCH_METRES, VARIETY } from './variety.js';

export type GroundFeatures = {
  /** The detail that a real GPU can afford. */
  RICH: boolean;
  /** Drops pixels, for holes and wipes. That costs the early depth test. */
  CUTS: boolean;
  SEA: boolean;
  PAINT: boolean;
  /** Rules, or a slope of rock other than the usual. */
  RULES: boolean;
  /** Whether the layers' maps show, and whether any of them are custom. */
  NEAR: boolean;
  CUSTOM: boolean;
  COLOR_MAP: boolean;
  GUIDES: boolean;
  /** The most rings and drapes. */
  RINGS: number;
  DRAPES: number;
};

const vertex = /* glsl */ `
attribute vec4 vertex;
attribute vec2 heights;
uniform mat4 toClip;
uniform vec3 eye;
// The north-west corner's offset from the eye, and the metres between vertices.
uniform vec3 corner;
// The step between drawn vertices, and the morph towards twice that.
uniform vec2 detail;
// The most that a skirt drops, the height below which it need not, and the height at which walls end.
uniform vec3 skirt;
varying vec3 offset;
varying vec2 cell;
varying float wall;
// Zero on the ground itself, and not on a skirt.
varying float hem;

void main() {
  vec2 odd = fract(vertex.xy / (2.0 * detail.x));
  float height = odd.x + odd.y > 0.0 ? mix(heights.x, heights.y, detail.y) : heights.x;
  wall = heights.x < ${WALL / 2}.0 ? 1.0 : 0.0;
  if (vertex.z > 0.0) height = wall > 0.0 ? skirt.z : max(height - skirt.x, skirt.y);
  cell = vertex.xy;
  hem = vertex.z;
  offset = vec3(corner.x + vertex.x * corner.z, height - eye.y, corner.y + vertex.y * corner.z);
  gl_Position = toClip * vec4(offset, 1.0);
}`;

const fragment = /* glsl */ `
${ATMOSPHERE}
${LIGHT}
${MARKS}
${TEXTURING}
${LAYERS}
${VARIETY}
uniform sampler2D normals;
uniform float blur;
uniform vec3 corner;
uniform bool isPainted;
uniform sampler2D paintLow;
uniform sampler2D paintHigh;
uniform bool hasHoles;
uniform sampler2D holes;
// The columns of pixels to draw.
uniform vec2 wipe;
uniform sampler2D colorMap;
// From x and z to the colour map: a factor, then a shift.
uniform vec4 colorMapPlace;
uniform float colorMapStrength;
uniform sampler2D shade;
// From x and z to the shade map: a factor, then a shift.
uniform vec4 shadePlace;
uniform bool isShadePartial;
// For each layer, the share of the light that its grass keeps from the ground.
uniform vec4 coverShade[2];
varying vec3 offset;
varying vec2 cell;
varying float wall;
varying float hem;

vec3 normalAt(vec2 uv, float mipmap) {
  vec2 tilt = (textureLod(normals, uv, mipmap).xy * 255.0 - 128.0) / 127.0;
  return normalize(vec3(tilt.x, 1.0 - abs(tilt.x) - abs(tilt.y), tilt.y));
}

vec4 signedTexel(sampler2D pattern, vec2 uv) {
  return 2.0 * texture2D(pattern, uv) - 1.004;
}

// The place on whichever of the three axis planes faces the ground best, so that no pattern stretches on a cliff.
vec2 facingPlane(vec3 place, vec3 facing) {
  return facing.y > max(facing.x, facing.z) ? place.xz : facing.x > facing.z ? place.zy : place.xy;
}

// A place on the facing plane, and how it changes from pixel to pixel. The GPU's own estimate jumps where planes meet.
struct Plane {
  vec2 place;
  vec2 across;
  vec2 up;
};

vec4 planeTexel(sampler2D pattern, Plane plane, float repeats) {
  return 2.0 * textureGrad(pattern, plane.place * repeats, plane.across * repeats, plane.up * repeats) - 1.004;
}

vec4 cliffTexel(vec2 place, vec2 across, vec2 up) {
  return 2.0 * textureGrad(builtInMaps, vec3(place / 64.0, ${CLIFF_SLICE}.0), across / 64.0, up / 64.0) - 1.004;
}

// The tilt of a cliff's facets as a vector, and their tone.
vec4 cliffAt(vec3 place, vec3 facing, Pixel pixel, Plane plane) {
#if RICH == 1
  vec3 share = facing * facing;
  share *= share;
  share /= share.x + share.y + share.z;
  vec3 east = cliffTexel(place.zy, pixel.across.zy, pixel.up.zy).xyz;
  vec3 top = cliffTexel(place.xz, pixel.across.xz, pixel.up.xz).xyz;
  vec3 south = cliffTexel(place.xy, pixel.across.xy, pixel.up.xy).xyz;
  return share.x * vec4(0.0, east.zyx) + share.y * vec4(top.y, 0.0, top.zx) + share.z * vec4(south.yz, 0.0, south.x);
#else
  return cliffTexel(plane.place, plane.across, plane.up).yzyx * vec4(0.8, 0.8, -0.8, 1.0);
#endif
}

// The colour map takes the place of the layers' colours, and keeps their light and dark.
vec3 addColorMap(vec3 albedo, Shares shares) {
  vec2 uv = offset.xz * colorMapPlace.xy + colorMapPlace.zw;
  vec4 texel = texture2D(colorMap, uv);
  vec2 inside = step(abs(uv - 0.5), vec2(0.501));
  float detail = (dot(albedo, vec3(1.0)) + 0.01) / (dot(meanColor(shares, vec3(1.0), vec3(1.0)), vec3(1.0)) + 0.01);
  return mix(albedo, texel.rgb * texel.rgb * detail, colorMapStrength * texel.a * inside.x * inside.y);
}

// The sun's highlight (GGX), as a share of the sunlight that falls on the ground.
float glossOf(vec3 normal, vec3 direction, float roughness) {
  vec3 halfway = normalize(sunDirection - direction);
  float width = max(roughness * roughness, 0.08);
  float aim = max(dot(normal, halfway), 0.0);
  float lobe = width / (aim * aim * (width * width - 1.0) + 1.0);
  float grazing = max(dot(halfway, sunDirection), 0.45);
  return 0.01 * lobe * lobe / (grazing * grazing) * (1.0 - width);
}

${SEA}

void main() {
  vec2 uv = (cell + ${TEXTURE_MARGIN}.5) / ${TEXTURE_SIDE}.0;
  vec2 footprint = fwidth(cell);
  float mipmap = clamp(log2(0.5 * max(footprint.x, footprint.y)), blur, 2.0);
  vec3 normal = normalAt(uv, mipmap);
  vec3 face = normalize(cross(dFdx(offset), dFdy(offset)));
  bool isWall = wall > 0.0;
  if (isWall) normal = face;
  vec3 place = eye + offset;
  float range = length(offset);
  vec3 direction = offset / range;

  vec2 shadeUv = offset.xz * shadePlace.xy + shadePlace.zw;
  vec2 fromSide = 0.5 - abs(shadeUv - 0.5);
  float isShaded = isWall ? 0.0 : isShadePartial ? ease(0.0, 0.06, min(fromSide.x, fromSide.y)) : 1.0;
  vec2 baked = mix(vec2(1.0, 0.502), texture2D(shade, shadeUv).xy, isShaded);
  float sunlight = baked.x;
  float openness = 2.0 * baked.y - 1.004;

  vec4 broad = signedTexel(noise, place.xz / 512.0);
  vec3 facing = abs(normal) + vec3(0.0, 0.06 * broad.y - 0.05, 0.1 * broad.w);
  Pixel pixel = Pixel(offset, dFdx(offset), dFdy(offset));
  Plane plane = Plane(facingPlane(place, facing), facingPlane(pixel.across, facing), facingPlane(pixel.up, facing));
  vec4 fine = planeTexel(noise, plane, 1.0 / 64.0);
  vec4 grain = planeTexel(noise, plane, 7.0 / 64.0);
  vec3 bend = cliffBend(place);
  vec4 crag = cliffAt(place + bend, facing, pixel, Plane(facingPlane(place + bend, facing), plane.across, plane.up));
  vec2 vary = varyOf(broad, fine, grain);

  vec4 fray = frayOf(vary, grain, crag.w, openness);
  float upness = normal.y;
#if RICH == 1
  // At the foot of a cliff the slope changes within one cell. Reading it a little aside hides the cells' straight sides.
  vec2 aside = planeTexel(noise, plane, 19.0 / 64.0).xy + grain.yx;
  upness = normalAt(uv + aside * (0.6 / max(corner.z, 1.0) / ${TEXTURE_SIDE}.0), mipmap).y;
#endif
  Shares shares = unpaintedShares(place, upness, fray);
#if PAINT == 1
  if (isPainted) shares = underPaint(shares, Shares(textureLod(paintLow, uv, mipmap), textureLod(paintHigh, uv, mipmap)));
#endif
  if (isWall) shares = Shares(vec4(0.0, 0.0, ease(0.1, 0.8, wall), 0.0), vec4(ease(0.8, 0.1, wall), 0.0, 0.0, 0.0));
  shares = inPatches(shares, fine, grain);

  vec3 grassShift = grassShiftOf(place, normal.y, openness, vary, broad, fine, grain);
  vec3 rockShift = withHue(1.0 + vec3(0.13, 0.08, -0.03) * (broad.x + crag.w), 5.0 * layerColors[2].a);
#if RICH == 0
  rockShift *= 1.0 + 0.3 * grain.y;
#endif
  Surface surface = surfaceOf(shares, pixel, facing, grassShift, rockShift);

  // Any layer on a cliff takes on some of its crags. From close by, the layer's own relief does more of that work.
  float isSnow = surface.shares.low.w;
  float isCraggy = max(surface.shares.low.z, 0.6 * ease(0.8, 0.6, normal.y) * (1.0 - isSnow)) * (0.7 + 0.3 * ease(10.0, 80.0, range));
  float mottle = (0.12 * fine.y + 0.1 * grain.x + 0.06 * broad.y) * (1.0 - 0.8 * isSnow - 0.5 * surface.shares.low.y);
  vec3 albedo = surface.color * (1.0 + mottle) * (1.0 + 0.75 * crag.w * isCraggy) * (isWall ? 0.75 : 1.0);
#if RICH == 1
  albedo *= 1.0 - (dot(surface.shares.low, coverShade[0]) + dot(surface.shares.high, coverShade[1])) * ease(${THATCH_METRES}.0, 5.0, range);
#endif
#if COLOR_MAP == 1
  if (colorMapStrength > 0.0 && !isWall) albedo = addColorMap(albedo, surface.shares);
#endif
  if (hasSea) albedo *= 0.72 + 0.28 * ease(0.1, 0.7, abs(place.y - seaLevel + 0.1));

  // Gentle slopes are lit as if steeper, so that a light stroke shows.
  vec3 steeper = normal * vec3(1.0, 0.0, 1.0) * (0.8 * ease(0.85, 1.0, normal.y));
  vec3 tilted = surface.tilt - normal * dot(normal, surface.tilt);
  vec3 bumped = normalize(normal + steeper + 1.2 * tilted + crag.xyz * (0.75 * isCraggy) + (fine.zzw + grain.wwz) * vec3(0.06, 0.0, 0.06));
  vec3 light = lightOn(bumped, offset, sunlight, openness);
  vec3 color = albedo * light;
#if RICH == 1
  color += glossOf(bumped, direction, surface.roughness) * (light - lightOn(bumped, offset, 0.0, openness));
#endif
  // 1 on level ground, whatever the sun does.
  float relief = clamp(1.0 + 0.6 * (dot(normal, sunDirection) - sunDirection.y) + 0.3 * openness, 0.45, 1.15);

#if SEA == 1
  if (hasSea && place.y < seaLevel) color = addSea(color, direction, range, vary, sunlight, isWall ? 1.0 : relief);
#endif
  color = develop(addHaze(color, direction, range));
  vec3 marked = addDrapes(color, offset.xz, relief);
#if GUIDES == 1
  marked = addGuides(marked, offset, normal, relief);
#endif
#if RINGS > 0
  marked = addRings(marked, offset.xz);
#endif
  gl_FragColor = vec4(isWall ? color : marked, 1.0);

#if CUTS == 1
  // At an outline the underside ties with the top in depth, so there it keeps the top's colour.
  // A skirt that shows through a crack keeps it too.
  if (!gl_FrontFacing && (isWall || hem == 0.0)) gl_FragColor.rgb *= 1.0 - 0.85 * ease(0.1, 0.25, abs(dot(face, direction)));
  ivec2 texel = ivec2(clamp(cell, 0.0, ${PATCH_CELLS}.0 - 0.5)) + ${TEXTURE_MARGIN};
  bool isHole = hasHoles && !isWall && texelFetch(holes, texel, 0).x > 0.0;
  if (isHole || gl_FragCoord.x < wipe.x || gl_FragCoord.x >= wipe.y) discard;
#endif
}`;

export const GROUND = new Variants<GroundFeatures>({ vertex, fragment });
