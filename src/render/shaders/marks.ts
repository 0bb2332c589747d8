/** GLSL for what is drawn over the finished ground: drapes, guides and brush rings. It works in screen colours. */

export const MAX_RINGS = 16;
/** Four for callers, and one for the tint of recent edits. */
export const MAX_DRAPES = 5;

const drapes = Array.from({ length: MAX_DRAPES }, (_, index) => index);

export const MARKS = /* glsl */ `
#if RINGS > 0
uniform int ringCount;
// The centre's x and z, and the inner and outer radius.
uniform vec4 rings[RINGS];
uniform vec3 ringColors[RINGS];
#endif
uniform int drapeCount;
// Two entries a drape: the matrix from x and z to its picture; then the picture's place at the eye, and the opacity.
uniform vec4 drapePlaces[${2 * MAX_DRAPES}];
${drapes.map((index) => `uniform sampler2D drape${index};`).join('\n')}
uniform float contourSpacing;
// The spacing, and the eye's x and z within ten times that.
uniform vec3 grid;
// The cosine of the steepest walkable slope, or 0.
uniform float walkable;
uniform float pixelRatio;

// How much of this pixel a line covers that lies at a distance, both in pixels.
float cover(float away, float width) {
  return clamp(0.5 * width * pixelRatio + 0.5 - abs(away), 0.0, 1.0);
}

// Lines where a value is whole. They fade before they crowd together.
float lines(float value, float width) {
  float perPixel = max(length(vec2(dFdx(value), dFdy(value))), 1e-6);
  return cover((fract(value + 0.5) - 0.5) / perPixel, width) * ease(0.3, 0.1, perPixel * pixelRatio);
}

vec3 addDrape(vec3 color, sampler2D picture, vec4 axes, vec4 start, vec2 offset, float relief) {
  vec2 uv = mat2(axes) * offset + start.xy;
  vec4 texel = texture2D(picture, uv);
  vec2 inside = step(abs(uv - 0.5), vec2(0.5));
  float opacity = start.z * inside.x * inside.y;
  return color * (1.0 - texel.a * opacity) + texel.rgb * (relief * opacity);
}

vec3 addDrapes(vec3 color, vec2 offset, float relief) {
${drapes
  .map(
    (index) => `
#if DRAPES > ${index}
  if (drapeCount > ${index}) color = addDrape(color, drape${index}, drapePlaces[${2 * index}], drapePlaces[${2 * index + 1}], offset, relief);
#endif`,
  )
  .join('')}
  return color;
}

vec3 addGuides(vec3 color, vec3 offset, vec3 normal, float relief) {
  float height = eye.y + offset.y;
  if (walkable > 0.0) {
    bool isWalkable = normal.y >= walkable && !(hasSea && height < seaLevel);
    float hatch = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / (10.0 * pixelRatio)));
    color = isWalkable ? mix(color, vec3(0.25, 0.85, 0.6) * relief, 0.35) : mix(color, vec3(0.95, 0.25, 0.2) * relief, 0.3 + 0.25 * hatch);
  }
  if (contourSpacing > 0.0) {
    float level = height / contourSpacing;
    // Level ground at a contour's own height is not a line. The shading normal is blurred and leans near any slope, and a
    // coarse triangle can lean over level ground, so both must agree.
    vec3 face = cross(dFdx(offset), dFdy(offset));
    float isSloped = ease(0.006, 0.014, min(length(normal.xz), length(face.xz) / max(length(face), 1e-18)));
    color = mix(color, vec3(0.16, 0.1, 0.05), isSloped * max(0.45 * lines(level, 1.0), 0.75 * lines(level / 5.0, 1.6)));
  }
  if (grid.x > 0.0) {
    vec2 cell = (offset.xz + grid.yz) / grid.x;
    float minor = max(lines(cell.x, 1.0), lines(cell.y, 1.0));
    float major = max(lines(cell.x / 10.0, 1.4), lines(cell.y / 10.0, 1.4));
    color = mix(color, vec3(1.0), max(0.25 * minor, 0.55 * major));
  }
  return color;
}

#if RINGS > 0
vec3 addRings(vec3 color, vec2 offset) {
  vec2 acrossPixel = dFdx(offset);
  vec2 upPixel = dFdy(offset);
  for (int i = 0; i < RINGS; i++) {
    if (i >= ringCount) break;
    vec2 spoke = offset - rings[i].xy;
    float radius = max(length(spoke), 1e-6);
    float pixels = radius / max(length(vec2(dot(spoke, acrossPixel), dot(spoke, upPixel))), 1e-9);
    float inner = (radius - rings[i].z) * pixels;
    float outer = (radius - rings[i].w) * pixels;
    float weight = clamp((rings[i].w - radius) / max(rings[i].w - rings[i].z, 1e-4), 0.0, 1.0);
    // A dark edge keeps a light ring readable on snow and sand.
    color *= 1.0 - 0.35 * max(cover(outer, 4.5), 0.6 * cover(inner, 3.0));
    color = mix(color, ringColors[i], max(max(cover(outer, 2.5), 0.85 * cover(inner, 1.3)), 0.14 * weight));
  }
  return color;
}
#endif
`;
