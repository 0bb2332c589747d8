import { clamp } from '../../base/clamp.js';
import { mix } from '../../base/interpolation.js';
import { add, type Point3, subtract } from '../../base/vectors.js';
import { screenColor } from '../color.js';
import type { Frame } from '../frame.js';
import type { DrawCall } from '../gpu.js';
import type { PatchStreamer } from '../ground/patch-streamer.js';
import { CAPSULE } from '../shaders/shapes.js';

/** Without `y`, a point lies on the ground, and the segments from it follow the ground. */
export interface LinePoint {
  readonly x: number;
  readonly y?: number;
  readonly z: number;
}

export interface Line {
  readonly points: readonly LinePoint[];
  readonly color: string;
  /** Pixels; 0 leaves only the handles. */
  readonly width?: number;
  readonly closed?: boolean;
  /** For a line that moves in every frame: it follows the ground in only a few pieces, and the view keeps it uncopied. */
  readonly coarse?: boolean;
  /** A disc on each point; a number is its radius in pixels. */
  readonly handles?: boolean | number;
}

interface Pixel {
  readonly x: number;
  readonly y: number;
}

const DEFAULT_WIDTH = 2.5;
const HANDLE_RADIUS = 6;
const MAX_PIECES = { fine: 1024, coarse: 32 };
const OUTLINE = [0, 0, 0, 0.45];
const WHITE = [1, 1, 1, 1];

const radiusOf = ({ handles }: Line): number => (handles === true ? HANDLE_RADIUS : Number(handles ?? 0));

const CORNERS = [0, 1, 2, 2, 1, 3];
const LEAST_VERTICES = 64 * CORNERS.length;

/** Collects the triangles of round-ended segments. Its arrays serve frame after frame, and so do their GPU buffers. */
class Capsules {
  vertices = 0;
  private positions = new Float32Array(0);
  private shapes = new Float32Array(0);
  private colors = new Float32Array(0);
  private version = 0;

  /** Vertices to spare are all in one place, and draw nothing. */
  get attributes(): DrawCall['attributes'] {
    const { version } = this;
    return {
      position: { data: this.positions, size: 2, version },
      shape: { data: this.shapes, size: 4, version },
      color: { data: this.colors, size: 4, version },
    };
  }

  clear(): void {
    if (8 * this.vertices < this.capacity) this.resize(this.capacity / 2);
    this.positions.fill(0);
    this.vertices = 0;
    this.version++;
  }

  add(from: Pixel, to: Pixel, radius: number, color: readonly number[]): void {
    if (this.vertices === this.capacity) this.resize(2 * this.capacity);
    const { positions, shapes, colors } = this;
    const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
    const dx = length > 0 ? (to.x - from.x) / length : 1;
    const dy = length > 0 ? (to.y - from.y) / length : 0;
    const margin = radius + 2;
    for (const corner of CORNERS) {
      const vertex = this.vertices++;
      const along = (shapes[4 * vertex] = corner & 1 ? length + margin : -margin);
      const across = (shapes[4 * vertex + 1] = corner & 2 ? margin : -margin);
      shapes[4 * vertex + 2] = length;
      shapes[4 * vertex + 3] = radius;
      positions[2 * vertex] = from.x + dx * along - dy * across;
      positions[2 * vertex + 1] = from.y + dy * along + dx * across;
      for (let channel = 0; channel < 4; channel++) colors[4 * vertex + channel] = color[channel];
    }
  }

  private get capacity(): number {
    return this.positions.length / 2;
  }

  private resize(wanted: number): void {
    const capacity = Math.max(wanted, LEAST_VERTICES);
    if (capacity === this.capacity) return;
    const resized = (old: Float32Array, size: number) => {
      const values = new Float32Array(size * capacity);
      values.set(old.subarray(0, values.length));
      return values;
    };
    [this.positions, this.shapes, this.colors] = [
      resized(this.positions, 2),
      resized(this.shapes, 4),
      resized(this.colors, 4),
    ];
  }
}

/** The part of a segment in front of the eye, on the screen. */
function projectSegment({ lens, near }: Frame, from: Point3, to: Point3): [Pixel, Pixel] | undefined {
  const [a, b] = [lens.depthOf(from) - near, lens.depthOf(to) - near];
  if (a <= 0 && b <= 0) return undefined;
  const crossing = add(from, subtract(to, from), a / (a - b));
  return [lens.project(a > 0 ? from : crossing), lens.project(b > 0 ? to : crossing)];
}

/** Polylines and their handles, of a fixed width on screen and on top of everything. */
export class Lines {
  readonly byId = new Map<string, Line>();
  private readonly capsules = new Capsules();

  constructor(private readonly streamer: PatchStreamer) {}

  drawCalls(frame: Frame): DrawCall[] {
    const { capsules } = this;
    capsules.clear();
    for (const line of this.byId.values()) {
      const color = [...screenColor(line.color), 1];
      const radius = (line.width ?? DEFAULT_WIDTH) / 2;
      const path = radius > 0 ? this.pathOf(line) : [];
      const segments = path
        .slice(1)
        .flatMap((to, index) =>
          [projectSegment(frame, path[index], to)].filter((ends) => ends !== undefined),
        );
      for (const [from, to] of segments) capsules.add(from, to, radius + 1, OUTLINE);
      for (const [from, to] of segments) capsules.add(from, to, radius, color);
      const handles = line.handles ? line.points.map((point) => frame.lens.project(this.lift(point))) : [];
      for (const at of handles.filter(({ behind }) => !behind)) {
        capsules.add(at, at, radiusOf(line) + 1, OUTLINE);
        capsules.add(at, at, radiusOf(line), WHITE);
        capsules.add(at, at, radiusOf(line) - 2, color);
      }
    }
    if (capsules.vertices === 0) return [];
    const uniforms = { screen: [frame.lens.width, frame.lens.height], pixelRatio: frame.pixelRatio };
    const { attributes } = capsules;
    return [{ shader: CAPSULE, state: { depth: 'ignore', blends: true }, uniforms, attributes }];
  }

  private lift({ x, y, z }: LinePoint, fallback = 0): Point3 {
    return { x, y: y ?? this.streamer.heightAt(x, z) ?? fallback, z };
  }

  private pathOf({ points, closed, coarse }: Line): Point3[] {
    const corners = closed ? [...points, ...points.slice(0, 1)] : points;
    const path = corners.slice(0, 1).map((point) => this.lift(point));
    const spacing = 2 * (this.streamer.layout?.cell ?? 1);
    const most = MAX_PIECES[coarse ? 'coarse' : 'fine'];
    for (const [index, to] of corners.slice(1).entries()) {
      const from = corners[index];
      const follows = from.y === undefined && to.y === undefined;
      const wanted = follows ? Math.hypot(to.x - from.x, to.z - from.z) / spacing : 1;
      const pieces = Math.ceil(clamp(wanted, 1, Math.max(1, Math.min(128, most / corners.length))));
      for (let piece = 1; piece <= pieces; piece++) {
        const point = { x: mix(from.x, to.x, piece / pieces), y: to.y, z: mix(from.z, to.z, piece / pieces) };
        path.push(this.lift(point, path.at(-1)?.y));
      }
    }
    return path;
  }
}
