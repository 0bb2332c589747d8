import type { Tool } from '../tool.js';
import { addBlock, removeBlock } from './blocks.js';
import { hydraulicErosion, thermalErosion } from './erosion.js';
import { hex } from './hex.js';
import { importGrid } from './import.js';
import { erase, setHeight, terrace } from './level.js';
import { noise } from './noise.js';
import { hole, paint } from './paint.js';
import { ramp, road } from './paths.js';
import { reshapeTools } from './reshape.js';
import { river } from './river.js';
import { flatten, lower, raise } from './shift.js';
import { smooth } from './smooth.js';
import { stamp } from './stamp.js';

/** The tools that shape the land. Each is listed at its newest version. */
export const landTools: readonly Tool[] = [
  raise,
  lower,
  flatten,
  smooth,
  setHeight,
  terrace,
  noise,
  erase,
  thermalErosion,
  hydraulicErosion,
  ramp,
  road,
  river,
  stamp,
  hex,
  paint,
  hole,
  addBlock,
  removeBlock,
  importGrid,
  ...reshapeTools,
];
