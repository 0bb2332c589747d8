/**
 * Which layers cover the ground where nobody has painted: the built-in texturing, and the rules over it.
 * `render/shaders/texturing.ts` does the same sums for each pixel.
 */
import { cosDegrees, RADIANS } from '../../base/angles.js';
import { ease, mix } from '../../base/interpolation.js';
import { smoothstep } from '../presets/noise.js';
import { PAINT_LAYERS } from '../source.js';
import { randomAt } from './fields.js';
import { type Material, MATERIALS } from './layers.js';

/** Covers the ground within its limits with a layer. Slopes are degrees, heights metres, and an absent limit is none. */
export interface PaintRule {
  readonly layer: Material;
  readonly minSlope?: number;
  readonly maxSlope?: number;
  readonly minHeight?: number;
  readonly maxHeight?: number;
  /** How wide its edge is, from 0 to 1. */
  readonly softness: number;
  /** How far its edge wanders, from 0 to 1. */
  readonly noise: number;
}

export interface Texturing {
  readonly snow: boolean;
  /** Absent while it follows the height of the land. */
  readonly snowLine?: number;
  readonly rock: boolean;
  readonly rockSlope: number;
  readonly beach: boolean;
  /** Metres above the sea. */
  readonly beachHeight: number;
  /** Each lies over those before it. */
  readonly rules: readonly PaintRule[];
}

export const DEFAULT_TEXTURING: Texturing = {
  snow: true,
  rock: true,
  rockSlope: 38.7,
  beach: true,
  beachHeight: 2.15,
  rules: [],
};

/** All that the layers of unpainted ground depend on, besides the place itself. */
export interface Climate {
  readonly texturing: Texturing;
  readonly sea: boolean;
  readonly seaLevel: number;
  /** The heights of the lowest and the highest land. */
  readonly landRange: readonly [number, number];
}

const [GRASS, SAND, ROCK, SNOW] = [0, 1, 2, 3];
/** Snow starts this far above the lowest dry land, or on taller land this share of the way up. */
const SNOW_METRES = 64;
const SNOW_SHARE = 0.72;
/** Further than any height. */
const FAR = 1e7;
/** At full softness and noise, in degrees or metres: half of an edge's width, and the most that it wanders. */
const FULL_SOFTNESS = 10;
const FULL_NOISE = 16;
/** The metres between the random values of the two octaves that make a rule's edge wander, and their weights. */
export const EDGE_OCTAVES = [
  [16, 0.65],
  [4, 0.35],
] as const;
/** That noise repeats after this many metres, as all the view's patterns do. */
export const EDGE_PERIOD = 512;

/** Metres below the snow line from which rock shows more readily. Lower land does not depend on the line. */
export const SNOW_REACH = 28;

/** Where snow starts while no snow line is set. Without a sea, land below zero counts as not dry. */
export function automaticSnowLine({
  sea,
  seaLevel,
  landRange: [min, max],
}: Omit<Climate, 'texturing'>): number {
  const lowest = Math.max(min, sea ? seaLevel : 0);
  return lowest + Math.max(SNOW_METRES, SNOW_SHARE * (max - lowest));
}

/** A rule's four edges, in the order minSlope, maxSlope, minHeight, maxHeight. */
export interface RuleEdges {
  readonly layer: number;
  readonly limits: readonly number[];
  /** (value − limit) × gain runs from −1 outside the edge to 1 inside it. */
  readonly gains: readonly number[];
  /** How far noise moves that. */
  readonly wander: number;
}

function edgesOf({ layer, minSlope, maxSlope, minHeight, maxHeight, softness, noise }: PaintRule): RuleEdges {
  const half = Math.max(0.05, FULL_SOFTNESS * softness);
  const wander = (FULL_NOISE * noise) / half;
  // An edge near 0° is narrowed, so that level ground is always wholly on one side of it.
  const slopes = [minSlope, maxSlope].map((limit) =>
    limit === undefined ? undefined : Math.max(limit, 0.5),
  );
  const [from, to] = slopes.map((limit) => Math.max(1 / half, (1 + wander) / (limit ?? FAR)));
  return {
    layer: MATERIALS.indexOf(layer),
    limits: [slopes[0] ?? -FAR, slopes[1] ?? FAR, minHeight ?? -FAR, maxHeight ?? FAR],
    gains: [from, -to, 1 / half, -1 / half],
    wander,
  };
}

/** A climate as plain numbers, in which what is turned off lies out of reach. */
export function thresholdsOf(climate: Climate) {
  const { texturing, sea, seaLevel } = climate;
  const { snow, snowLine, rock, rockSlope, beach, beachHeight, rules } = texturing;
  return {
    snowLine: snow ? (snowLine ?? automaticSnowLine(climate)) : FAR,
    /** Degrees that are added to a slope before it is held to the usual slope of rock. */
    rockShift: rock ? DEFAULT_TEXTURING.rockSlope - rockSlope : -90,
    /** The level of a sea whose beach, of the usual height, would end where this one does. */
    shoreLevel: sea && beach ? seaLevel + (beachHeight - DEFAULT_TEXTURING.beachHeight) : -FAR,
    rules: rules.map(edgesOf),
  };
}

/** The arc cosine in degrees to within 0.004°, the same on every machine (Abramowitz and Stegun, 4.4.45). */
const slopeOf = (upness: number): number =>
  (Math.sqrt(1 - upness) * (1.5707288 + upness * (-0.2121144 + upness * (0.074261 - 0.0187293 * upness)))) /
  RADIANS;

/** From −1 to 1. */
function edgeNoiseAt(x: number, z: number): number {
  let total = 0;
  for (const [metres, weight] of EDGE_OCTAVES) {
    const last = EDGE_PERIOD / metres - 1;
    const west = Math.floor(x / metres);
    const north = Math.floor(z / metres);
    const across = ease(x / metres - west);
    const along = (row: number) =>
      mix(randomAt(west & last, row & last, 0), randomAt((west + 1) & last, row & last, 0), across);
    total += weight * mix(along(north), along(north + 1), ease(z / metres - north));
  }
  return 2 * total - 1;
}

function shareOf({ limits, gains, wander }: RuleEdges, slope: number, height: number, noise: number): number {
  let share = 1;
  for (let edge = 0; edge < 4; edge++) {
    // Two rules that meet at one limit wander together, so no gap opens between them.
    const moved =
      ((edge < 2 ? slope : height) - limits[edge]) * gains[edge] + Math.sign(gains[edge]) * wander * noise;
    share *= smoothstep(-1, 1, moved);
  }
  return share;
}

/**
 * Fills the eight weights from `at` on, which hold the hand paint of a place, up to a sum of 255.
 * The place is in metres, with a height of NaN off the land, and `upness` is the y of the ground's unit normal.
 */
export type LayerWeigher = (
  weights: Uint8Array,
  at: number,
  x: number,
  height: number,
  z: number,
  upness: number,
) => void;

/** The one source of layer weights for exports, grass and scatter. It gives the same on every machine. */
export function layerWeigher(climate: Climate): LayerWeigher {
  const { snowLine, rockShift, shoreLevel, rules } = thresholdsOf(climate);
  const isNoisy = rules.some(({ wander }) => wander > 0);
  return (weights, at, x, height, z, upness) => {
    let rest = 255;
    for (let layer = 0; layer < PAINT_LAYERS; layer++) rest -= weights[at + layer];
    const slope = slopeOf(upness);
    const noise = isNoisy ? edgeNoiseAt(x, z) : 0;
    for (let rule = rules.length - 1; rule >= 0; rule--) {
      const taken = Math.round(rest * shareOf(rules[rule], slope, height, noise)) || 0;
      weights[at + rules[rule].layer] += taken;
      rest -= taken;
    }
    // Released exports took land exactly on the snow line for land far below it, and must not change.
    const aboveSnow = height - snowLine || -Infinity;
    const snowHolds = smoothstep(0.42, 0.34, 1 - upness - 0.1 * smoothstep(0, 30, aboveSnow));
    const snow = Math.round(rest * smoothstep(-1, 2, aboveSnow) * snowHolds);
    const steepness = 1 - (rockShift === 0 ? upness : cosDegrees(Math.max(0, slope + rockShift)));
    const rock = Math.round(
      (rest - snow) * smoothstep(0.19, 0.25, steepness + 0.16 * smoothstep(-SNOW_REACH, 2, aboveSnow)),
    );
    const shore = shoreLevel > -FAR ? smoothstep(2.6, 1.7, height - shoreLevel || 0) : 0;
    const sand = Math.round((rest - snow - rock) * shore);
    weights[at + ROCK] += rock;
    weights[at + SNOW] += snow;
    weights[at + SAND] += sand;
    weights[at + GRASS] += rest - rock - snow - sand;
  };
}
