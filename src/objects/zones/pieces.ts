/** The objects that a path or a road repeats. They are derived from its rows and the ground, and never stored. */
import { atan2Degrees } from '../../base/angles.js';
import { mix } from '../../base/interpolation.js';
import { dot, minus, plus, size, type Triple, unit } from '../../base/vectors.js';
import { type ModelBounds, postOf } from '../models.js';
import { axesOfPose } from '../pose.js';
import { type Pose, UPRIGHT, type WorldObject } from '../types.js';
import { isJoined, type Repeater, type Row, type Stop } from './rows.js';
import type { Repeat } from './types.js';

type Extent = Pick<ModelBounds, 'min' | 'max'>;
type Placing = Pose & Pick<WorldObject, 'model' | 'scale'>;

/** Metres. A model that is shorter than this, such as a flat picture, counts as this long. */
const LEAST_LENGTH = 0.001;

const turnOf = (east: number, south: number): number => atan2Degrees(south, east);

/** It rides the ground, with its x axis along the row. */
const standing = ({ x, z, heading }: Stop, model: string, repeat: Repeat, turn: number): Placing => ({
  ...{ model, x, z, height: repeat.above, fixed: false, scale: repeat.scale, tilt: UPRIGHT },
  turn: turnOf(heading.x, heading.z) + turn,
});

/** The tangent of half the angle between two unit directions, and at most that of a right angle's half. */
function mitreOf(a: Triple, b: Triple): number {
  const straightness = Math.max(0, dot(a, b));
  return Math.sqrt(Math.max(0, 1 - straightness) / (1 + straightness));
}

/**
 * A piece whose long side is stretched and tilted until its middle line runs from over one foot to over the next. So
 * the ends of neighbours meet on any slope and bend. Where no post hides the joint, each end reaches on far enough to
 * close the wedge between them.
 */
function spanning(feet: readonly (Triple | undefined)[], repeat: Repeat, { min, max }: Extent): Placing[] {
  const [before, from, to, after] = feet;
  if (!from || !to || size(minus(to, from)) === 0) return [];
  const sizes = minus(max, min).map((side, axis) => side * repeat.scale[axis]);
  const long = sizes[2] > sizes[0] ? 2 : 0;
  const direction = unit(minus(to, from));
  const overlapWith = (start: Triple | undefined, end: Triple | undefined) => {
    if (!start || !end || postOf(repeat.model)) return 0;
    const other = unit(minus(end, start));
    const inPlan = ([x, , z]: Triple) => unit([x, 0, z]);
    const inProfile = ([x, y, z]: Triple): Triple => [size([x, 0, z]), y, 0];
    const [bend, kink] = [inPlan, inProfile].map((seen) => mitreOf(seen(direction), seen(other)));
    return Math.max(bend * sizes[2 - long], kink * sizes[1]) / 2;
  };
  const [start, end] = [
    plus(from, direction, -overlapWith(before, from)),
    plus(to, direction, overlapWith(to, after)),
  ];
  const [east, rise, south] = minus(end, start);
  const pitch = atan2Degrees(rise, size([east, 0, south]));
  const pose: Pick<Pose, 'turn' | 'tilt'> =
    long === 0
      ? { turn: turnOf(east, south), tilt: [0, pitch] }
      : { turn: turnOf(east, south) - 90, tilt: [-pitch, 0] };
  const stretch = size([east, rise, south]) / Math.max(LEAST_LENGTH, max[long] - min[long]);
  const scale: Triple = [long ? repeat.scale[0] : stretch, repeat.scale[1], long ? stretch : repeat.scale[2]];
  const middle = scale.map((factor, axis) => factor * mix(min[axis], max[axis], 0.5));
  const [x, height, z] = axesOfPose(pose).reduce(
    (origin, axis, index) => plus(origin, axis, -middle[index]),
    plus(start, [east, rise + 2 * (middle[1] + repeat.above), south], 0.5),
  );
  return [{ model: repeat.model, x, z, height, fixed: true, ...pose, scale }];
}

/** The places whose ground `piecesOf` must be given, in its order. Pieces that are not joined ride the ground. */
export const footholdsOf = ({ repeat }: Repeater, rows: readonly Row[]): Stop[] =>
  isJoined(repeat) ? rows.flatMap(({ stops }) => stops) : [];

/**
 * `grounds` has the height at each of `footholdsOf`, or nothing off the land. `extent` is the model's. A piece's id is
 * the repeater's kind, a colon, its id, a slash and the piece's place in it.
 */
export function piecesOf(
  { kind, id, author, repeat }: Repeater,
  rows: readonly Row[],
  grounds: readonly (number | null | undefined)[],
  extent: Extent,
): WorldObject[] {
  const { color, solid } = repeat;
  const post = postOf(repeat.model);
  let taken = 0;
  return rows.flatMap(({ stops, isRing }, row) => {
    const objectOf = (placing: Placing, place: string): WorldObject => ({
      ...{ kind: 'object', id: `${kind}:${id}/${row}.${place}`, name: '', author },
      ...{ color, solid, scattered: false, ...placing },
    });
    if (!isJoined(repeat))
      return stops.map((stop, index) =>
        objectOf(standing(stop, repeat.model, repeat, repeat.turn), `${index}`),
      );
    const feet = stops.map(({ x, z }): Triple | undefined => {
      const ground = grounds[taken++];
      return typeof ground === 'number' ? [x, ground, z] : undefined;
    });
    const spans = stops.length - 1;
    const footAt = (index: number) => feet[isRing ? (index + spans) % spans : index];
    return stops
      .slice(0, isRing ? -1 : undefined)
      .flatMap((stop, index) => [
        ...(post ? [objectOf(standing(stop, post, repeat, 0), `${index}.post`)] : []),
        ...spanning([index - 1, index, index + 1, index + 2].map(footAt), repeat, extent).map((placing) =>
          objectOf(placing, `${index}`),
        ),
      ]);
  });
}
