import type { Bakery } from './bake/bakery.js';
import { linearColor } from './color.js';
import type { Environment } from './environment.js';
import type { Frame } from './frame.js';
import { type Box, scale } from './geometry.js';
import type { Gpu, Picture, Shader, Uniforms } from './gpu.js';
import { Ground } from './ground/ground.js';
import { TEXTURE_SIDE } from './ground/patch-data.js';
import type { ShownPatch } from './ground/patch.js';
import { type Shade, ShadeMap } from './ground/shade-map.js';
import { NO_MARKS, type SurfaceMarks } from './marks/surface-marks.js';
import type { Quality } from './quality.js';
import { RICH } from './shaders/atmosphere.js';
import { CUTS, GROUND } from './shaders/ground.js';
import { SKY } from './shaders/sky.js';

const SCREEN_TRIANGLE = { data: new Float32Array([-1, -1, 3, -1, -1, 3]), size: 2 };
const BLANK: Picture = { width: 1, height: 1, data: new Uint8Array(4), filter: 'nearest' };
const UNSHADED: Shade = {
  picture: { width: 1, height: 1, data: Uint8Array.of(255, 128), filter: 'nearest' },
  bounds: { minX: 0, minZ: 0, maxX: 1, maxZ: 1 },
  isPartial: false,
};
/** Snow starts this far above the lowest dry land, or on taller land this share of the way up. */
const SNOW_METRES = 64;
const SNOW_SHARE = 0.72;

/** One terrain source with its shadows. */
export interface Land {
  readonly ground: Ground;
  readonly shade: ShadeMap;
}

const withDefines = ({ vertex, fragment }: Shader, defines: string): Shader => ({
  vertex,
  fragment: defines + fragment,
});

function shadeUniforms({ picture, bounds, isPartial }: Shade, { lens: { eye } }: Frame): Uniforms {
  const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ];
  const shadePlace = [1 / width, 1 / depth, (eye.x - bounds.minX) / width, (eye.z - bounds.minZ) / depth];
  return { shade: picture, shadePlace, isShadePartial: isPartial };
}

/** Draws the ground, the sea and the sky. */
export class Landscape {
  readonly main: Land;
  /** Shown left of `split`, while it has a source. */
  readonly other: Land;
  split = 0.5;
  private readonly shaders: Record<'whole' | 'cut' | 'sky', Shader>;

  constructor(
    private readonly gpu: Gpu,
    private readonly environment: Environment,
    private readonly bakery: Bakery,
    quality: Quality,
  ) {
    [this.main, this.other] = [new Ground(), new Ground()].map((ground) => ({
      ground,
      shade: new ShadeMap(ground, environment, bakery, quality.shadeSide),
    }));
    const rich = quality.name === 'high' ? RICH : '';
    this.shaders = {
      whole: withDefines(GROUND, rich),
      cut: withDefines(GROUND, rich + CUTS),
      sky: withDefines(SKY, rich),
    };
  }

  get lands(): Land[] {
    return this.other.ground.source ? [this.main, this.other] : [this.main];
  }

  /** The shaders that the next picture needs. */
  get shadersInUse(): Shader[] {
    const { whole, cut, sky } = this.shaders;
    return this.lands.length > 1 || this.hasHoles(this.main) ? [whole, cut, sky] : [whole, sky];
  }

  draw(frame: Frame, marks?: SurfaceMarks): void {
    const { gpu, main, other } = this;
    const { lens } = frame;
    const shared = { ...frame.uniforms, ...this.bakery.patterns };
    const split = Math.round(this.split * lens.width * frame.pixelRatio);
    if (other.ground.source) this.drawLand(other, frame, shared, marks, [0, split]);
    this.drawLand(main, frame, shared, marks, other.ground.source && [split, 1e6]);

    const [right, up, forward] = [
      scale(lens.right, lens.width / 2 / lens.focalLength),
      scale(lens.up, lens.height / 2 / lens.focalLength),
      lens.forward,
    ].map(({ x, y, z }) => [x, y, z]);
    gpu.use(this.shaders.sky, { depth: 'test' });
    gpu.set({ ...shared, right, up, forward });
    gpu.draw({ corner: SCREEN_TRIANGLE });
  }

  private hasHoles({ ground }: Land): boolean {
    return ground.shown.some(({ data, inView }) => inView && data.holes);
  }

  private drawLand(land: Land, frame: Frame, shared: Uniforms, marks?: SurfaceMarks, wipe?: number[]): void {
    const { gpu } = this;
    const { eye } = frame.lens;
    const { box, shown } = land.ground;
    if (!box) return;
    const hasHoles = this.hasHoles(land);
    const uniforms = {
      ...shared,
      ...(marks?.uniforms(eye) ?? NO_MARKS),
      ...shadeUniforms(land.shade.current ?? UNSHADED, frame),
      layerColors: this.environment.settings.layerColors.flatMap(linearColor),
      snowLine: this.snowLineOf(this.main.ground.box ?? box),
      wipe: wipe ?? [0, 1e6],
    };
    const floor = box.minY - 0.03 * Math.min(box.maxX - box.minX, box.maxZ - box.minZ);
    for (const cuts of [false, true]) {
      const patches = shown.filter(({ inView, data }) => inView && cuts === Boolean(wipe ?? data.holes));
      if (patches.length === 0) continue;
      // Through a hole the land's underside shows, dark, instead of the sky beyond it.
      gpu.use(cuts ? this.shaders.cut : this.shaders.whole, { depth: 'write', culls: !(cuts && hasHoles) });
      gpu.set(uniforms);
      for (const shownPatch of patches) {
        const { patch, distance } = shownPatch;
        const pixelMetres = (distance + patch.box.maxX - patch.box.minX) / frame.lens.focalLength;
        if (marks) gpu.set(marks.ringUniforms(patch.box, 16 * pixelMetres, eye));
        // A skirt hides any crack if it reaches the patch's lowest point, but near a hole it would hang into the cave.
        const drop = hasHoles && patch.level === 0 ? 4 * pixelMetres : 1e6;
        gpu.set({ skirt: [drop, shownPatch.data.minHeight - pixelMetres, floor] });
        this.drawPatch(shownPatch, frame);
      }
    }
  }

  private drawPatch({ patch, data, step, morph, blur }: ShownPatch, { lens: { eye } }: Frame): void {
    const { version, topology } = data;
    const picture = (texels: ArrayBufferView | undefined, filter: Picture['filter']): Picture =>
      texels ? { width: TEXTURE_SIDE, height: TEXTURE_SIDE, data: texels, filter, version } : BLANK;
    this.gpu.set({
      corner: [patch.box.minX - eye.x, patch.box.minZ - eye.z, patch.spacing],
      detail: [step, morph],
      blur,
      normals: picture(data.normals, 'mipmap'),
      isPainted: data.paint !== undefined,
      paintLow: picture(data.paint?.[0], 'mipmap'),
      paintHigh: picture(data.paint?.[1], 'mipmap'),
      hasHoles: data.holes !== undefined,
      holes: picture(data.holes, 'nearest'),
    });
    const attributes = {
      vertex: { data: topology.grid, size: 4 },
      heights: { data: data.vertices, size: 2, version },
    };
    this.gpu.draw(attributes, topology.indices(step));
  }

  private snowLineOf({ minY, maxY }: Box): number {
    const lowest = Math.max(minY, this.environment.settings.seaLevel);
    return lowest + Math.max(SNOW_METRES, SNOW_SHARE * (maxY - lowest));
  }
}
