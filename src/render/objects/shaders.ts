/** Objects are lit and hazed as the ground is. Each instance has a matrix, a tint, an accent and its ground. */
import { ATMOSPHERE } from '../shaders/atmosphere.js';
import { LIGHT } from '../shaders/light.js';
import { WATER_COLOR } from '../shaders/sea.js';

/** From this alpha on, a blended part is drawn with the solid ones, and hides what is behind it. */
export const OPAQUE_ALPHA = 0.98;

const INSTANCE = /* glsl */ `
precision highp float;
attribute vec3 position;
attribute vec4 world0;
attribute vec4 world1;
attribute vec4 world2;
attribute vec4 world3;
// The eye in world metres, and in the scene's own space.
uniform vec3 worldEye;
uniform vec3 sceneEye;
uniform mat4 viewProjection;
// What is carried is turned about the upright axis, by this cosine and sine, and then shifted.
uniform vec2 carryTurn;
uniform vec3 carryShift;
varying vec3 offset;

vec3 turned(vec3 v) {
  return vec3(carryTurn.x * v.x - carryTurn.y * v.z, v.y, carryTurn.y * v.x + carryTurn.x * v.z);
}
`;

const SURFACE = /* glsl */ `
varying vec3 vNormal;
varying vec3 vAlbedo;
varying vec4 vAccent;
// The alpha, and the metres above the object's origin.
varying vec2 vAlphaAndRise;
varying vec2 vUv;
// For the normal map, then for the emissive map.
varying vec4 vMapUvs;
varying vec3 vMetres;
`;

export const SOLID = {
  vertex: /* glsl */ `${INSTANCE}
attribute vec3 normal;
attribute vec3 albedo;
attribute vec3 tint;
// A colour to paint over the object, and how much of it.
attribute vec4 accent;
#ifdef FADED
attribute float opacity;
#endif
#ifdef TEXTURED
attribute vec2 uv;
#endif
#ifdef BUMPED
attribute vec2 normalUv;
#endif
#ifdef GLOW_MAPPED
attribute vec2 emissiveUv;
#endif
uniform bool hasAccents;
${SURFACE}

void main() {
  mat3 axes = mat3(world0.xyz, world1.xyz, world2.xyz);
  vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
  offset = (turned(world3.xyz) + carryShift - worldEye) + turned(axes * position);
  vNormal = normalize(turned(axes * (normal / squares)));
  vAlbedo = albedo * tint;
  vAccent = hasAccents ? accent : vec4(0.0);
  vAlphaAndRise = vec2(1.0, (axes * position).y);
#ifdef FADED
  vAlphaAndRise.x = opacity;
#endif
#ifdef BUMPED
  vMapUvs.xy = normalUv;
#endif
#ifdef GLOW_MAPPED
  vMapUvs.zw = emissiveUv;
#endif
#ifdef TEXTURED
  vUv = uv;
#endif
#ifdef RULED
  // From the shape's corner. An axis that the face does not run along gets no lines.
  vMetres = mix((position + vec3(0.5, 0.0, 0.5)) * sqrt(squares), vec3(0.5), step(0.6, abs(normal)) * vec3(1.0, 1.0, step(abs(normal.y), 0.5)));
#endif
  gl_Position = viewProjection * vec4(sceneEye + offset, 1.0);
}`,
  fragment: /* glsl */ `
precision highp float;
${ATMOSPHERE}
${WATER_COLOR}
${LIGHT}
${SURFACE}
varying vec3 offset;
uniform sampler2D picture;
uniform float cutoff;
uniform sampler2D normalMap;
uniform float normalScale;
uniform sampler2D emissiveMap;
uniform vec3 emission;
uniform sampler2D shade;
uniform vec4 shadePlace;

// The map's axes are found from how its coordinates change across the screen, so a model needs no tangents.
vec3 bump(vec3 normal) {
  vec3 texel = 2.0 * texture2D(normalMap, vMapUvs.xy).xyz - 1.0;
  vec3 across = cross(dFdy(offset), normal);
  vec3 up = cross(normal, dFdx(offset));
  vec3 alongU = across * dFdx(vMapUvs.x) + up * dFdy(vMapUvs.x);
  vec3 alongV = across * dFdx(vMapUvs.y) + up * dFdy(vMapUvs.y);
  float scale = normalScale * inversesqrt(max(max(dot(alongU, alongU), dot(alongV, alongV)), 1e-36));
  // In glTF green points up the picture, and v runs down it.
  return normalize((alongU * texel.x - alongV * texel.y) * scale + normal * max(texel.z, 0.01));
}

// The land's shadows are known only on the ground, so what is tall rises out of them.
float sunPastLand() {
  vec2 uv = offset.xz * shadePlace.xy + shadePlace.zw;
  vec2 fromSide = 0.5 - abs(uv - 0.5);
  return mix(texture2D(shade, uv).x, 1.0, min(fromSide.x, fromSide.y) < 0.0 ? 1.0 : ease(6.0, 40.0, vAlphaAndRise.y));
}

void main() {
  vec3 albedo = vAlbedo;
  float alpha = vAlphaAndRise.x;
#ifdef RULED
  vec3 pixel = fwidth(vMetres) + 1e-6;
  vec3 lines = max(1.0 - abs(fract(vMetres + 0.5) - 0.5) / (pixel + 0.012), 0.0) * max(1.0 - 4.0 * pixel, 0.0);
  albedo *= 1.0 - 0.35 * max(lines.x, max(lines.y, lines.z));
#endif
#ifdef TEXTURED
  vec4 texel = texture2D(picture, vUv);
  alpha *= texel.a;
  albedo *= texel.rgb * texel.rgb;
#endif
  float range = length(offset);
  vec3 direction = offset / range;
#ifdef TWO_SIDED
  vec3 surface = normalize(dot(cross(dFdx(offset), dFdy(offset)), vNormal) < 0.0 ? -vNormal : vNormal);
#else
  vec3 surface = normalize(vNormal);
#endif
#ifdef BUMPED
  vec3 facing = bump(surface);
#else
  vec3 facing = surface;
#endif
  vec3 glow = emission;
#ifdef GLOW_MAPPED
  vec3 glowTexel = texture2D(emissiveMap, vMapUvs.zw).rgb;
  glow *= glowTexel * glowTexel;
#endif
  albedo = mix(albedo, vAccent.rgb * (0.5 + 0.4 * albedo.g), vAccent.a);
  vec3 ambient = mix(groundColor, skyColor, 0.5 + 0.5 * facing.y) + sunColor * 0.1;
  float direct = max(dot(facing, sunDirection), 0.0) * sunPastLand();
  if (direct > 0.0) direct *= sunPastObjects(offset, surface);
  vec3 color = albedo * (ambient + sunColor * (0.82 * direct) + glowOn(facing, offset)) + glow;
  float depth = seaLevel - eye.y - offset.y;
  if (hasSea && depth > 0.0) color = mix(deepWater(), color * vec3(0.4, 0.75, 0.85), exp2(-0.3 * depth));
  gl_FragColor = vec4(develop(addHaze(color, direction, range)), 1.0);
#ifdef BLENDED
  gl_FragColor.a = alpha;
  if (alpha >= cutoff) discard;
#elif defined(TEXTURED) || defined(FADED)
  if (alpha < cutoff) discard;
#endif
}`,
};

/**
 * Without shadow maps, shadows lie on the plane of the ground under each object. Most are an oval, stretched away from the sun. A
 * convex shape is flattened along the light instead: its front faces cover its outline exactly once.
 */
export const PATCH = {
  vertex: /* glsl */ `${INSTANCE}
// The ground's height, its slopes to the east and the south, and whether there is ground.
attribute vec4 ground;
// The model's radius, its height, and the shadow's darkness.
uniform vec3 shape;
uniform vec3 sunDirection;
varying vec3 vPatch;

void main() {
  float radius = 1.2 * shape.x * max(length(world0.xyz), length(world2.xyz));
  float height = shape.y * length(world1.xyz);
  float lift = world3.y - ground.x;
  vec2 slope = turned(vec3(ground.y, 0.0, ground.z)).xz;
#ifdef CONVEX
  vec3 corner = turned(mat3(world0.xyz, world1.xyz, world2.xyz) * position);
  float clearance = max(corner.y + lift - dot(slope, corner.xz), 0.0);
  vec2 spread = corner.xz - sunDirection.xz * (clearance / max(sunDirection.y - dot(slope, sunDirection.xz), 0.35));
  float reach = 0.5 * height;
  vec2 across = vec2(0.0);
#else
  vec2 away = -normalize(sunDirection.xz + 1e-5);
  float reach = 0.4 * height * min(length(sunDirection.xz) / max(sunDirection.y, 0.01), 1.6);
  vec2 spread = away * (reach + position.x * (radius + reach)) + vec2(-away.y, away.x) * (position.z * radius);
  vec2 across = position.xz;
#endif
  offset = turned(vec3(world3.x, ground.x, world3.z)) + carryShift - worldEye + vec3(spread.x, dot(slope, spread), spread.y);
  // Drawing it nearer to the eye, along the same ray, keeps uneven ground from hiding it.
  float nearer = min(0.35 * (radius + reach) / length(offset), 0.12);
  // The farther a shadow reaches and the steeper it lies, the less the ground is like that plane.
  float trust = clamp(1.0 - lift / (0.3 * radius + 2.0), 0.0, 1.0) * (1.0 - smoothstep(15.0, 30.0, radius));
  trust *= 1.0 - smoothstep(0.45, 0.95, length(slope));
  vPatch = vec3(across, ground.w * shape.z * trust);
  gl_Position = viewProjection * vec4(sceneEye + offset * (1.0 - nearer), 1.0);
}`,
  fragment: /* glsl */ `
precision highp float;
uniform vec3 skyColor;
varying vec3 vPatch;
varying vec3 offset;

void main() {
  // Only the first patch on a pixel darkens it, so a soft rim is made of ever fewer pixels, not of fainter ones.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
  if (vPatch.z < 0.05 || smoothstep(0.5, 0.75, dot(vPatch.xy, vPatch.xy)) > dither) discard;
  gl_FragColor = vec4(0.16 * skyColor, vPatch.z);
}`,
};
