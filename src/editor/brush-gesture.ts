import { blockBounds, grow } from '../terrain/space.js';
import type { EditJson } from '../terrain/tool.js';
import { DabSpacer, type SpacedDab } from './dab-spacer.js';
import type { Editor } from './editor.js';
import type { Gesture, GroundPoint, HeldKeys, PointerInput } from './gesture.js';
import { LiveStroke } from './stroke.js';

/** What the held keys ask of a brush. */
export type BrushMode = 'plain' | 'inverse' | 'smooth';

export interface BrushSpec {
  /** In metres. */
  readonly radii: () => { inner: number; outer: number };
  /** The edit without its points. Asked once a stroke for each mode that is used. */
  readonly edit: (mode: BrushMode, start: GroundPoint) => EditJson;
  /** The distance between dabs, as a part of the outer radius. */
  readonly spacing?: number;
}

const DEFAULT_SPACING = 0.15;
const MIN_SPACING_CELLS = 0.25;

const modeOf = ({ smooth, shift }: HeldKeys): BrushMode => (smooth ? 'smooth' : shift ? 'inverse' : 'plain');

interface Drawing {
  readonly stroke: LiveStroke;
  readonly start: GroundPoint;
  readonly radii: { inner: number; outer: number };
  readonly edits: Partial<Record<BrushMode, EditJson>>;
  mode: BrushMode;
  /** Undefined while the pointer is away from the land. */
  spacer?: DabSpacer;
}

/** Dragging any brush: idle, or drawing a stroke. */
export class BrushGesture implements Gesture {
  private drawing: Drawing | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly brush: BrushSpec,
  ) {}

  hover(input: PointerInput | undefined): void {
    this.editor.setCursor(input?.ground && { x: input.ground.x, z: input.ground.z, ...this.brush.radii() });
  }

  start(input: PointerInput): void {
    this.move(input);
  }

  move(input: PointerInput): void {
    const drawing = (this.drawing ??= this.begin(input));
    if (!drawing) return;
    const place = input.ground ?? this.besideLand(input.plane, drawing.radii.outer);
    this.editor.setCursor(place && { x: place.x, z: place.z, ...drawing.radii });
    // Time spent at rest before this report belongs to the keys that were held then.
    this.tick(input.timeMs);
    drawing.mode = modeOf(input);
    if (!place) {
      drawing.spacer = undefined;
      return;
    }
    const dab: SpacedDab = [place.x, place.z, input.pressure];
    const dabs = drawing.spacer?.moveTo(dab, input.timeMs) ?? [dab];
    drawing.spacer ??= new DabSpacer(dab, input.timeMs, this.spacing(drawing.radii.outer));
    this.draw(drawing, dabs, input.timeMs);
  }

  tick(timeMs: number): void {
    if (this.drawing) this.draw(this.drawing, this.drawing.spacer?.waitUntil(timeMs) ?? [], timeMs);
  }

  finish(input: PointerInput | undefined): void {
    try {
      if (input && this.drawing) this.move(input);
    } finally {
      this.stop()?.finish();
    }
  }

  cancel(): void {
    this.stop()?.cancel();
  }

  /** A drag that begins beside the land starts its stroke where it first meets it. */
  private begin(input: PointerInput): Drawing | undefined {
    if (!input.ground) return undefined;
    const stroke = new LiveStroke(this.editor);
    return { stroke, start: input.ground, radii: this.brush.radii(), edits: {}, mode: modeOf(input) };
  }

  private draw({ stroke, edits, mode, start }: Drawing, dabs: SpacedDab[], timeMs: number): void {
    stroke.add((edits[mode] ??= this.brush.edit(mode, start)), dabs, timeMs);
  }

  private stop(): LiveStroke | undefined {
    const stroke = this.drawing?.stroke;
    this.drawing = undefined;
    return stroke;
  }

  private spacing(outer: number): number {
    return Math.max(outer * (this.brush.spacing ?? DEFAULT_SPACING), MIN_SPACING_CELLS * this.editor.cell);
  }

  /** Gives `place` if a brush there still reaches land, so that a stroke can run over the world's edge. */
  private besideLand(place: PointerInput['plane'], outer: number): PointerInput['plane'] {
    if (!place) return undefined;
    const { cell, world } = this.editor;
    const [x, z] = [place.x / cell, place.z / cell];
    const reachesLand = world.terrain.layout?.blocks.some((block) => {
      const { minX, minZ, maxX, maxZ } = grow(blockBounds(block), outer / cell);
      return x >= minX && x <= maxX && z >= minZ && z <= maxZ;
    });
    return reachesLand ? place : undefined;
  }
}
