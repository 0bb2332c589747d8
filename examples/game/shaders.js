/** The game's GLSL. Places are in world metres, and colours are amounts of light until `finish`. */

const COMMON = /* glsl */ `#version 300 es
precision highp float;
precision highp sampler2D;
uniform vec3 eye, ahead, sun;
// The middle of what the shadow map covers, and its reach in metres.
uniform vec4 shadowBox;
uniform float aspect, cell;
// The loaded land as one grid of heights, whose first vertex is at this place in cells.
uniform sampler2D heights;
uniform vec2 gridCorner;

const float ZOOM = 1.9;

// The directions of a view's right, top and depth.
mat3 axesOf(vec3 forward) {
  vec3 right = normalize(cross(forward, vec3(1e-4, 1, 0)));
  return mat3(right, cross(right, forward), forward);
}

vec3 fromSun(vec3 place) {
  return (place - shadowBox.xyz) * axesOf(-sun) / (shadowBox.w * vec3(1, 1, 4));
}

// Far below zero where there is no land.
float heightOf(ivec2 vertex) {
  bool isInside = all(greaterThanEqual(vertex, ivec2(0))) && all(lessThan(vertex, textureSize(heights, 0)));
  return isInside ? texelFetch(heights, vertex, 0).x : -1e6;
}
`;

const VERTEX = /* glsl */ `${COMMON}
// 1 while the shadow map is drawn.
uniform float isSun;
out vec3 place;

void show(vec3 at) {
  place = at;
  vec3 seen = (at - eye) * axesOf(ahead);
  gl_Position = isSun > 0.0 ? vec4(fromSun(at), 1) : vec4(ZOOM * seen.xy / vec2(aspect, 1), seen.z - 1.0, seen.z);
}
`;

const FRAGMENT = /* glsl */ `${COMMON}
uniform vec3 lightColor, ambientColor, bounceColor, skyColor, horizonColor, fogColor;
uniform float fog, fogDensity, sight;
uniform highp sampler2DShadow shadows;
in vec3 place;
out vec4 result;

float random(vec2 square) {
  vec3 mixed = fract(square.xyx * 0.1031);
  mixed += dot(mixed, mixed.yzx + 33.33);
  return fract((mixed.x + mixed.y) * mixed.z);
}

// From −1 to 1.
float noise(vec2 at) {
  vec2 square = floor(at), way = smoothstep(0.0, 1.0, fract(at));
  float north = mix(random(square), random(square + vec2(1, 0)), way.x);
  return 2.0 * mix(north, mix(random(square + vec2(0, 1)), random(square + 1.0), way.x), way.y) - 1.0;
}

vec3 hazeTowards(vec3 direction) {
  return fogColor + 0.16 * lightColor * pow(max(dot(direction, sun), 0.0), 4.0);
}

vec3 skyTowards(vec3 direction) {
  float low = pow(clamp(1.0 - direction.y, 0.0, 1.0), 4.0);
  vec3 horizon = hazeTowards(direction) + (horizonColor - fogColor) * (1.0 - mix(pow(low, 4.0), 1.0, fog * fog));
  return mix(skyColor, horizon, mix(low, 1.0, 0.8 * fog * fog));
}

vec3 lightOn(vec3 normal) {
  vec3 inMap = fromSun(place + normal * (0.003 * shadowBox.w));
  float beyond = smoothstep(0.85, 1.0, max(abs(inMap.x), abs(inMap.y)));
  float sunlight = mix(texture(shadows, 0.5 + 0.5 * inMap - vec3(0, 0, 1e-4)), 1.0, beyond);
  return 0.92 * (lightColor * max(dot(normal, sun), 0.0) * sunlight + mix(bounceColor, ambientColor, 0.5 + 0.5 * normal.y));
}

// A soft shoulder for the highlights, then a gamma of 2.
vec3 develop(vec3 color) {
  vec3 excess = max(color - 0.6, 0.0);
  return sqrt(max(color, 0.0) - excess + excess / (1.0 + 2.2 * excess));
}

// Adds the fog, and fades out what lies near the end of its reach.
void finish(vec3 color, float opacity, float reach) {
  float range = distance(place, eye), depth = range * (fogDensity + 1.0 / (8.0 * sight));
  color = mix(hazeTowards((place - eye) / range), color, 1.0 / (1.0 + depth * (0.15 + depth)));
  result = vec4(develop(color), opacity * (1.0 - smoothstep(0.9 * reach, reach, range)));
}
`;

/** For the shadow map, which keeps only depth. */
export const DEPTH_ONLY = '#version 300 es\nvoid main() {}';

export const SKY = [
  /* glsl */ `${VERTEX}
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1);
  place = axesOf(ahead) * vec3(gl_Position.xy * vec2(aspect, 1), ZOOM);
}`,
  /* glsl */ `${FRAGMENT}
uniform float clouds, stars;
void main() {
  vec3 direction = normalize(place);
  vec2 overhead = direction.xz / (abs(direction.y) + 0.12) * vec2(0.9, 1.4);
  float thickness = 0.2 + clouds * 0.6 + 0.25 * noise(overhead) + 0.12 * noise(2.3 * overhead) + 0.05 * noise(5.9 * overhead);
  float cover = smoothstep(0.45, 0.72, thickness) * smoothstep(0.01, 0.2, direction.y) * min(10.0 * clouds, 1.0);
  vec3 color = skyTowards(direction) + lightColor * 0.0004 / (1.0001 - dot(direction, sun));
  vec2 square = floor(300.0 * direction.xz / (1.0 + abs(direction.y)));
  color += stars * step(0.997, random(square)) * random(square.yx) * smoothstep(0.02, 0.25, direction.y);
  vec3 cloudColor = 0.55 * horizonColor + 0.35 * lightColor * mix(0.15, 1.0, smoothstep(0.02, 0.1, skyColor.g));
  result = vec4(develop(mix(color, cloudColor, 0.85 * cover * (1.0 - fog * fog))), 1);
}`,
];

export const LAND = [
  /* glsl */ `${VERTEX}
// The block's first vertex in cells, and its vertices a side.
uniform vec3 block;
out vec3 slope;
out vec2 inGrid;

float riseAt(ivec2 vertex, ivec2 way) {
  float before = heightOf(vertex - way), here = heightOf(vertex), after = heightOf(vertex + way);
  return before < -9e5 ? after - here : after < -9e5 ? here - before : 0.5 * (after - before);
}

void main() {
  vec2 cells = block.xy + vec2(gl_VertexID % int(block.z), gl_VertexID / int(block.z));
  ivec2 vertex = ivec2(cells - gridCorner);
  inGrid = (vec2(vertex) + 0.5) / vec2(textureSize(heights, 0));
  slope = normalize(vec3(-riseAt(vertex, ivec2(1, 0)), cell, -riseAt(vertex, ivec2(0, 1))));
  show(vec3(cells.x * cell, heightOf(vertex), cells.y * cell));
}`,
  /* glsl */ `${FRAGMENT}
uniform sampler2D paintLow, paintHigh, colorMap;
uniform mediump sampler2DArray colors, normals, reliefs;
// Each layer's tint, and its metres a repeat.
uniform vec4 layers[8];
uniform vec4 mapRegion;
uniform float mapStrength;
in vec3 slope;
in vec2 inGrid;

void main() {
  vec3 normal = normalize(slope), facing = abs(normal);
  float broad = noise(place.xz / 45.0), fine = noise(place.xz / 7.0), grain = noise(place.xz / 1.3 + place.y);
  // The pictures lie on whichever axis plane faces the ground best, so that they do not stretch on cliffs.
  mat2x3 plane = facing.y + 0.1 * grain > max(facing.x, facing.z) ? mat2x3(1, 0, 0, 0, 0, 1)
    : facing.x > facing.z ? mat2x3(0, 0, 1, 0, -1, 0) : mat2x3(1, 0, 0, 0, -1, 0);
  vec2 onPlane = place * plane, across = dFdx(place) * plane, down = dFdy(place) * plane;
  vec4 low = texture(paintLow, inGrid), high = texture(paintHigh, inGrid);
  vec4 sum = vec4(0);
  vec2 tilt = vec2(0);
  for (int layer = 0; layer < 8; layer++) {
    float share = (layer < 4 ? low[layer & 3] : high[layer & 3]) - 0.03;
    if (share <= 0.0) continue;
    float size = layers[layer].w;
    vec3 at = vec3(onPlane / size, layer);
    // Where layers meet, whichever stands higher shows.
    float relief = textureGrad(reliefs, at, across / size, down / size).g - textureLod(reliefs, at, 12.0).g;
    float weight = share * share * exp2(11.0 * relief + (layer % 2 == 0 ? grain : -grain));
    vec3 color = textureGrad(colors, at, across / size, down / size).rgb;
    color *= color * layers[layer].rgb;
    // The first layer is grass, which is lush in some places and dry in others.
    if (layer == 0) color *= mix(vec3(0.58, 0.72, 0.74), vec3(1.36, 1.04, 1.05), 0.4 + 0.25 * broad + 0.12 * fine);
    sum += weight * vec4(color, 1);
    tilt += weight * (2.0 * textureGrad(normals, at, across / size, down / size).xy - 1.0) * vec2(1, -1);
  }
  vec2 inMap = (place.xz - mapRegion.xy) / (mapRegion.zw - mapRegion.xy);
  vec4 mapped = texture(colorMap, inMap);
  float cover = inMap == clamp(inMap, 0.0, 1.0) ? mapStrength * mapped.a : 0.0;
  vec3 albedo = mix(sum.rgb / sum.w, mapped.rgb * mapped.rgb, cover) * (1.0 + 0.08 * fine + 0.06 * grain);
  finish(albedo * lightOn(normalize(normal + plane * (1.2 * tilt / sum.w))), 1.0, sight);
}`,
];

export const WATER = [
  /* glsl */ `${VERTEX}
layout(location = 0) in vec3 position;
uniform vec3 offset, scale;
void main() {
  show(position * scale + offset);
}`,
  /* glsl */ `${FRAGMENT}
uniform vec3 waterColor;
uniform float clarity, glow, reach;

float groundAt(vec2 at) {
  vec2 cells = at / cell - gridCorner, way = fract(cells);
  ivec2 vertex = ivec2(floor(cells));
  float north = mix(heightOf(vertex), heightOf(vertex + ivec2(1, 0)), way.x);
  return mix(north, mix(heightOf(vertex + ivec2(0, 1)), heightOf(vertex + 1), way.x), way.y);
}

void main() {
  vec3 direction = normalize(place - eye);
  float depth = clamp(place.y - groundAt(place.xz), 0.0, 1000.0);
  float hidden = 1.0 - exp2(-5.0 * depth / (clarity + 0.01));
  vec2 ripple = vec2(noise(place.xz / 1.1), noise(place.zx / 0.7)) + vec2(noise(place.zx / 4.0), noise(place.xz / 5.0));
  vec3 normal = normalize(vec3(ripple.x, 22.0 + 0.3 * distance(place, eye), ripple.y));
  vec3 shallow = 1.9 * waterColor + vec3(0, 0.8 * max(waterColor.b - waterColor.r, 0.0), 0);
  vec3 color = mix(shallow, waterColor, hidden) * lightOn(vec3(0, 1, 0));
  float heat = smoothstep(0.7, 0.0, abs(ripple.x + ripple.y));
  color = mix(color, waterColor * (0.15 + 1.5 * heat), glow);
  float mirror = (0.03 + 0.6 * pow(1.0 - abs(dot(direction, normal)), 5.0)) * (1.0 - glow);
  vec3 mirrored = reflect(direction, normal);
  color = mix(color, skyTowards(mirrored), mirror) + 0.3 * lightColor * pow(max(dot(mirrored, sun), 0.0), 200.0);
  finish(color, mix(0.5 + 0.5 * hidden, 1.0, mirror) * smoothstep(0.0, 0.15, depth), reach);
}`,
];

export const OBJECTS = [
  /* glsl */ `${VERTEX}
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec3 vertexColor;
// Of the object.
layout(location = 3) in vec3 offset;
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec3 scale;
layout(location = 6) in vec3 tint;
// Of the part, within its model.
uniform mat4 matrix;
out vec2 inPicture;
out vec3 color;

void main() {
  vec3 scaled = scale * (matrix * vec4(position, 1)).xyz;
  inPicture = uv;
  color = vertexColor * tint;
  show(offset + scaled + 2.0 * cross(rotation.xyz, cross(rotation.xyz, scaled) + rotation.w * scaled));
}`,
  /* glsl */ `${FRAGMENT}
uniform sampler2D picture;
uniform vec4 factor;
uniform float cutoff;
in vec2 inPicture;
in vec3 color;

void main() {
  vec4 texel = texture(picture, inPicture);
  vec3 light = lightOn(normalize(cross(dFdx(place - eye), dFdy(place - eye)))) + 0.1 * lightColor;
  if (texel.a * factor.a < cutoff) discard;
  finish(texel.rgb * texel.rgb * factor.rgb * color * light, 1.0, sight);
}`,
];
