/** Objects are lit and hazed as the ground is. Each instance has a matrix, a tint, an accent and its ground. */
import { ATMOSPHERE } from '../shaders/atmosphere.js';
import { WATER_COLOR } from '../shaders/sea.js';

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
varying vec3 offset;
`;

export const SOLID = {
  vertexSource: /* glsl */ `${INSTANCE}
attribute vec3 normal;
attribute vec3 albedo;
attribute vec3 tint;
// A colour to paint over the object, and how much of it.
attribute vec4 accent;
varying vec3 vNormal;
varying vec3 vAlbedo;
varying vec4 vAccent;
#ifdef TEXTURED
attribute vec2 uv;
varying vec2 vUv;
#endif
#ifdef RULED
varying vec3 vMetres;
#endif

void main() {
  mat3 axes = mat3(world0.xyz, world1.xyz, world2.xyz);
  vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
  offset = (world3.xyz - worldEye) + axes * position;
  vNormal = normalize(axes * (normal / squares));
  vAlbedo = albedo * tint;
  vAccent = accent;
#ifdef TEXTURED
  vUv = uv;
#endif
#ifdef RULED
  // From the shape's corner. An axis that the face does not run along gets no lines.
  vMetres = mix((position + vec3(0.5, 0.0, 0.5)) * sqrt(squares), vec3(0.5), step(0.6, abs(normal)) * vec3(1.0, 1.0, step(abs(normal.y), 0.5)));
#endif
  gl_Position = viewProjection * vec4(sceneEye + offset, 1.0);
}`,
  fragmentSource: /* glsl */ `
precision highp float;
${ATMOSPHERE}
${WATER_COLOR}
varying vec3 offset;
varying vec3 vNormal;
varying vec3 vAlbedo;
varying vec4 vAccent;
#ifdef TEXTURED
uniform sampler2D picture;
uniform float cutoff;
varying vec2 vUv;
#endif
#ifdef RULED
varying vec3 vMetres;
#endif

void main() {
  vec3 albedo = vAlbedo;
#ifdef RULED
  vec3 pixel = fwidth(vMetres) + 1e-6;
  vec3 lines = max(1.0 - abs(fract(vMetres + 0.5) - 0.5) / (pixel + 0.012), 0.0) * max(1.0 - 4.0 * pixel, 0.0);
  albedo *= 1.0 - 0.35 * max(lines.x, max(lines.y, lines.z));
#endif
#ifdef TEXTURED
  vec4 texel = texture2D(picture, vUv);
  if (texel.a < cutoff) discard;
  albedo *= texel.rgb * texel.rgb;
#endif
  float range = length(offset);
  vec3 direction = offset / range;
#ifdef TWO_SIDED
  vec3 facing = normalize(dot(cross(dFdx(offset), dFdy(offset)), vNormal) < 0.0 ? -vNormal : vNormal);
#else
  vec3 facing = normalize(vNormal);
#endif
  albedo = mix(albedo, vAccent.rgb * (0.5 + 0.4 * albedo.g), vAccent.a);
  vec3 ambient = mix(groundColor, skyColor, 0.5 + 0.5 * facing.y) + sunColor * 0.1;
  vec3 color = albedo * (ambient + sunColor * (0.75 * max(dot(facing, sunDirection), 0.0)));
  float depth = seaLevel - eye.y - offset.y;
  if (hasSea && depth > 0.0) color = mix(deepWater(), color * vec3(0.4, 0.75, 0.85), exp2(-0.3 * depth));
  gl_FragColor = vec4(develop(addHaze(color, direction, range)), 1.0);
}`,
};

/**
 * Shadows lie on the plane of the ground under each object. Most are a soft patch, stretched away from the sun. A
 * convex shape is flattened along the light instead: its front faces cover its outline exactly once.
 */
export const SHADOW = {
  vertexSource: /* glsl */ `${INSTANCE}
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
#ifdef CONVEX
  vec3 corner = mat3(world0.xyz, world1.xyz, world2.xyz) * position;
  float clearance = max(corner.y + lift - dot(ground.yz, corner.xz), 0.0);
  vec2 spread = corner.xz - sunDirection.xz * (clearance / max(sunDirection.y - dot(ground.yz, sunDirection.xz), 0.35));
  float reach = 0.5 * height;
  vec2 across = vec2(0.0);
#else
  vec2 away = -normalize(sunDirection.xz + 1e-5);
  float reach = 0.4 * height * min(length(sunDirection.xz) / max(sunDirection.y, 0.01), 1.6);
  vec2 spread = away * (reach + position.x * (radius + reach)) + vec2(-away.y, away.x) * (position.z * radius);
  vec2 across = position.xz;
#endif
  offset = vec3(world3.x, ground.x, world3.z) - worldEye + vec3(spread.x, dot(ground.yz, spread), spread.y);
  // Drawing it nearer to the eye, along the same ray, keeps uneven ground from hiding it.
  float nearer = min(0.35 * (radius + reach) / length(offset), 0.12);
  // The farther a shadow reaches and the steeper it lies, the less the ground is like that plane.
  float trust = clamp(1.0 - lift / (0.3 * radius + 2.0), 0.0, 1.0) * (1.0 - smoothstep(15.0, 30.0, radius));
  trust *= 1.0 - smoothstep(0.45, 0.95, length(ground.yz));
  vPatch = vec3(across, ground.w * shape.z * trust);
  gl_Position = viewProjection * vec4(sceneEye + offset * (1.0 - nearer), 1.0);
}`,
  fragmentSource: /* glsl */ `
precision highp float;
varying vec3 vPatch;
varying vec3 offset;

void main() {
  gl_FragColor = vec4(0.02, 0.05, 0.1, vPatch.z * (1.0 - smoothstep(0.25, 1.0, dot(vPatch.xy, vPatch.xy))));
}`,
};
