/** The lakes and rivers of one terrain source. The source fills them, so this only asks and draws. */
import { clamp } from '../../base/clamp.js';
import { Signal } from '../../base/signal.js';
import type { Point3 } from '../../base/vectors.js';
import { type Bounds, intersection } from '../../terrain/space.js';
import { columnsOf, type Flood, isFlood, type Lake, rowsOf } from '../../terrain/water/lake.js';
import { lookOver, type WaterLook } from '../../terrain/water/look.js';
import { type RiverSurface, riverTriangles } from '../../terrain/water/river.js';
import {
  type FlowingRiver,
  lakeAt,
  NO_WATERS,
  riverLevelAt,
  waterLevelAt,
  type Waters,
} from '../../terrain/water/waters.js';
import type { Environment } from '../environment.js';
import type { Frame } from '../frame.js';
import { toMetres } from '../geometry.js';
import type { DrawCall, DrawState, Uniforms } from '../gpu.js';
import type { PatchStreamer } from '../ground/patch-streamer.js';
import type { SurfaceMarks } from '../marks/surface-marks.js';
import { MAX_RINGS } from '../shaders/marks.js';
import { waterColorOf } from '../shaders/sea.js';
import { WATER } from '../shaders/water.js';
import { glowUniforms, submerged } from './light.js';

/** Between two questions to the source, so that sculpting keeps most of its time: this many times an answer, or more. */
const REST_ANSWERS = 3;
const MIN_REST_MS = 80;
const MAX_REST_MS = 1000;

/** Rivers come first and write their depth, so that a lake that reaches up a river's bed does not show through it. */
const RIVER_STATE: DrawState = { depth: 'write', blends: true };
const LAKE_STATE: DrawState = { depth: 'test', blends: true };
const SQUARE = {
  position: { data: Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1), size: 3 },
};

/** A draw call before the frame's part is added. */
interface Surface extends Omit<DrawCall, 'shader' | 'shared'> {
  readonly bounds: Bounds;
  readonly looks: readonly WaterLook[];
}

const triangles = new WeakMap<RiverSurface, Uint16Array>();

function isSame(a: Waters, b: Waters): boolean {
  const [ofA, ofB] = [a, b].map(({ lakes, rivers }) => [...lakes, ...rivers]);
  const fieldsOf = (waters: Waters) =>
    JSON.stringify(waters, (key, value: unknown) => (key === 'water' ? 0 : value));
  return fieldsOf(a) === fieldsOf(b) && ofA.every(({ water }, index) => water === ofB[index].water);
}

export class WaterLayer {
  /** `waters` is new. */
  readonly changed = new Signal();
  /** It follows strokes in progress, a moment behind them. */
  waters: Waters = NO_WATERS;
  /** Says which lakes and rivers are not drawn. */
  isHidden: (kind: 'lake' | 'river', id: string) => boolean = () => false;
  private trial?: Lake;
  private isStale = false;
  private state: 'idle' | 'asking' | 'resting' = 'idle';

  constructor(
    private readonly streamer: PatchStreamer,
    private readonly environment: Environment,
    private readonly isRich: boolean,
  ) {
    streamer.invalidated.on(({ tiles }) => {
      if (tiles === 'all' || this.state === 'asking' || !this.isEmpty) this.refresh();
    });
  }

  get isEmpty(): boolean {
    return this.waters.lakes.length + this.waters.rivers.length === 0;
  }

  get isSettled(): boolean {
    return !this.isStale && this.state !== 'asking';
  }

  /** Resolves once `waters` includes every change announced so far. */
  async settled(): Promise<void> {
    while (!this.isSettled) await new Promise((resolve) => setTimeout(resolve, MIN_REST_MS));
  }

  /** Call it when the source's lakes, rivers or sea have changed. Changes of the ground are noticed. */
  refresh(): void {
    this.isStale = true;
    if (this.state === 'idle') void this.ask();
  }

  /** Shows a lake that is not in the world yet, or in place of the one with its id. */
  tryLake(lake: Lake | undefined): void {
    this.trial = lake;
    this.refresh();
  }

  /** As `waterLevelAt`, with the sea as it is drawn. */
  levelAt(x: number, z: number): number | undefined {
    const { sea, seaLevel } = this.environment.settings;
    return waterLevelAt({ ...this.waters, seaLevel: sea ? seaLevel : undefined }, x, z);
  }

  /** The frame with the light that glowing water gives, and with the murk of any water that the eye is in. */
  light(frame: Frame): Frame {
    const { eye } = frame.lens;
    const { sea, seaLevel, water } = this.environment.settings;
    const glows = glowUniforms(this.waters, water, sea ? seaLevel : undefined, eye);
    const lit = { ...frame, uniforms: { ...frame.uniforms, ...glows } };
    const look = this.lookAround(eye);
    return look ? submerged(lit, look) : lit;
  }

  /** They go over all that stands on the land. `shared` has the frame's uniforms, the patterns, the shade and the wipe. */
  drawCalls({ lens }: Frame, shared: Uniforms, marks?: SurfaceMarks): DrawCall[] {
    const { box } = this.streamer;
    const lakes = this.waters.lakes.filter(({ id }) => !this.isHidden('lake', id));
    // A mirror image's id is that of its river, a slash and a number.
    const rivers = this.waters.rivers.filter(({ id }) => !this.isHidden('river', id.split('/')[0]));
    if (!box) return [];
    const { eye } = lens;
    const surfaces = [
      ...rivers
        .filter(({ water }) => water.stretches.length > 0 && lens.maySee({ ...box, ...water.bounds }))
        .map((river) => this.riverSurface(river, eye)),
      ...lakes
        .toSorted((a, b) => a.level - b.level)
        .flatMap(({ water, ...lake }) => (isFlood(water) ? this.lakeSurface(lake, water, box, eye) : []))
        .filter(({ bounds, level }) => lens.maySee({ ...bounds, minY: level, maxY: level })),
    ];
    const SUBMERGED = shared.lightAbove !== undefined;
    return surfaces.map(({ bounds, looks, uniforms, ...call }) => {
      const marked = marks?.uniformsOver(bounds, eye) ?? { ringCount: 0, drapeCount: 0 };
      const features = {
        ...{ RICH: this.isRich, RIVER: call.state === RIVER_STATE, SUBMERGED },
        GLOWS: looks.some(({ glow }) => glow > 0),
        RINGS: this.isRich || marked.ringCount > 2 ? MAX_RINGS : 2 * Math.sign(marked.ringCount),
        DRAPES: marked.drapeCount,
      };
      const own = { waterColor: waterColorOf(looks[0]), waterClarity: looks[0].clarity };
      return { ...call, shader: WATER.with(features), shared, uniforms: { ...uniforms, ...marked, ...own } };
    });
  }

  private lookOf(own: Partial<WaterLook> = {}): WaterLook {
    return lookOver(this.environment.settings.water, own);
  }

  private lookAround({ x, y, z }: Point3): WaterLook | undefined {
    const { cell, rivers } = this.waters;
    const lake = lakeAt(this.waters, x, z);
    const body =
      lake && y < lake.level ? lake : rivers.find(({ water }) => y < (riverLevelAt(water, cell, x, z) ?? y));
    // Water does not reach into what lies under the ground.
    return body && y > (this.streamer.heightAt(x, z) ?? y) ? this.lookOf(body) : undefined;
  }

  private lakeSurface(lake: Lake, flood: Flood, land: Bounds, eye: Point3): Surface & { level: number } {
    const { cell } = this.waters;
    const [width, height] = [columnsOf(flood.bounds), rowsOf(flood.bounds)];
    const whole = toMetres(flood.bounds, cell);
    const bounds = intersection(whole, land);
    const uniforms = {
      origin: [bounds.minX - eye.x, lake.level - eye.y, bounds.minZ - eye.z],
      size: [bounds.maxX - bounds.minX, 0, bounds.maxZ - bounds.minZ],
      depths: { width, height, data: flood.depths, filter: 'linear' },
      depthsPlace: [
        ...[1 / (width * cell), 1 / (height * cell)],
        ...[((eye.x - whole.minX) / cell + 0.5) / width, ((eye.z - whole.minZ) / cell + 0.5) / height],
      ],
      cellSize: cell,
    } as const;
    return {
      bounds,
      level: lake.level,
      looks: [this.lookOf(lake)],
      state: LAKE_STATE,
      uniforms,
      attributes: SQUARE,
    };
  }

  private riverSurface(river: FlowingRiver, eye: Point3): Surface {
    const { water } = river;
    const { bounds, positions, flows, mouth } = water;
    const indices = triangles.get(water) ?? riverTriangles(water);
    triangles.set(water, indices);
    const beyond = this.lookOf(mouth ? this.waters.lakes.find(({ id }) => id === mouth.lake) : river);
    return {
      ...{ bounds, looks: [this.lookOf(river), beyond], state: RIVER_STATE, indices },
      attributes: { position: { data: positions, size: 3 }, flow: { data: flows, size: 4 } },
      uniforms: {
        origin: [bounds.minX - eye.x, -eye.y, bounds.minZ - eye.z],
        size: [1, 1, 1],
        mouthColor: waterColorOf(beyond),
        mouth: [beyond.clarity, mouth?.level ?? -1e6],
      },
    };
  }

  private async ask(): Promise<void> {
    const { source } = this.streamer;
    const start = performance.now();
    [this.state, this.isStale] = ['asking', false];
    // A variant may be closed before it answers. The source that replaces it has been asked for by then.
    const waters = await source?.water?.({ previews: true, trial: this.trial }).catch((error: unknown) => {
      if (source === this.streamer.source) console.error(error);
    });
    if (source === this.streamer.source && !isSame(waters ?? NO_WATERS, this.waters)) {
      this.waters = waters ?? NO_WATERS;
      this.changed.emit();
    }
    this.state = 'resting';
    const restMs = this.trial
      ? 0
      : clamp(REST_ANSWERS * (performance.now() - start), MIN_REST_MS, MAX_REST_MS);
    setTimeout(() => {
      this.state = 'idle';
      if (this.isStale) void this.ask();
    }, restMs);
  }
}
