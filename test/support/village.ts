import { box } from './worlds.js';

/**
 * The edits for a village around (x, z) that is `side` metres wide: a pad at `height` with paving, a road across it, a
 * fence around it, and `count` objects, of which twelve are houses.
 */
export function village([x, z]: readonly number[], side: number, height: number, count = 2000) {
  const half = side / 2;
  const within = (share) => box(x - share * half, z - share * half, x + share * half, z + share * half);
  const columns = Math.ceil(Math.sqrt(count - 12));
  const plants = Array.from({ length: count - 12 }, (_, index) => {
    const [across, down] = [(index % columns) / columns, Math.floor(index / columns) / columns];
    const south = down < 0.5 ? -0.72 + 0.5 * down : 0.22 + 0.5 * down;
    const at = [x + half * (1.44 * across - 0.71), z + half * south];
    return {
      tool: 'object',
      model: index % 97 === 0 ? 'oak' : 'bush',
      at,
      scale: index % 97 === 0 ? 0.7 : 0.4,
    };
  });
  const houses = Array.from({ length: 12 }, (_, index) => ({
    ...{ tool: 'object', id: `house ${index}`, model: 'box', color: '#e8c9a0' },
    at: [x + half * (0.22 * (index >> 1) - 0.55), z + half * (index & 1 ? 0.24 : -0.24)],
    scale: [0.15 * half, 0.12 * half, 0.15 * half],
  }));
  return [
    { tool: 'flatten-area', outline: within(0.8), feather: 0.2 * half, height },
    { tool: 'fill-area', outline: within(0.42), feather: 2, layer: 'paving' },
    {
      tool: 'road',
      points: [
        [x - 0.72 * half, z],
        [x + 0.72 * half, z],
      ],
      width: 4,
      shoulder: 1,
    },
    { tool: 'path', id: 'fence', points: within(0.77), closed: true, model: 'fence' },
    { tool: 'marker', name: 'spawn', at: [x - 0.6 * half, z] },
    ...houses,
    ...plants,
  ];
}
