/** The handles that move, turn and scale a selection, and what dragging each of them does. */
import { cross, dot, minus, plus, type Ray, type Triple, unit, WORLD_AXES } from '../../base/vectors.js';
import { isShape } from '../../objects/models.js';
import { MAX_SCALE, MIN_SCALE } from '../../objects/parameters.js';
import { axesOfPose } from '../../objects/pose.js';
import type { Thing } from '../../objects/types.js';
import type { Pixel, PointerInput } from '../gesture.js';
import { heightField } from './object-editor.js';
import type { Outline, Picker } from './picker.js';
import { snapPlace, snapTo, TURN_STEP, wrapDegrees } from './snapping.js';

export type GizmoMode = 'move' | 'rotate' | 'scale';
/** Gives the fields that change, for each thing, or nothing where the pointer means nothing. `step` is the grid's, or 0. */
export type Drag = (input: PointerInput, step: number) => ((thing: Thing) => object) | undefined;

export interface Handle {
  readonly id: string;
  readonly outlines: readonly Outline[];
  begin(input: PointerInput): Drag;
}

interface Gizmo {
  readonly picker: Picker;
  readonly things: readonly Thing[];
  readonly pivot: Triple;
  /** Metres. */
  readonly reach: number;
}

const REACH_PIXELS = 80;
const GRAB_PIXELS = 10;
const PIXELS_TO_DOUBLE = 120;
const COLORS = ['#ff5f56', '#7be35a', '#4da3ff'];
const DEGREES = 180 / Math.PI;

/** How far along an axis the ray passes nearest to it. */
function along({ origin, direction }: Ray<Triple>, pivot: Triple, axis: Triple): number {
  const [offset, slant] = [minus(origin, pivot), dot(axis, direction)];
  return (dot(offset, axis) - slant * dot(offset, direction)) / Math.max(1e-3, 1 - slant * slant);
}

/** From the pivot to where the ray meets the plane through it. */
function onPlane({ origin, direction }: Ray<Triple>, pivot: Triple, normal: Triple): Triple | undefined {
  const distance = dot(minus(pivot, origin), normal) / dot(direction, normal);
  return distance > 0 && distance < Infinity ? minus(plus(origin, direction, distance), pivot) : undefined;
}

/** The first thing lands on the grid, along the axes that it moves on, and the others keep their places beside it. */
function shifted([first]: readonly Thing[], dx: number, dz: number, step: number) {
  const [x, z] = snapPlace(first.x + dx, first.z + dz, first, step);
  return (thing: Thing) => ({
    at: [thing.x + (dx === 0 ? 0 : x - first.x), thing.z + (dz === 0 ? 0 : z - first.z)],
  });
}

/** Dragging over the ground, or on the level of `grip` if that is held above it. */
export function slide(picker: Picker, things: readonly Thing[], grip: Triple, start: PointerInput): Drag {
  const [first] = things;
  const ridesGround = !first.fixed && start.ground && Math.abs(grip[1] - start.ground.height) < 1;
  const placeOf = ({ ground, screen }: PointerInput): Triple | undefined =>
    ridesGround ? ground && [ground.x, 0, ground.z] : onPlane(picker.rayAt(screen), grip, WORLD_AXES[1]);
  const from = placeOf(start);
  return (input, step) => {
    const to = placeOf(input);
    return from && to && shifted(things, to[0] - from[0], to[2] - from[2], step);
  };
}

function moveHandles({ picker, things, pivot, reach }: Gizmo): Handle[] {
  const { direction: sight } = picker.rayAt(picker.project(pivot) ?? { x: 0, y: 0 });
  const arrows = WORLD_AXES.map((axis, index): Handle => {
    const tip = plus(pivot, axis, reach);
    const barb = (side: number) =>
      plus(plus(tip, axis, -0.16 * reach), unit(cross(axis, sight)), 0.07 * reach * side);
    return {
      id: `move ${'xyz'[index]}`,
      outlines: [
        { points: [plus(pivot, axis, 0.2 * reach), tip, barb(1), barb(-1), tip], color: COLORS[index] },
      ],
      begin: (start) => (input, step) => {
        const moved =
          along(picker.rayAt(input.screen), pivot, axis) - along(picker.rayAt(start.screen), pivot, axis);
        if (index !== 1) return shifted(things, moved * axis[0], moved * axis[2], step);
        const lift = snapTo(things[0].height + moved, step) - things[0].height;
        return (thing) => heightField(thing, thing.height + lift);
      },
    };
  });
  const begin = (start: PointerInput) => slide(picker, things, pivot, start);
  return [{ id: 'slide', outlines: [{ points: [pivot], color: '#f4f4f4', knob: 7 }], begin }, ...arrows];
}

function rotateHandles({ picker, things, pivot, reach }: Gizmo): Handle[] {
  const [first] = things;
  const ring = (
    index: number,
    axis: Triple,
    fields: (degrees: number, step: number) => (thing: Thing) => object,
  ): Handle => {
    const across = unit(cross(axis, Math.abs(axis[1]) < 0.9 ? WORLD_AXES[1] : WORLD_AXES[0]));
    const radius = index === 1 ? reach : 0.7 * reach;
    const points = Array.from({ length: 49 }, (_, part) => {
      const angle = (part * Math.PI) / 24;
      return plus(
        plus(pivot, across, radius * Math.cos(angle)),
        cross(axis, across),
        radius * Math.sin(angle),
      );
    });
    return {
      id: `rotate ${'xyz'[index]}`,
      outlines: [{ points, color: COLORS[index] }],
      begin: (start) => (input, step) => {
        const [from, to] = [start, input].map(({ screen }) => onPlane(picker.rayAt(screen), pivot, axis));
        return (
          from &&
          to &&
          fields(Math.atan2(dot(cross(from, to), axis), dot(from, to)) * DEGREES, step && TURN_STEP)
        );
      },
    };
  };
  const turn = ring(1, WORLD_AXES[1], (degrees, step) => {
    const by = snapTo(first.turn - degrees, step) - first.turn;
    const [sin, cos] = [Math.sin(by / DEGREES), Math.cos(by / DEGREES)];
    return (thing) => {
      const [dx, dz] = [thing.x - pivot[0], thing.z - pivot[2]];
      const orbit = things.length > 1 && {
        at: [pivot[0] + dx * cos - dz * sin, pivot[2] + dx * sin + dz * cos],
      };
      return { turn: wrapDegrees(thing.turn + by), ...orbit };
    };
  });
  if (things.length > 1) return [turn];
  const tilt = (which: 0 | 1) => (degrees: number, step: number) => () => ({
    tilt: first.tilt.with(which, wrapDegrees(snapTo(first.tilt[which] + degrees, step))),
  });
  return [
    turn,
    ring(0, axesOfPose({ ...first, tilt: [0, 0] })[0], tilt(0)),
    ring(2, axesOfPose(first)[2], tilt(1)),
  ];
}

function scaled(thing: Thing, factors: readonly number[], step: number): object {
  if (thing.kind === 'marker') return {};
  const grid = isShape(thing.model) ? step : 0;
  const sizeOf = (size: number, axis: number) =>
    factors[axis] === 1
      ? size
      : Math.min(MAX_SCALE, Math.max(grid, 10 * MIN_SCALE, snapTo(size * factors[axis], grid)));
  return { scale: thing.scale.map(sizeOf) };
}

function scaleHandles({ picker, things, pivot, reach }: Gizmo): Handle[] {
  if (things.every(({ kind }) => kind === 'marker')) return [];
  const evenly: Handle = {
    id: 'scale',
    outlines: [{ points: [pivot], color: '#f4f4f4', knob: 8 }],
    begin:
      ({ screen: from }) =>
      ({ screen: to }, step) => {
        const factor = 2 ** ((to.x - from.x + from.y - to.y) / PIXELS_TO_DOUBLE);
        return (thing) => scaled(thing, [factor, factor, factor], step);
      },
  };
  const stretches = axesOfPose(things[0]).map((axis, index): Handle => {
    const [tip, color] = [plus(pivot, axis, reach), COLORS[index]];
    return {
      id: `scale ${'xyz'[index]}`,
      outlines: [
        { points: [plus(pivot, axis, 0.25 * reach), tip], color },
        { points: [tip], color, knob: 6 },
      ],
      begin: (start) => (input, step) => {
        const [from, to] = [start, input].map(({ screen }) => along(picker.rayAt(screen), pivot, axis));
        return (thing) => scaled(thing, [1, 1, 1].with(index, 1 + (to - from) / reach), step);
      },
    };
  });
  return [evenly, ...stretches];
}

export function handlesOf(
  mode: GizmoMode,
  picker: Picker,
  things: readonly Thing[],
  pivot: Triple,
): Handle[] {
  const gizmo = { picker, things, pivot, reach: REACH_PIXELS * picker.metresPerPixel(pivot) };
  return { move: moveHandles, rotate: rotateHandles, scale: scaleHandles }[mode](gizmo);
}

function pixelsTo({ points, knob = 0 }: Outline, { x, y }: Pixel, picker: Picker): number {
  const pixels = points.map((point) => picker.project(point));
  const distances = pixels.map((from, index) => {
    const to = pixels[index + 1] ?? from;
    if (!from || !to) return Infinity;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const share = Math.min(
      1,
      Math.max(0, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1)),
    );
    return Math.hypot(from.x + share * dx - x, from.y + share * dy - y);
  });
  return Math.min(...distances) - knob;
}

export function handleAt(handles: readonly Handle[], pixel: Pixel, picker: Picker): Handle | undefined {
  const distances = handles.map(({ outlines }) =>
    Math.min(...outlines.map((outline) => pixelsTo(outline, pixel, picker))),
  );
  const nearest = Math.min(...distances);
  return nearest <= GRAB_PIXELS ? handles[distances.indexOf(nearest)] : undefined;
}
