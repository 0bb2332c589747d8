import type { Point3 } from '../base/vectors.js';
import { MATERIALS } from '../terrain/paint/layers.js';
import { DEFAULT_TEXTURING } from '../terrain/paint/texturing.js';
import { grow } from '../terrain/space.js';
import type { Environment } from './environment.js';
import type { Frame } from './frame.js';
import type { Box } from './geometry.js';
import { BLANK, type DrawCall, type DrawState, type GpuPicture, type Uniforms } from './gpu.js';
import { type PatchData, TEXTURE_SIDE } from './ground/patch-data.js';
import { PatchStreamer } from './ground/patch-streamer.js';
import type { ShownPatch } from './ground/patch.js';
import { type Shade, ShadeMap } from './ground/shade-map.js';
import type { SurfaceMarks } from './marks/surface-marks.js';
import type { Quality } from './quality.js';
import { GROUND, type GroundFeatures } from './shaders/ground.js';
import { PLAIN_REPEATS } from './shaders/layers.js';
import { MAX_DRAPES, MAX_RINGS } from './shaders/marks.js';
import { texturingUniforms } from './shaders/texturing.js';
import { skyCalls } from './sky.js';
import { LayerTextures } from './textures/layer-textures.js';
import type { TextureMaker } from './textures/texture-maker.js';
import { skylineUniforms } from './water/skyline.js';
import { WaterLayer } from './water/water-layer.js';

const UNSHADED: Shade = {
  picture: { width: 1, height: 1, data: Uint8Array.of(255, 128), filter: 'nearest' },
  bounds: { minX: 0, minZ: 0, maxX: 1, maxZ: 1 },
  isPartial: false,
  heights: Float32Array.of(NaN),
};
const TOP_SIDE: DrawState = { depth: 'write', culls: true };
/** Through a hole the land's underside shows, dark, instead of the sky beyond it. */
const BOTH_SIDES: DrawState = { depth: 'write' };
/**
 * A GPU skips a branch that no pixel takes, and stalls on each new shader, so it gets one with everything.
 * Software pays for every branch, and compiles quickly, so there each patch gets only what it needs.
 */
export const EVERY_FEATURE = {
  RICH: true,
  SEA: true,
  PAINT: true,
  RULES: true,
  NEAR: true,
  CUSTOM: true,
  COLOR_MAP: true,
  GUIDES: true,
  RINGS: MAX_RINGS,
  DRAPES: MAX_DRAPES,
};
const RING_CAPACITIES = [0, 2, 6, MAX_RINGS];
const RING_MARGIN_PIXELS = 16;
const NO_COVER = MATERIALS.map(() => 0);
const NO_LIMIT = 1e6;

/** What grows on the ground. It is drawn with the ground's own uniforms. */
export interface GroundCover {
  readonly isSettled: boolean;
  /** For each layer, the share of the light that it keeps from the ground near the eye. */
  readonly shade: readonly number[];
  drawCalls(frame: Frame, ground: Uniforms, marks?: SurfaceMarks): DrawCall[];
}

/** One terrain source with its shadows and its water. */
export interface LandSource {
  readonly streamer: PatchStreamer;
  readonly shade: ShadeMap;
  readonly water: WaterLayer;
}

function shadeUniforms({ picture, bounds, isPartial }: Shade, eye: Point3): Uniforms {
  const [width, depth] = [bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ];
  const shadePlace = [1 / width, 1 / depth, (eye.x - bounds.minX) / width, (eye.z - bounds.minZ) / depth];
  return { shade: picture, shadePlace, isShadePartial: isPartial };
}

export function patchAttributes({ data }: Pick<ShownPatch, 'data'>): DrawCall['attributes'] {
  return {
    vertex: { data: data.topology.grid, size: 4 },
    heights: { data: data.vertices, size: 2, version: data.version },
  };
}

function patchPictures(data: PatchData): Uniforms {
  const picture = (texels: ArrayBufferView | undefined, filter: GpuPicture['filter']): GpuPicture =>
    texels
      ? { width: TEXTURE_SIDE, height: TEXTURE_SIDE, data: texels, filter, version: data.version }
      : BLANK;
  return {
    normals: picture(data.normals, 'mipmap'),
    isPainted: data.paint !== undefined,
    paintLow: picture(data.paint?.[0], 'mipmap'),
    paintHigh: picture(data.paint?.[1], 'mipmap'),
    hasHoles: data.holes !== undefined,
    holes: picture(data.holes, 'nearest'),
  };
}

export function patchUniforms({ patch, data, step, morph, blur }: ShownPatch, eye: Point3): Uniforms {
  const corner = [patch.box.minX - eye.x, patch.box.minZ - eye.z, patch.spacing];
  return Object.assign(patchPictures(data), { corner, detail: [step, morph], blur });
}

/** The ground, the sea and the sky, as draw calls. */
export class Landscape {
  readonly main: LandSource;
  /** Shown left of `split`, while it has a source. */
  readonly other: LandSource;
  split = 0.5;
  texturing = DEFAULT_TEXTURING;
  readonly layers: LayerTextures;
  private readonly isRich: boolean;

  constructor(
    private readonly environment: Environment,
    private readonly textureMaker: TextureMaker,
    quality: Quality,
  ) {
    [this.main, this.other] = [new PatchStreamer(), new PatchStreamer()].map((streamer) => ({
      streamer,
      shade: new ShadeMap(streamer, environment, textureMaker, quality.shadeSide),
      water: new WaterLayer(streamer, environment, quality.name === 'high'),
    }));
    this.isRich = quality.name === 'high';
    this.layers = new LayerTextures(textureMaker, quality.customSide);
  }

  /** Whether every texture that was asked for is ready. */
  get hasTextures(): boolean {
    return this.textureMaker.isSettled && this.layers.isSettled;
  }

  get lands(): LandSource[] {
    return this.other.streamer.source ? [this.main, this.other] : [this.main];
  }

  /** The buffers and textures of the refills that are about to show. */
  get staged(): Pick<DrawCall, 'attributes' | 'uniforms'>[] {
    return this.main.streamer.staged.map((data) => ({
      attributes: patchAttributes({ data }),
      uniforms: patchPictures(data),
    }));
  }

  /** The land's own shadows, for what stands on it. */
  shadeFrom(eye: Point3): Uniforms {
    return shadeUniforms(this.main.shade.current ?? UNSHADED, eye);
  }

  /** The nearest ground comes first and the sky last, so that hidden pixels are never shaded. */
  drawCalls(frame: Frame, marks?: SurfaceMarks, cover?: GroundCover): DrawCall[] {
    const { settings } = this.environment;
    // Grass on one side of a comparison would look like a difference.
    const shown = this.lands.length === 1 ? cover : undefined;
    const shared = {
      coverShade: shown?.shade ?? NO_COVER,
      ...frame.uniforms,
      ...this.textureMaker.patterns,
      ...Object.fromEntries(Array.from({ length: MAX_DRAPES }, (_, index) => [`drape${index}`, BLANK])),
      ...(marks?.guideUniforms(frame.lens.eye) ?? { contourSpacing: 0, grid: [0, 0, 0], walkable: 0 }),
      ...this.layers.uniformsFrom(frame.lens.eye),
    };
    const wipes = this.wipesIn(frame);
    // The land that is compared stays bare: marks are about the main one.
    const ground = this.lands.flatMap((land, index) =>
      this.landCalls(land, frame, shared, index === 0 ? marks : undefined, wipes.at(index)),
    );
    const underCover = ground.at(0)?.shared;
    return [
      ...((underCover && shown?.drawCalls(frame, underCover, marks)) ?? []),
      ...ground,
      ...skyCalls(frame, settings, shared, this.isRich),
    ];
  }

  /** Lakes and rivers. They are drawn after all that may stand in them. */
  waterCalls(frame: Frame, marks?: SurfaceMarks): DrawCall[] {
    return this.lands.flatMap(({ water, shade, streamer: { box } }, index) => {
      if (!box || water.isEmpty) return [];
      const shared = {
        ...frame.uniforms,
        ...this.textureMaker.patterns,
        ...shadeUniforms(shade.current ?? UNSHADED, frame.lens.eye),
        ...skylineUniforms(shade.current ?? UNSHADED, box),
        ...this.texturingOver(box),
        layerColors: this.layers.uniformsFrom(frame.lens.eye).layerColors,
        wipe: this.wipesIn(frame).at(index) ?? [0, NO_LIMIT],
      };
      return water.drawCalls(frame, shared, index === 0 ? marks : undefined);
    });
  }

  /** Both lands of a comparison take their snow line from the main one's heights. */
  private texturingOver(box: Box): Uniforms {
    const { sea, seaLevel } = this.environment.settings;
    const { minY, maxY } = this.main.streamer.box ?? box;
    return texturingUniforms({ texturing: this.texturing, sea, seaLevel, landRange: [minY, maxY] });
  }

  /** The columns of pixels that each land has, if there are two lands. */
  private wipesIn({ lens, pixelRatio }: Frame): number[][] {
    const split = Math.round(this.split * lens.width * pixelRatio);
    return this.lands.length > 1
      ? [
          [split, NO_LIMIT],
          [0, split],
        ]
      : [];
  }

  private landCalls(
    land: LandSource,
    { lens }: Frame,
    common: Uniforms,
    marks?: SurfaceMarks,
    wipe?: number[],
  ): DrawCall[] {
    const { box } = land.streamer;
    if (!box) return [];
    const { layers } = this;
    const { sea } = this.environment.settings;
    const nearRange = this.isRich ? Infinity : PLAIN_REPEATS * layers.largestSize;
    const visible = land.streamer.shown.filter(({ inView }) => inView);
    const seesHoles = visible.some(({ data }) => data.holes);
    const floor = box.minY - 0.03 * Math.min(box.maxX - box.minX, box.maxZ - box.minZ);
    const shared: Uniforms = {
      ...common,
      ...shadeUniforms(land.shade.current ?? UNSHADED, lens.eye),
      ...this.texturingOver(box),
      wipe: wipe ?? [0, NO_LIMIT],
    };

    return visible.map((shown) => {
      const { patch, data, distance } = shown;
      const pixelMetres = (distance + patch.box.maxX - patch.box.minX) / lens.focalLength;
      const marked = marks?.uniformsOver(grow(patch.box, RING_MARGIN_PIXELS * pixelMetres), lens.eye) ?? {
        ringCount: 0,
        drapeCount: 0,
      };
      // A skirt hides any crack if it reaches the patch's lowest point, but near a hole it would hang into the cave.
      const skirt = [
        seesHoles && patch.level === 0 ? 4 * pixelMetres : NO_LIMIT,
        data.minHeight - pixelMetres,
        floor,
      ];
      const isNear = distance < nearRange;
      if (isNear) this.textureMaker.needMaterials();
      const needed: Omit<GroundFeatures, 'CUTS'> = {
        RICH: false,
        SEA: sea,
        PAINT: data.paint !== undefined,
        RULES: shared.ruleCount !== 0 || shared.rockShift !== 0,
        NEAR: isNear,
        CUSTOM: isNear && layers.hasCustomMaps,
        COLOR_MAP: layers.colorMap !== undefined,
        GUIDES: marks?.hasGuides ?? false,
        RINGS: RING_CAPACITIES.find((capacity) => capacity >= marked.ringCount) ?? MAX_RINGS,
        DRAPES: marked.drapeCount,
      };
      const CUTS = wipe !== undefined || seesHoles;
      return {
        shader: GROUND.with({ ...(this.isRich ? EVERY_FEATURE : needed), CUTS }),
        state: seesHoles ? BOTH_SIDES : TOP_SIDE,
        shared,
        uniforms: Object.assign(patchUniforms(shown, lens.eye), marked, { skirt }),
        attributes: patchAttributes(shown),
        indices: data.topology.indices(shown.step),
      };
    });
  }
}
