/**
 * A log for each tool and starting world. Released arithmetic and encodings never change, so a new figure in
 * pinned.json is right only for a new log.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { encodeValues } from '../../../src/doc/log/content.js';
import { WorldDoc } from '../../../src/doc/world-doc.js';
import { LiveWorld } from '../../../src/engine/live-world.js';
import { stampContent } from '../../../src/exchange/import-edits.js';
import { OBJECT_EDITS } from '../../objects/pinned-logs.js';

const points = [
  [3.5, 20],
  [40.25, 51, 0.4],
  [40.25, 51],
  [70, 64.0625],
  [118, 90, 0.9],
];
const mirror = { kind: 'quarter-turn', centre: [64, 64] };
const limits = { minHeight: -3, maxHeight: 31.5, minSlope: 7, maxSlope: 50, feather: 2 };
const area = {
  outline: [
    [20, 30.5],
    [90, 20],
    [101.25, 95],
    [50, 70],
    [25, 100],
  ],
  feather: 9,
  parts: [
    {
      mode: 'subtract',
      outline: [
        [60, 10],
        [75, 10],
        [66, 55],
      ],
    },
  ],
};
const ROUGH = [
  { tool: 'raise', inner: 2, outer: 50, power: 33.3, points: [[50, 60]] },
  {
    tool: 'lower',
    inner: 9,
    outer: 14,
    power: 6,
    points: [
      [75, 60],
      [20, 30],
    ],
  },
];

/** Plain, then with every option that brushes share. */
const brush = (tool, first, second = {}) => [
  { tool, inner: 6, outer: 21.5, points, ...first },
  { tool, inner: 2, outer: 13, falloff: 'smooth', points, ...first, ...second },
  { tool, inner: 3, outer: 17, falloff: 'dome', limits, points, ...first, ...second },
  { tool, inner: 0, outer: 26, falloff: 'spike', mirror, points, ...first, ...second },
];
const strip = (tool, ...variants) => variants.map((more) => ({ tool, width: 7, shoulder: 5.5, ...more }));
const curve = [
  [5, 20],
  [50, 45],
  [30, 80],
  [140, 100],
];

const EDITS = {
  ...OBJECT_EDITS,
  'scatter 2': [
    { tool: 'road', points, width: 4, shoulder: 2 },
    { tool: 'object', model: 'box', at: [50, 70], scale: [12, 2, 5], turn: 20 },
    {
      ...OBJECT_EDITS.scatter[0],
      layers: ['grass'],
      avoidRoads: true,
      avoidWater: true,
      avoidObjects: true,
      lean: 0.8,
      color: '#c0a080',
    },
  ],
  raise: brush('raise', { power: 1.7 }),
  lower: brush('lower', { power: 0.9 }),
  flatten: brush('flatten', { power: 0.6, target: 9.1 }, { follow: true }),
  smooth: [...brush('smooth', { power: 0.8 }), ...brush('smooth', { power: 0.8, reach: 4 })],
  'set-height': brush('set-height', { height: 14.2, power: 0.7 }, { direction: 'raise' }),
  terrace: brush('terrace', { step: 3.3 }, { offset: 1, angle: 47.5, power: 0.8 }),
  noise: brush('noise', { power: 2.1, size: 13, seed: 4_000_000_000 }, { pattern: 'ridges', roughness: 0.6 }),
  erase: brush('erase', { power: 0.4 }, { what: 'heights' }),
  'thermal-erosion': brush('thermal-erosion', { angle: 21 }, { power: 0.6 }),
  'hydraulic-erosion': [1, 2, 4].flatMap((scale) =>
    brush('hydraulic-erosion', { scale, seed: 7 }, { sediment: 0.3, power: 0.8 }),
  ),
  paint: brush('paint', { layer: 'forest', power: 0.3 }, { layer: 'sand' }),
  hole: [...brush('hole', {}), { tool: 'hole', fill: true, inner: 9, outer: 9, points }],
  ramp: strip(
    'ramp',
    { from: [10, 15], to: [55, 62] },
    { from: [90, 10], to: [70, 70], toHeight: 20, paint: 'paving', mirror },
  ),
  road: strip(
    'road',
    { points: curve },
    { points: curve.slice(0, 3), heights: [1, 12, 4], mirror },
    { points, maxSlope: 8, smoothing: 40 },
  ),
  river: strip('river', { points: curve.slice(1) }, { points, depth: 3.5, paint: 'sand', mirror }),
  'river 2': strip('river', {
    points: curve.slice(1, 4),
    widths: [4, 15.5, 9],
    depths: [0.5, 4, 1.25],
    mirror,
  }),
  stamp: ['mountain', 'ridge', 'crater', 'mesa', 'dunes', 'picture'].map((shape, index) => ({
    tool: 'stamp',
    shape,
    at: [20.5 * index, 60],
    radius: 30,
    height: 11 - 4 * index,
    rotation: 37.5 * index,
    seed: index,
    ...(index === 1 && { mirror }),
  })),
  hex: [3, -2, 1].map((level) => ({
    tool: 'hex',
    level,
    cells: [
      [level, 2],
      [1, 2],
      [2, 2 + level],
      [5, 1],
    ],
  })),
  'scale-area': [{ tool: 'scale-area', ...area, factor: 0.7, base: 3 }],
  'flatten-area': [{ tool: 'flatten-area', ...area, amount: 0.6 }],
  'smooth-area': [{ tool: 'smooth-area', ...area, reach: 8, amount: 0.8 }],
  'terrace-area': [{ tool: 'terrace-area', ...area, invert: true, step: 3, offset: 0.5 }],
  'erode-area': [
    {
      tool: 'road',
      shoulder: 2,
      width: 4,
      points: [
        [10, 50],
        [110, 70],
      ],
    },
    { tool: 'erode-area', ...area, amount: 0.3, seed: 5, spare: true },
  ],
  'fill-area': [{ tool: 'fill-area', ...area, layer: 'gravel', amount: 0.9 }],
  'plant-area': [{ tool: 'plant-area', ...area, avoidWater: false }],
  mask: [
    { tool: 'paint', layer: 'dirt', inner: 20, outer: 40, points, mask: { inside: area } },
    { tool: 'raise', power: 3, inner: 20, outer: 40, points, mask: { outside: [area] } },
    { tool: 'scatter', models: ['oak'], outer: 40, points, mask: { inside: area } },
  ],
  'add-block': [{ tool: 'add-block', block: [-1, 0] }],
  'remove-block': [
    { tool: 'add-block', block: [1, 0] },
    { tool: 'remove-block', block: [0, 0] },
  ],
};

export const PINNED_LOGS = {
  ...Object.fromEntries(
    Object.entries(EDITS).map(([name, edits]) => [name, { creation: {}, edits: [...ROUGH, ...edits] }]),
  ),
  ...Object.fromEntries(
    ['island', 'mountains', 'hills', 'canyon'].map((preset) => [
      preset,
      { creation: { preset, blocks: [2, 1], cell: 1.5, seed: 3_000_000_007 }, edits: EDITS['add-block'] },
    ]),
  ),
  'hex map': {
    creation: { preset: 'mountains', seed: 9, hex: { size: 11.5, step: 1.75, irregularity: 0.8 } },
    edits: [...EDITS.hex, { tool: 'add-block', block: [1, 0] }],
  },
};

/** The start of the land's fingerprint, and of a hash of the edits' stored parameters. */
async function replay({ creation, edits }) {
  const doc = WorldDoc.create({ blocks: [1, 1], ...creation });
  const world = new LiveWorld(doc);
  const heights = new Float32Array(20 * 12).map((_, index) => ((index * 7) % 11) / 10);
  const withPicture = ({ shape, ...edit }) =>
    shape === 'picture'
      ? { ...edit, asset: stampContent(doc, shape, { columns: 20, rows: 12, heights }).values.asset }
      : { shape, ...edit };
  await world.apply(edits.map(withPicture));
  const { fingerprint } = await world.info();
  world.close();
  return `${fingerprint.slice(0, 16)} ${bytesToHex(sha256(concatBytes(...doc.log.edits.map(encodeValues)))).slice(0, 8)}`;
}

export async function replayPinnedLogs() {
  const results = {};
  for (const [name, log] of Object.entries(PINNED_LOGS)) results[name] = await replay(log);
  return results;
}
