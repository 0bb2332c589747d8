export * from './area.js';
export * from './outline.js';
export * from './shape.js';
export * from './mask.js';
export * from './pieces.js';
