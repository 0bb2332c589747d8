export * from './composites.js';
export * from './parameter.js';
export * from './places.js';
export * from './scalars.js';
