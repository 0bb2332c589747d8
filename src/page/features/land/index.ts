/** The land tools beyond the basic four, and the settings that shape how the land looks. */
import type { Page } from '../../context.js';
import { addBrushes } from './brushes.js';
import { addHexTool } from './hex.js';
import { addMood } from './mood.js';
import { addPaint } from './paint.js';
import { addPaths } from './paths.js';
import { addStamps } from './stamps.js';
import { showSymmetry } from './symmetry.js';
import { showTexturing } from './texturing.js';
import { addWater } from './water.js';

export function install(page: Page): void {
  for (const add of [
    addBrushes,
    addPaths,
    addWater,
    addStamps,
    addHexTool,
    addPaint,
    showTexturing,
    addMood,
    showSymmetry,
  ])
    add(page);
}
