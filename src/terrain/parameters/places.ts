import { readVarInt, readVarUint } from 'lib0/decoding';
import { writeVarInt, writeVarUint } from 'lib0/encoding';
import { readCount } from '../../base/bytes.js';
import { type Block, BLOCK_LIMIT, CELL_LIMIT } from '../space.js';
import { list } from './composites.js';
import { type Parameter, refuse } from './parameter.js';
import { integer, quantise, STEPS_PER_CELL } from './scalars.js';

/** In cells. Pressure runs from 0 to 1. */
export interface Point {
  readonly x: number;
  readonly z: number;
  readonly pressure: number;
}

const PRESSURE_STEPS = 1000;

function parsePoint(json: unknown, cell: number): Point {
  const isShaped = Array.isArray(json) && (json.length === 2 || json.length === 3);
  const [x, z, pressure = 1] = isShaped ? (json as unknown[]) : [];
  if (typeof x !== 'number' || typeof z !== 'number' || typeof pressure !== 'number') {
    refuse(json, '[x, z] or [x, z, pressure]');
  }
  for (const metres of [x, z]) {
    if (!(Math.abs(metres) <= CELL_LIMIT * cell)) refuse(metres, `a position within ±${CELL_LIMIT * cell} m`);
  }
  if (!(pressure >= 0 && pressure <= 1)) refuse(pressure, 'a pressure from 0 to 1');
  return {
    x: quantise(x / cell, STEPS_PER_CELL),
    z: quantise(z / cell, STEPS_PER_CELL),
    pressure: quantise(pressure, PRESSURE_STEPS),
  };
}

const pointToJson = ({ x, z, pressure }: Point, cell: number): number[] =>
  pressure === 1 ? [x * cell, z * cell] : [x * cell, z * cell, pressure];

/** Each position is stored as the change in the step from the one before, which is small along a drag. */
export function points(
  description: string,
  { min = 1, max }: { min?: number; max: number },
): Parameter<readonly Point[]> {
  const asList = list(description, point(''), { min, max });
  return {
    ...asList,
    info: { type: 'points', description, min, max },
    write(encoder, values) {
      const hasPressure = values.some(({ pressure }) => pressure !== 1);
      writeVarUint(encoder, values.length);
      writeVarUint(encoder, Number(hasPressure));
      let [x, z, stepX, stepZ] = [0, 0, 0, 0];
      values.forEach((value, index) => {
        writeVarInt(encoder, (value.x - x - stepX) * STEPS_PER_CELL);
        writeVarInt(encoder, (value.z - z - stepZ) * STEPS_PER_CELL);
        if (index > 0) [stepX, stepZ] = [value.x - x, value.z - z];
        ({ x, z } = value);
        if (hasPressure) writeVarUint(encoder, Math.round(value.pressure * PRESSURE_STEPS));
      });
    },
    read(decoder) {
      const count = readCount(decoder);
      if (count < min || count > max) refuse(count, `${min} to ${max} points`);
      const hasPressure = readVarUint(decoder) !== 0;
      const values: Point[] = [];
      for (let index = 0, x = 0, z = 0, stepX = 0, stepZ = 0; index < count; index++) {
        x += stepX += readVarInt(decoder) / STEPS_PER_CELL;
        z += stepZ += readVarInt(decoder) / STEPS_PER_CELL;
        if (index === 0) stepX = stepZ = 0;
        const pressure = hasPressure ? readVarUint(decoder) / PRESSURE_STEPS : 1;
        if (Math.abs(x) > CELL_LIMIT || Math.abs(z) > CELL_LIMIT || pressure > 1)
          refuse([x, z, pressure], 'a point in range');
        values.push({ x, z, pressure });
      }
      return values;
    },
  };
}

export function point(description: string): Parameter<Point> {
  return {
    info: { type: 'point', description },
    parse: parsePoint,
    toJson: pointToJson,
    write: (encoder, value) => ONE_POINT.write(encoder, [value]),
    read: (decoder) => ONE_POINT.read(decoder)[0],
  };
}

const ONE_POINT = points('', { max: 1 });

/** Two whole numbers, each within the range. */
export function pair(
  description: string,
  range: { min: number; max: number },
  type = 'pair',
): Parameter<Block> {
  const asList = list(description, integer('', range), { min: 2, max: 2 }) as Parameter<Block>;
  return { ...asList, info: { type, description, ...range } };
}

export const block = (description: string): Parameter<Block> =>
  pair(description, { min: -BLOCK_LIMIT, max: BLOCK_LIMIT - 1 }, 'block');
