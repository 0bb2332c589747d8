import type { Box } from '../geometry.js';
import type { Uniforms } from '../gpu.js';
import type { Shade } from '../ground/shade-map.js';

const MOST_CODE = 0xffff;
const made = new WeakMap<Shade, Uniforms>();

/** The heights under a map of shadows as a picture, in which water looks for the land that it mirrors. */
export function skylineUniforms(shade: Shade, { minY, maxY }: Box): Uniforms {
  let uniforms = made.get(shade);
  if (uniforms) return uniforms;
  const { heights, picture } = shade;
  const metresACode = Math.max(maxY - minY, 1) / MOST_CODE;
  const codes = new Uint16Array(heights.length);
  // Where there is no land the code is 0.
  for (let index = 0; index < codes.length; index++)
    codes[index] = Math.min(MOST_CODE, Math.max(0, (heights[index] - minY) / metresACode));
  uniforms = {
    skyline: { width: picture.width, height: picture.height, data: codes, filter: 'linear' },
    skylineCodes: [255 * metresACode, 255 * 256 * metresACode, minY],
  };
  made.set(shade, uniforms);
  return uniforms;
}
