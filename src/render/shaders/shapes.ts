/** Flat shapes that are blended over the picture. */

/** A square with a dashed border and a plus sign: a place for a new block. */
export const SLOT = {
  vertex: /* glsl */ `
attribute vec3 position;
// The place within the square, from −1 to 1, and 1 if it is highlighted.
attribute vec3 inside;
uniform mat4 toClip;
varying vec3 place;

void main() {
  place = inside;
  gl_Position = toClip * vec4(position, 1.0);
}`,
  fragment: /* glsl */ `
varying vec3 place;

void main() {
  vec2 away = abs(place.xy);
  vec2 pixel = fwidth(place.xy);
  vec2 within = clamp((0.94 - away) / pixel + 0.5, 0.0, 1.0);
  vec2 side = clamp(1.4 - abs(away - 0.94) / pixel, 0.0, 1.0) * within.yx;
  vec2 dash = max(step(0.4, fract(away.yx * 8.0)), place.z);
  vec2 bar = clamp((0.022 - away) / pixel + 0.7, 0.0, 1.0) * clamp((0.18 - away.yx) / pixel.yx + 0.5, 0.0, 1.0);
  float line = max(max(side.x * dash.x, side.y * dash.y), max(bar.x, bar.y));
  gl_FragColor = vec4(1.0, 1.0, 1.0, max(line * (0.7 + 0.3 * place.z), within.x * within.y * (0.07 + 0.2 * place.z)));
}`,
};

/** A segment with round ends, in pixels. One of no length is a disc. */
export const CAPSULE = {
  vertex: /* glsl */ `
attribute vec2 position;
// Pixels along and across the segment from its start, then its length and its radius.
attribute vec4 shape;
attribute vec4 color;
uniform vec2 screen;
varying vec4 capsule;
varying vec4 ink;

void main() {
  capsule = shape;
  ink = color;
  gl_Position = vec4((2.0 * position / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}`,
  fragment: /* glsl */ `
uniform float pixelRatio;
varying vec4 capsule;
varying vec4 ink;

void main() {
  float away = length(vec2(capsule.x - clamp(capsule.x, 0.0, capsule.z), capsule.y));
  gl_FragColor = vec4(ink.rgb, ink.a * clamp((capsule.w - away) * pixelRatio + 0.5, 0.0, 1.0));
}`,
};

/** A zone's walls and a path's line. Lines and arrows keep their size on the screen, and face the eye. */
export const SKETCH = {
  vertex: /* glsl */ `
attribute vec3 position;
attribute vec3 heading;
// Pixels along and across the heading, then the opacity.
attribute vec3 nudge;
uniform mat4 toClip;
uniform vec3 origin;
uniform float focalLength;
varying float opacity;

void main() {
  vec3 place = origin + position;
  vec3 across = normalize(cross(heading, place) + 1e-9);
  vec3 along = normalize(cross(place, across));
  place += (nudge.x * along + nudge.y * across) * length(place) / focalLength;
  opacity = nudge.z;
  // Coming nearer along the line of sight keeps a line out of the ground that it lies on.
  gl_Position = toClip * vec4(place * (opacity < 1.0 ? 1.0 : 0.97), 1.0);
}`,
  fragment: /* glsl */ `
uniform vec3 ink;
varying float opacity;

void main() {
  gl_FragColor = vec4(ink, opacity);
}`,
};
