import type { Tool } from '../tool.js';
import { addBlock, removeBlock } from './blocks.js';
import { importGrid } from './import.js';
import { flatten, lower, raise } from './shift.js';
import { smooth } from './smooth.js';

/** The tools that shape the land. Every released version of a tool stays listed. */
export const landTools: readonly Tool[] = [raise, lower, flatten, smooth, addBlock, removeBlock, importGrid];
