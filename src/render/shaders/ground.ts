import { TEXTURE_MARGIN, TEXTURE_SIDE, WALL } from '../ground/patch-data.js';
import { PATCH_CELLS } from '../ground/topology.js';
import { ATMOSPHERE } from './atmosphere.js';
import { LIGHT } from './light.js';
import { MARKS } from './marks.js';
import { SEA } from './sea.js';
import { Variants } from './variants.js';

export type GroundFeatures = {
  /** The detail that a real GPU can afford. */
  RICH: boolean;
  /** Drops pixels, for holes and wipes. That costs the early depth test. */
  CUTS: boolean;
  SEA: boolean;
  PAINT: boolean;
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
uniform sampler2D normals;
uniform float blur;
uniform bool isPainted;
uniform sampler2D paintLow;
uniform sampler2D paintHigh;
uniform bool hasHoles;
uniform sampler2D holes;
// The columns of pixels to draw.
uniform vec2 wipe;
uniform sampler2D natural;
uniform sampler2D painted;
uniform sampler2D cliff;
uniform vec3 layerColors[8];
uniform float snowLine;
uniform sampler2D shade;
// From x and z to the shade map: a factor, then a shift.
uniform vec4 shadePlace;
uniform bool isShadePartial;
varying vec3 offset;
varying vec2 cell;
varying float wall;
varying float hem;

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

// The tilt of a cliff's facets as a vector, and their tone.
vec4 cliffAt(vec3 place, vec3 facing, Plane plane) {
#if RICH == 1
  vec3 share = facing * facing;
  share *= share;
  share /= share.x + share.y + share.z;
  vec3 east = signedTexel(cliff, place.zy / 64.0).xyz;
  vec3 top = signedTexel(cliff, place.xz / 64.0).xyz;
  vec3 south = signedTexel(cliff, place.xy / 64.0).xyz;
  vec4 chips = planeTexel(cliff, plane, 6.0 / 64.0).yzyx * vec4(0.22, 0.22, -0.22, 0.35);
  return chips + share.x * vec4(0.0, east.zyx) + share.y * vec4(top.y, 0.0, top.zx) + share.z * vec4(south.yz, 0.0, south.x);
#else
  return planeTexel(cliff, plane, 1.0 / 64.0).yzyx * vec4(0.8, 0.8, -0.8, 1.0);
#endif
}

// The shares of grass, sand, rock and snow.
vec4 naturalWeights(float height, float upness, float openness, vec2 vary, float crag) {
  float aboveSnow = height - snowLine + 9.0 * vary.x + 5.0 * vary.y - 12.0 * openness;
  float steepness = 1.0 - upness + 0.035 * vary.y + 0.05 * crag + 0.07 * openness;
  float rock = ease(0.19, 0.25, steepness + 0.16 * ease(-28.0, 2.0, aboveSnow));
  float snow = ease(-1.0, 2.0, aboveSnow) * ease(0.42, 0.34, steepness - 0.1 * ease(0.0, 30.0, aboveSnow));
  float sand = hasSea ? ease(2.15, 1.85, height - seaLevel + 1.2 * vary.x + 0.7 * vary.y) : 0.0;
  return vec4(vec3(vec2(1.0 - sand, sand) * (1.0 - rock), rock) * (1.0 - snow), snow);
}

${SEA}

void main() {
  vec2 uv = (cell + ${TEXTURE_MARGIN}.5) / ${TEXTURE_SIDE}.0;
  vec2 footprint = fwidth(cell);
  float mipmap = clamp(log2(0.5 * max(footprint.x, footprint.y)), blur, 2.0);
  vec2 tilt = (textureLod(normals, uv, mipmap).xy * 255.0 - 128.0) / 127.0;
  vec3 normal = normalize(vec3(tilt.x, 1.0 - abs(tilt.x) - abs(tilt.y), tilt.y));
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
  Plane plane = Plane(facingPlane(place, facing), facingPlane(dFdx(offset), facing), facingPlane(dFdy(offset), facing));
  vec4 fine = planeTexel(noise, plane, 1.0 / 64.0);
  vec4 grain = planeTexel(natural, plane, 1.0 / 8.0);
  // Bending the cliff's pattern keeps its repeats from lining up across a mountain.
  vec3 bend = vec3(11.0, 14.0, -11.0) * (2.0 * textureLod(noise, place.xz / 512.0, 4.0).x - 1.0);
  vec4 crag = cliffAt(place + bend, facing, Plane(facingPlane(place + bend, facing), plane.across, plane.up));
  vec2 vary = vec2(broad.x, 0.6 * broad.y + 0.6 * fine.y + 0.3 * grain.x);

  vec4 low = naturalWeights(place.y, normal.y, openness, vary, crag.w);
  // Grass is lush in hollows, and dry on rises and by the beach.
  float beach = hasSea ? clamp(1.3 - 0.2 * (place.y - seaLevel) - 0.4 * vary.y, 0.0, 1.0) : 0.0;
  float dryness = clamp(0.36 + 0.36 * broad.x + 0.14 * broad.y + 0.14 * fine.x + 0.8 * openness + 0.8 * (1.0 - normal.y), 0.0, 1.0) + 0.7 * beach * beach;
  vec3 grass = layerColors[0] * mix(vec3(0.58, 0.72, 0.74), vec3(1.36, 1.04, 1.05), dryness);
  vec3 rock = layerColors[2] * (1.0 + 0.75 * crag.w) * (1.0 + vec3(0.13, 0.08, -0.03) * (broad.x + crag.w));
  vec3 albedo = vec3(0.0);
#if PAINT == 1
  if (isPainted) {
    vec4 paint = textureLod(paintLow, uv, mipmap);
    vec4 high = textureLod(paintHigh, uv, mipmap);
    vec4 highGrain = planeTexel(painted, plane, 1.0 / 8.0);
    // Where layers meet, the one whose pattern stands higher wins.
    float under = max(1.0 - dot(paint + high, vec4(1.0)), 0.0);
    vec4 over = paint * (1.0 + 0.7 * grain + 0.3 * fine.yxyx);
    high *= 1.0 + 0.7 * highGrain + 0.3 * fine.xyxy;
    under *= under;
    over *= over;
    high *= high;
    float total = under + dot(over + high, vec4(1.0));
    low = (low * under + over) / total;
    high *= (1.0 + 0.75 * highGrain + 0.18 * fine.x) / total;
    albedo = high.x * layerColors[4] + high.y * layerColors[5] + high.z * layerColors[6] + high.w * layerColors[7];
  }
#endif
  vec4 shares = low * (1.0 + 0.7 * grain + vec4(0.1, 0.06, 0.1, 0.02) * fine.y);
  albedo += shares.x * grass + shares.y * layerColors[1] + shares.z * rock + shares.w * layerColors[3];
  if (isWall) albedo = mix(layerColors[4], layerColors[2], ease(0.1, 0.8, wall)) * (0.75 + 0.5 * crag.w + 0.3 * grain.z);
  if (hasSea) albedo *= 0.72 + 0.28 * ease(0.1, 0.7, abs(place.y - seaLevel + 0.1));

  // Gentle slopes are lit as if steeper, so that a light stroke shows.
  vec3 steeper = normal * vec3(1.0, 0.0, 1.0) * (0.8 * ease(0.85, 1.0, normal.y));
  vec3 bumped = normalize(normal + steeper + crag.xyz * (0.75 * low.z) + fine.zzw * vec3(0.06, 0.0, 0.06));
  vec3 color = albedo * lightOn(bumped, offset, sunlight, openness);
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
