/** Picks the selected area up, or a pasted one, and lets it float until it is placed or the move is cancelled. */
import { Signal } from '../../base/signal.js';
import { CARGO, type Cargo } from '../../doc/kinds/areas.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { type Area, isUnbounded, parseArea, shapeOf } from '../../terrain/area/index.js';
import { Motion, type MotionFields } from '../../terrain/clip/motion.js';
import { centreOf } from '../../terrain/space.js';
import type { EditJson } from '../../terrain/tool.js';
import type { Position } from '../../terrain/tools/mirror.js';
import { scaled } from '../gesture.js';
import { HeldClip } from './held-clip.js';
import { PrivatePreview } from './private-preview.js';
import type { AreaSelection } from './selection.js';

/** In metres and degrees. */
export interface Adjustment extends MotionFields {
  readonly lift: number;
}

export interface MoverHost {
  /** The area reaches past the land. Gives whether to add that many blocks for it. */
  askForBlocks(count: number): Promise<boolean>;
  /** Settles once the view has taken in the last preview, and has time for the next. */
  caughtUp(): Promise<void>;
  report(error: unknown): void;
}

const UNMOVED: Adjustment = { by: [0, 0], turn: 0, mirror: 'none', lift: 0 };

interface Floating {
  readonly kind: 'move' | 'copy' | 'paste';
  /** Where it was taken, in cells. */
  readonly area: Area;
  /** The lines around it there, and what it turns about. In metres. */
  readonly rim: readonly (readonly Position[])[];
  readonly pivot: Position;
  readonly preview: PrivatePreview;
  holding: Promise<HeldClip>;
  placing?: Promise<boolean>;
}

export class AreaMover {
  /** It was picked up, adjusted or put down, or its preview has come. */
  readonly changed = new Signal();
  placement = UNMOVED;
  /** Whether it is lifted until its rim meets the ground where it lands. */
  sits = false;
  carry: readonly Cargo[] = CARGO;
  /** What floats, once the engine has taken it. */
  clip: HeldClip | undefined;
  /** What "sit on the ground" added to the lift in the last preview. */
  sitting = 0;
  private floating: Floating | undefined;

  constructor(
    private readonly world: LiveWorld,
    private readonly selection: AreaSelection,
    private readonly host: MoverHost,
  ) {
    selection.changed.on(() => this.takeAgain());
  }

  get kind(): Floating['kind'] | undefined {
    return this.floating?.kind;
  }

  get isFloating(): boolean {
    return this.floating !== undefined;
  }

  get cell(): number {
    return this.world.doc.creation?.cell ?? 1;
  }

  /** Takes places in metres from where the area was taken to where it floats. */
  get motion(): Motion {
    return new Motion(this.floating?.pivot ?? { x: 0, z: 0 }, this.placement);
  }

  /** Undefined if there is nothing to move. An area that takes in all the land around it stays where it is. */
  get middle(): Position | undefined {
    const { floating, selection } = this;
    if (floating) return this.motion.forward(floating.pivot.x, floating.pivot.z);
    if (!selection.area || isUnbounded(selection.area) || !selection.bounds) return undefined;
    const [x, z] = centreOf(selection.bounds);
    return { x, z };
  }

  /** The lines around the area, floating or not. */
  get rim(): Position[][] {
    const { motion } = this;
    return (
      this.floating?.rim.map((line) => line.map(({ x, z }) => motion.forward(x, z))) ?? this.selection.rim
    );
  }

  /** Whether a press here takes hold of the area. */
  contains(place: Position): boolean {
    if (!this.floating) return this.middle !== undefined && this.selection.contains(place);
    const { x, z } = scaled(this.motion.back(place.x, place.z), 1 / this.cell);
    return shapeOf(this.floating.area).contains(x, z);
  }

  /** Picks the selected area up if nothing floats yet. */
  adjust(change: Partial<Adjustment>): void {
    if (this.floating?.placing) return;
    const placement = { ...this.placement, ...change };
    if (this.floating && JSON.stringify(placement) === JSON.stringify(this.placement)) return;
    if (!this.floating && !this.pickUp('move')) return;
    this.placement = placement;
    this.show();
  }

  setSits(sits: boolean): void {
    this.sits = sits;
    this.show();
  }

  setCarries(cargo: Cargo, isCarried: boolean): void {
    this.carry = CARGO.filter((other) => (other === cargo ? isCarried : this.carry.includes(other)));
    this.takeAgain();
    this.changed.emit();
  }

  /** Floats a copy just east of the selected area. */
  duplicate(): void {
    const { bounds, area } = this.selection;
    if (this.floating || !bounds || !area || !this.pickUp('copy')) return;
    const cells = Math.ceil((bounds.maxX - bounds.minX) / this.cell + area.feather);
    this.adjust({ by: [cells * this.cell, 0] });
  }

  /**
   * Floats a copied area with its middle at a place. Gives its notes for the user, or undefined if another area floats
   * and cannot be placed. Rejects with an InputError, and changes nothing, if the text is damaged or too large.
   */
  async paste(text: string, at: Position): Promise<readonly string[] | undefined> {
    const { cell } = this;
    const clip = await HeldClip.ofText(this.world, text);
    if (!(await this.place()) || this.floating) return void clip.release();
    const { area: fields, middle, notes } = clip.contents;
    const area = parseArea({ ...fields, feather: 0 }, cell);
    this.float(
      { kind: 'paste', area, rim: this.selection.rimOf(area), pivot: middle },
      Promise.resolve(clip),
    );
    const [east, south] = [at.x - middle.x, at.z - middle.z].map(
      (metres) => cell * Math.round(metres / cell),
    );
    this.placement = { ...UNMOVED, by: [east, south] };
    this.show();
    return notes;
  }

  /** Commits what floats as one step, and selects it. Says whether nothing floats any more. It never rejects. */
  async place(): Promise<boolean> {
    const { floating } = this;
    if (!floating) return true;
    floating.placing ??= this.commit(floating).catch((error) => {
      if (floating === this.floating) this.host.report(error);
      return floating !== this.floating;
    });
    const isPlaced = await floating.placing;
    floating.placing = undefined;
    return isPlaced;
  }

  cancel(): void {
    const { floating } = this;
    if (!floating) return;
    floating.preview.close();
    this.letGo(floating);
    [this.floating, this.clip, this.placement, this.sitting] = [undefined, undefined, UNMOVED, 0];
    this.changed.emit();
  }

  /** Settles once the land shows the area where it floats. */
  async settled(): Promise<void> {
    await this.floating?.preview.settled();
  }

  private get fields() {
    return { ...this.placement, sit: this.sits };
  }

  private pickUp(kind: 'move' | 'copy'): boolean {
    const { middle: pivot, selection } = this;
    const { area, rim } = selection;
    if (!pivot || !area) return false;
    this.float({ kind, area, rim, pivot }, HeldClip.ofArea(this.world, area, this.carry));
    return true;
  }

  private float(taken: Pick<Floating, 'kind' | 'area' | 'rim' | 'pivot'>, holding: Promise<HeldClip>): void {
    const drawn = () => {
      this.changed.emit();
      return this.host.caughtUp();
    };
    const preview = new PrivatePreview(this.world, () => this.previewOf(floating), drawn);
    const floating: Floating = { ...taken, holding, preview };
    this.floating = floating;
  }

  /** The feather or the switches have changed. A pasted area is as it was copied. */
  private takeAgain(): void {
    const [{ floating }, { area }] = [this, this.selection];
    if (!floating || floating.kind === 'paste' || floating.placing || !area) return;
    this.letGo(floating);
    floating.holding = HeldClip.ofArea(this.world, area, this.carry);
    this.show();
  }

  private letGo({ holding }: Floating): void {
    // Its refusal has been reported, or no longer matters.
    holding.then(
      (clip) => clip.release(),
      () => {},
    );
  }

  private show(): void {
    void this.floating?.preview.update();
    this.changed.emit();
  }

  private async previewOf(floating: Floating): Promise<EditJson | undefined> {
    const { holding } = floating;
    const isCurrent = () => floating === this.floating && holding === floating.holding;
    let clip: HeldClip | undefined;
    try {
      clip = await holding;
      if (!isCurrent()) return undefined;
      const { fields } = this;
      const { edit, lift } = await clip.preview(fields, floating.kind === 'move');
      if (isCurrent()) [this.clip, this.sitting] = [clip, lift - fields.lift];
      return edit;
    } catch (error) {
      if (!isCurrent()) return undefined;
      // An area that cannot be taken is dropped. One that cannot go where it is now may still go elsewhere.
      if (!clip) this.cancel();
      this.host.report(error);
      return undefined;
    }
  }

  private async commit(floating: Floating): Promise<boolean> {
    const { fields, motion } = this;
    const isMove = floating.kind === 'move';
    if (!(isMove && motion.isStill && fields.lift === 0 && !fields.sit)) {
      const clip = await floating.holding;
      const { blocks } = await clip.preview(fields, isMove);
      if (blocks.length > 0 && !(await this.host.askForBlocks(blocks.length))) return false;
      if (floating !== this.floating) return true;
      await clip.commit({ ...fields, pastEdge: blocks.length > 0 ? 'add-blocks' : 'refuse' }, isMove);
    }
    if (floating === this.floating) this.cancel();
    this.selection.setMoved(floating.area, motion);
    return true;
  }
}
