/**
 * Draws the layers' grass near the eye. The land is cut into squares, and each ring of distance is one instanced draw
 * call with fewer and plainer blades than the one before. This module loads only for a world that has grass.
 */
import { entryOf } from '../../base/collections.js';
import { FOLIAGE_SHARE, GRASS_DENSITIES, GRASS_KINDS, type LayerGrass } from '../../terrain/paint/grass.js';
import { MATERIALS } from '../../terrain/paint/layers.js';
import type { CourseStretch } from '../../terrain/stretches.js';
import type { Lens } from '../camera/lens.js';
import { linearColor } from '../color.js';
import { type Frame, modulo } from '../frame.js';
import { around, distanceToBox } from '../geometry.js';
import type { DrawCall, DrawState, Uniforms } from '../gpu.js';
import type { GroundCover } from '../landscape.js';
import type { SurfaceMarks } from '../marks/surface-marks.js';
import { GRASS, SQUARE_METRES, SQUARE_PERIOD, SQUARES_SIDE, THINNING } from '../shaders/grass.js';
import { MAX_DRAPES, MAX_RINGS } from '../shaders/marks.js';
import type { TerrainView } from '../view.js';
import { type BladeMesh, bladeMesh } from './blades.js';
import { GrassField, MAX_REACH_CELLS } from './field.js';

interface Plan {
  /** The blades in a square near the eye. */
  readonly blades: number;
  /** The metres from which they thin out, and at which they are gone. */
  readonly full: number;
  readonly reach: number;
  /** Each ring starts `from` so many metres. */
  readonly rings: readonly { from: number; segments: number; headCorners: number }[];
}

const PLANS: Record<TerrainView['quality']['name'], Plan> = {
  high: {
    blades: 3072,
    full: 7,
    reach: 72,
    rings: [
      { from: 0, segments: 4, headCorners: 15 },
      { from: 6, segments: 2, headCorners: 6 },
      { from: 11, segments: 2, headCorners: 5 },
      { from: 17, segments: 1, headCorners: 4 },
      { from: 28, segments: 1, headCorners: 4 },
      { from: 45, segments: 1, headCorners: 4 },
    ],
  },
  low: {
    blades: 640,
    full: 5,
    reach: 26,
    rings: [
      { from: 0, segments: 2, headCorners: 5 },
      { from: 5, segments: 1, headCorners: 4 },
      { from: 9, segments: 1, headCorners: 4 },
      { from: 15, segments: 1, headCorners: 4 },
    ],
  },
};

const BOTH_SIDES: DrawState = { depth: 'write' };
/** How far the tallest blade reaches up or sideways, in the grass's heights. */
const OVERHANG = 1.5;
/** The share of the light that grass keeps from the ground, once its density times its height is `FULL_COVER`. */
const DEEPEST_SHADE = 0.55;
const FULL_COVER = 6;

export class GrassLayer implements GroundCover {
  private grasses: readonly LayerGrass[] = [];
  private roads: readonly CourseStretch[] = [];
  private readonly plan: Plan;
  private readonly field: GrassField;
  private readonly meshes = new Map<string, BladeMesh>();
  /** Two bytes for each square that is drawn: how many squares it lies east and south of the eye's, plus 128. */
  private readonly squares = new Uint8Array(2 * SQUARES_SIDE * SQUARES_SIDE);
  private version = 0;

  constructor(private readonly view: TerrainView) {
    this.plan = PLANS[view.quality.name];
    this.field = new GrassField(view.streamer, () => view.requestFrame());
  }

  get isSettled(): boolean {
    return this.field.isSettled;
  }

  get shade(): number[] {
    return MATERIALS.map((material) => {
      const { density = 0, height = 0 } = this.grasses.find(({ layer }) => layer === material) ?? {};
      return DEEPEST_SHADE * Math.min(1, (density * height) / FULL_COVER);
    });
  }

  show(grasses: readonly LayerGrass[], roads: readonly CourseStretch[]): void {
    [this.grasses, this.roads] = [grasses, roads];
    this.view.requestFrame();
  }

  drawCalls({ lens }: Frame, ground: Uniforms, marks?: SurfaceMarks): DrawCall[] {
    const { streamer, water, quality } = this.view;
    const { eye } = lens;
    const cell = streamer.layout?.cell ?? 1;
    const reach = Math.min(this.plan.reach, MAX_REACH_CELLS * cell);
    if (this.grasses.length === 0 || !streamer.shown.some(({ distance }) => distance < reach)) {
      this.field.clear();
      return [];
    }
    this.field.follow(eye, reach, cell);
    const rings = this.squaresByRing(lens, reach);
    this.squares.set(rings.flat());
    const marked = marks?.uniformsOver(around(eye.x, eye.z, reach), eye) ?? { ringCount: 0, drapeCount: 0 };
    const [x, z] = [eye.x, eye.z].map((metres) => Math.floor(metres / SQUARE_METRES));
    const shared: Uniforms = {
      ...ground,
      ...marked,
      ...this.field.uniformsFrom(eye, this.roads, water.waters),
      ...this.layerUniforms(),
      squares: {
        ...{ width: SQUARES_SIDE, height: SQUARES_SIDE, data: this.squares },
        ...{ filter: 'nearest', version: ++this.version },
      },
      eyeSquare: [
        ...[x * SQUARE_METRES - eye.x, z * SQUARE_METRES - eye.z],
        ...[modulo(x, SQUARE_PERIOD), modulo(z, SQUARE_PERIOD)],
      ],
      thinning: [this.plan.blades, this.plan.full, reach, 1 / lens.focalLength],
    };
    const RICH = quality.name === 'high';
    const shader = GRASS.with({
      ...{ RICH, RULES: RICH || ground.ruleCount !== 0 || ground.rockShift !== 0 },
      RINGS: RICH || marked.ringCount > 0 ? MAX_RINGS : 0,
      DRAPES: RICH ? MAX_DRAPES : marked.drapeCount,
    });
    let next = 0;
    return rings.flatMap((squares, ring) => {
      const [firstSquare, instances] = [next, squares.length / 2];
      next += instances;
      return instances > 0
        ? { shader, state: BOTH_SIDES, shared, uniforms: { firstSquare }, instances, ...this.meshOf(ring) }
        : [];
    });
  }

  /** The entries of `squares` for the squares in view, by the ring of each one's nearest point. */
  private squaresByRing(lens: Lens, reach: number): number[][] {
    const { eye } = lens;
    const byRing = this.plan.rings.map((): number[] => []);
    const margin = OVERHANG * Math.max(...this.grasses.map(({ height }) => height));
    const count = Math.ceil(reach / SQUARE_METRES);
    const [west, north] = [eye.x, eye.z].map((metres) => Math.floor(metres / SQUARE_METRES));
    const box = { minX: 0, minY: 0, minZ: 0, maxX: 0, maxY: 0, maxZ: 0 };
    const resize = (by: number) => {
      box.minX -= by;
      box.minZ -= by;
      box.maxX += by;
      box.maxZ += by;
    };
    for (let row = -count; row <= count; row++) {
      for (let column = -count; column <= count; column++) {
        box.minX = (west + column) * SQUARE_METRES;
        box.minZ = (north + row) * SQUARE_METRES;
        box.maxX = box.minX + SQUARE_METRES;
        box.maxZ = box.minZ + SQUARE_METRES;
        const heights = this.field.heightsIn(box);
        if (!heights) continue;
        [box.minY, box.maxY] = heights;
        const distance = distanceToBox(eye, box);
        resize(margin);
        box.maxY += margin;
        if (distance < reach && lens.maySee(box))
          byRing[this.plan.rings.findLastIndex(({ from }) => from <= distance)].push(column + 128, row + 128);
      }
    }
    return byRing;
  }

  private meshOf(ring: number): BladeMesh {
    const { blades, full, rings } = this.plan;
    const { from, segments, headCorners } = rings[ring];
    const hasHeads = this.grasses.some(({ kind }) => kind !== 'blades');
    const count = Math.ceil(blades * Math.min(1, (full / from) ** THINNING));
    return entryOf(this.meshes, `${ring} ${hasHeads}`, () =>
      bladeMesh({ count, segments, headCorners: hasHeads ? headCorners : 0 }),
    );
  }

  private layerUniforms(): Uniforms {
    const { foliageColor } = this.view.environment.mood;
    const layers = MATERIALS.map((material) => this.grasses.find(({ layer }) => layer === material));
    const colorOf = (grass: LayerGrass | undefined) =>
      grass?.color
        ? [...linearColor(grass.color), 1]
        : [...linearColor(foliageColor ?? '#000000'), foliageColor ? FOLIAGE_SHARE : 0];
    return {
      grassShapes: layers.flatMap((grass) =>
        grass
          ? [grass.density / GRASS_DENSITIES.max, grass.height, GRASS_KINDS.indexOf(grass.kind)]
          : [0, 0, 0],
      ),
      grassColors: layers.flatMap(colorOf),
      blossomColors: layers.flatMap((grass) => linearColor(grass?.blossom ?? '#000000')),
    };
  }
}
