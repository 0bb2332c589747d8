/** The edits of the pinned logs for objects. They are replayed with those of the land tools. */
const points = [
  [3.5, 20],
  [40.25, 51, 0.4],
  [70, 64.0625],
  [118, 90, 0.9],
];

export const OBJECT_EDITS = {
  object: [
    {
      tool: 'object',
      id: 'a',
      model: 'ramp',
      at: [10.123, -4.5],
      scale: [3, 0.25, 7],
      color: '#c08050',
      name: 'Brücke',
    },
    { tool: 'object', id: 'a', turn: -33.33, tilt: [12.5, -80], y: 14.2, solid: false, near: [10, -4] },
    { tool: 'object', model: 'oak', at: [50, 60], above: -0.3, scale: 1.7 },
    { tool: 'object', id: 'b', model: 'box', at: [1, 1] },
    { tool: 'object', id: 'b', delete: true },
  ],
  marker: [
    {
      tool: 'marker',
      id: 'a',
      name: 'spawn',
      at: [20, 30.5],
      turn: 90,
      properties: { team: 'red', lives: 3, odds: 1e-7 },
    },
    { tool: 'marker', id: 'a', private: true, properties: { team: null, armed: true } },
  ],
  scatter: [
    {
      tool: 'scatter',
      models: ['pine', 'pine', 'birch'],
      inner: 6,
      outer: 21.5,
      spacing: 2.5,
      power: 0.8,
      points,
    },
    {
      tool: 'scatter',
      models: ['rock'],
      outer: 30,
      seed: 2_000_000_011,
      minScale: 0.3,
      maxScale: 2,
      maxSlope: 33.3,
      minHeight: 1,
      maxHeight: 25,
      points,
    },
    { tool: 'scatter', erase: true, models: ['pine'], outer: 9, points },
  ],
};
