/** The four brushes one vertex at a time, as docs/format.md states their arithmetic. They judge the kernels. */
import { clampHeight, NO_LAND, toUnits } from '../../src/terrain/space.js';

const f32 = Math.fround;
const squared = (value) => f32(value * value);

function roundToEven(value) {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** Calls `visit` with each vertex of land under a dab, and the dab's strength times its weight there. */
function underDab(land, { inner, outer, falloff }, { x, z, pressure }, power, visit) {
  const edge = inner === outer ? f32(outer * (1 + 2 ** -23)) : outer;
  const slope = inner === outer ? 2 ** 30 : f32((1 + 2 ** -21) / (outer - inner));
  const strength = f32(power * pressure);
  for (let row = Math.ceil(z - outer); row <= z + outer; row++) {
    for (let column = Math.ceil(x - outer); column <= x + outer; column++) {
      if (land.get(column, row) === NO_LAND) continue;
      const distance = f32(Math.sqrt(f32(squared(column - x) + squared(row - z))));
      const depth = Math.max(0, f32(edge - distance));
      const weight = Math.min(1, f32(depth * slope));
      const eased = f32(f32(f32(weight * weight) * f32(3 - 2 * weight)) * strength);
      visit(
        column,
        row,
        falloff === 'smooth' ? eased : Math.min(strength, f32(depth * f32(strength * slope))),
      );
    }
  }
}

const lift = (sign) => (land, values) => {
  for (const point of values.points) {
    underDab(land, values, point, values.power * 4096, (x, z, amount) =>
      land.set(x, z, clampHeight(land.get(x, z) + sign * roundToEven(amount))),
    );
  }
};

function unitsUnder(land, { x, z }) {
  const [west, north] = [Math.floor(x), Math.floor(z)];
  const [east, south] = [x - west, z - north];
  const corners = [
    [land.get(west, north), 1 - Math.max(east, south)],
    [east > south ? land.get(west + 1, north) : land.get(west, north + 1), Math.abs(east - south)],
    [land.get(west + 1, north + 1), Math.min(east, south)],
  ].filter(([, weight]) => weight > 0);
  if (corners.some(([height]) => height === NO_LAND)) return undefined;
  return Math.round(corners.reduce((sum, [height, weight]) => sum + height * weight, 0));
}

function flatten(land, values) {
  for (const point of values.points) {
    const target = values.follow ? unitsUnder(land, point) : toUnits(values.target);
    if (target === undefined) continue;
    underDab(land, values, point, values.power, (x, z, amount) => {
      const height = land.get(x, z);
      land.set(
        x,
        z,
        amount >= 1 ? target : clampHeight(height + roundToEven(f32(f32(target - height) * amount))),
      );
    });
  }
}

const orSelf = (neighbour, self) => (neighbour === NO_LAND ? self : neighbour);

/** It can be asked for any vertex up to `radius` from `middle`. */
function blurred(read, dx, dz, middle, radius) {
  const [west, north, side] = [Math.floor(middle.x) - radius, Math.floor(middle.z) - radius, 2 * radius + 2];
  const known = new Float64Array(side * side).fill(NaN);
  return (x, z) => {
    if (x < west || x >= west + side || z < north || z >= north + side) throw new RangeError('Too far out.');
    const index = (z - north) * side + x - west;
    if (Number.isNaN(known[index])) {
      const self = read(x, z);
      const sides =
        self === NO_LAND ? 0 : orSelf(read(x - dx, z - dz), self) + orSelf(read(x + dx, z + dz), self);
      known[index] = self === NO_LAND ? self : (sides + 2 * self + 2) >> 2;
    }
    return known[index];
  };
}

function smooth(land, values) {
  const radius = Math.ceil(values.outer) + values.reach;
  for (const point of values.points) {
    let wideMean = (x, z) => land.get(x, z);
    for (let tap = values.reach >> 1; tap > 0; tap >>= 1)
      wideMean = blurred(blurred(wideMean, tap, 0, point, radius), 0, tap, point, radius);
    const results = [];
    underDab(land, values, point, values.power, (x, z, amount) => {
      const self = land.get(x, z);
      const sum = [land.get(x - 1, z), land.get(x + 1, z), land.get(x, z - 1), land.get(x, z + 1)].reduce(
        (total, neighbour) => total + orSelf(neighbour, self),
        0,
      );
      const pull = (values.reach > 1 ? wideMean(x, z) : sum / 4) - self;
      results.push([x, z, clampHeight(self + roundToEven(f32(f32(pull) * amount)))]);
    });
    for (const result of results) land.set(...result);
  }
}

export const plainBrushes = { raise: lift(1), lower: lift(-1), flatten, smooth };
const PLAIN_FIELDS = ['inner', 'outer', 'falloff', 'points', 'power', 'target', 'follow', 'reach'];

/** Whether an edit uses only what the plain brushes know. */
export const isPlain = ({ tool, values }) =>
  tool in plainBrushes &&
  ['linear', 'smooth'].includes(values.falloff) &&
  Object.keys(values).every((name) => PLAIN_FIELDS.includes(name));
