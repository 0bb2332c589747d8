export * from './area.js';
export * from './outline.js';
export * from './shape.js';
