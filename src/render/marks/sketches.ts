/** Zones and paths in the view: lines on the ground that hills and objects hide, with walls and arrows. */
import { mix } from '../../base/interpolation.js';
import { minus, plus, type Triple } from '../../base/vectors.js';
import { screenColor } from '../color.js';
import type { Frame } from '../frame.js';
import type { Box } from '../geometry.js';
import type { DrawCall } from '../gpu.js';
import type { PatchStreamer } from '../ground/patch-streamer.js';
import { SKETCH } from '../shaders/shapes.js';

export interface Sketch {
  /** [x, z] in metres. Pass the same array for as long as the shape stays. */
  readonly corners: readonly (readonly [x: number, z: number])[];
  readonly closed: boolean;
  readonly color: string;
  /** With a height it has translucent walls, and without one it has arrows that show its direction. */
  readonly height?: number;
}

/** Each side is cut into pieces that follow the ground, about this many in all at most. */
const MAX_PIECES = 192;
const PIXELS = { line: 1.3, edge: 0.8, arrow: 7 };
const WALL_OPACITY = { foot: 0.38, top: 0.14 };
/** A long side of a path has an arrow on every so many pieces. */
const ARROW_PIECES = 16;
/** Metres by which the ground may move before a sketch follows it. */
const SLACK = 0.02;
const STATIONS_A_FRAME = 600;
const STATE = { depth: 'test', blends: true } as const;

/** A place on the line. `piece` counts from its side's corner, and `pieces` is that side's number of them. */
interface Station {
  readonly x: number;
  readonly z: number;
  readonly piece: number;
  readonly pieces: number;
}

interface Built {
  readonly height: number | undefined;
  readonly stations: readonly Station[];
  readonly feet: readonly Triple[];
  readonly box: Box;
  /** Made when it is first in view. */
  attributes?: DrawCall['attributes'];
  groundVersion: number;
}

function stationsOf({ corners, closed }: Sketch, cell: number): Station[] {
  const ends = closed ? [...corners, corners[0]] : corners;
  const lengths = ends.slice(1).map(([x, z], index) => Math.hypot(x - ends[index][0], z - ends[index][1]));
  const spacing = Math.max(1.5 * cell, lengths.reduce((sum, length) => sum + length) / MAX_PIECES);
  return ends.flatMap(([x, z], index) => {
    const [toX, toZ] = ends[index + 1] ?? [x, z];
    const pieces = Math.max(1, Math.ceil((lengths[index] ?? 0) / spacing));
    return Array.from({ length: pieces }, (_, piece) => ({
      ...{ x: mix(x, toX, piece / pieces), z: mix(z, toZ, piece / pieces), piece, pieces },
    }));
  });
}

/** Positions are offsets from the first foot. The shader moves each by its `nudge` of pixels along and across `heading`. */
function attributesOf({ feet, stations, height }: Built): DrawCall['attributes'] {
  const [positions, headings, nudges]: number[][] = [[], [], []];
  const vertex = (at: Triple, heading: Triple, along: number, across: number, opacity = 1) => {
    positions.push(...minus(at, feet[0]));
    headings.push(...heading);
    nudges.push(along, across, opacity);
  };
  const quad = (corner: (isFar: boolean, isHigh: boolean) => void) => {
    for (const index of [0, 1, 2, 2, 1, 3]) corner((index & 1) > 0, (index & 2) > 0);
  };
  const line = (from: Triple, to: Triple, radius: number) =>
    quad((isFar, isHigh) => vertex(isFar ? to : from, minus(to, from), 0, isHigh ? radius : -radius));
  const raised = (foot: Triple) => plus(foot, [0, height ?? 0, 0]);
  for (const [index, to] of feet.slice(1).entries()) {
    const [from, { piece, pieces }] = [feet[index], stations[index]];
    const heading = minus(to, from);
    if (heading[0] === 0 && heading[2] === 0) continue;
    line(from, to, PIXELS.line);
    if (height !== undefined) {
      quad((isFar, isHigh) => {
        const foot = isFar ? to : from;
        vertex(isHigh ? raised(foot) : foot, heading, 0, 0, isHigh ? WALL_OPACITY.top : WALL_OPACITY.foot);
      });
      line(raised(from), raised(to), PIXELS.edge);
      if (piece === 0) line(from, raised(from), PIXELS.edge);
    } else if (piece % ARROW_PIECES === Math.floor(Math.min(pieces, ARROW_PIECES) / 2)) {
      for (const side of [0, -1, 1])
        vertex(plus(from, heading, 0.5), heading, (side ? -1 : 1) * PIXELS.arrow, 0.85 * side * PIXELS.arrow);
    }
  }
  const attribute = (values: number[]) => ({ data: new Float32Array(values), size: 3 });
  return { position: attribute(positions), heading: attribute(headings), nudge: attribute(nudges) };
}

export class Sketches {
  shown: readonly Sketch[] = [];
  private readonly built = new WeakMap<Sketch['corners'], Built & Pick<Sketch, 'closed'>>();
  private groundVersion = 0;
  /** What the drawn ground was made of at the last frame. */
  private ground: readonly unknown[] = [];

  constructor(
    private readonly streamer: PatchStreamer,
    private readonly requestFrame: () => void,
  ) {
    streamer.loaded.on(() => this.groundVersion++);
  }

  drawCalls({ lens, uniforms: shared }: Frame): DrawCall[] {
    const { eye, focalLength } = lens;
    const land = this.shown.length > 0 && this.streamer.box;
    if (!land) return [];
    // The ground under a sketch may have changed, but only within the land's range.
    const inView = this.shown.filter(({ corners, height = 0 }) => {
      const box = this.built.get(corners)?.box;
      return !box || lens.maySee({ ...box, minY: land.minY, maxY: land.maxY + height });
    });
    this.followGround(inView);
    return inView.flatMap((sketch) => {
      const built = this.builtFor(sketch) ?? this.build(sketch);
      const attributes = (built.attributes ??= attributesOf(built));
      if (attributes.position.data.length === 0) return [];
      const origin = minus(built.feet[0], [eye.x, eye.y, eye.z]);
      const uniforms = { origin, focalLength, ink: screenColor(sketch.color) };
      return { shader: SKETCH, state: STATE, shared, uniforms, attributes };
    });
  }

  /** The drawn ground changes with the camera too. Those that have waited longest follow it first, a few in each frame. */
  private followGround(sketches: readonly Sketch[]): void {
    const ground = this.streamer.shown.flatMap(({ data, step, morph }) => [data, step, morph]);
    if (ground.length !== this.ground.length || ground.some((part, index) => part !== this.ground[index]))
      this.groundVersion++;
    this.ground = ground;
    const stale = sketches
      .map((sketch) => ({ sketch, version: this.builtFor(sketch)?.groundVersion ?? this.groundVersion }))
      .filter(({ version }) => version !== this.groundVersion)
      .sort((a, b) => a.version - b.version);
    let budget = STATIONS_A_FRAME;
    for (const { sketch } of stale) {
      if (budget <= 0) return this.requestFrame();
      budget -= this.build(sketch).stations.length;
    }
  }

  private builtFor({ corners, closed, height }: Sketch): Built | undefined {
    const known = this.built.get(corners);
    return known?.closed === closed && known.height === height ? known : undefined;
  }

  /** Its triangles are made again only if the ground under its line has changed. */
  private build(sketch: Sketch): Built {
    const { streamer, groundVersion } = this;
    const { corners, closed, height } = sketch;
    const last = this.builtFor(sketch);
    const stations = last?.stations ?? stationsOf(sketch, streamer.layout?.cell ?? 1);
    const grounds = stations.map(({ x, z }) => streamer.heightAt(x, z));
    let level = grounds.find((ground) => ground !== undefined) ?? 0;
    const feet = stations.map(({ x, z }, index): Triple => [x, (level = grounds[index] ?? level), z]);
    if (last && feet.every(([, y], index) => Math.abs(y - last.feet[index][1]) < SLACK))
      return Object.assign(last, { groundVersion });
    const [[minX, maxX], [minY, maxY], [minZ, maxZ]] = [0, 1, 2].map((axis) => {
      const values = feet.map((foot) => foot[axis]);
      return [Math.min(...values), Math.max(...values)];
    });
    const box = { minX, minY, minZ, maxX, maxY: maxY + (height ?? 0), maxZ };
    const built = { closed, height, stations, feet, box, groundVersion };
    this.built.set(corners, built);
    return built;
  }
}
