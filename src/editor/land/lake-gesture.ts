import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { clamp } from '../../base/clamp.js';
import { mix } from '../../base/interpolation.js';
import { lakesOf } from '../../doc/kinds/water.js';
import { MAX_HEIGHT_METRES, toCentimetres } from '../../terrain/space.js';
import { type Lake, MAX_LAKES } from '../../terrain/water/lake.js';
import type { Spill } from '../../terrain/water/spill.js';
import { lakeAt, type Waters } from '../../terrain/water/waters.js';
import type { Editor } from '../editor.js';
import { CLICK_PIXELS, type Gesture, type Pixel, pixelsBetween, type PointerInput } from '../gesture.js';

/** The view and the page, as far as the Lake tool needs them. */
export interface LakeHost {
  /** Where a lake's handle is on the screen, unless it is out of sight. */
  screenOf(lake: Lake): Pixel | undefined;
  /** The water that shows. */
  waters(): Waters;
  /** Shows a lake as it would be, or (undefined) the lakes as they are. */
  tryLake(lake: Lake | undefined): void;
  /** What the gesture offers has changed. */
  changed(): void;
  /** Says why a click made no lake. */
  explain(message: string): void;
}

export type LakeFields = Partial<Omit<Lake, 'id'>>;

/** The ground at a lake's point, and where water that rises from there would spill. */
export interface Basin {
  readonly ground: number;
  readonly spill: Spill | undefined;
}

const GRAB_PIXELS = 18;
/** A drag this long fills a basin, or changes the level by `LEAST_RISE` cells' lengths if that is more. */
const DRAG_PIXELS = 160;
const LEAST_RISE = 4;
/** A click fills this share of the way up to where the basin would spill. */
const CLICK_FILL = 0.85;
const NO_BASIN =
  'Water would run off from here. Click in a hollow or dig one, or drag upwards to flood this ground anyway.';

interface Drag {
  readonly lake: Lake;
  readonly isNew: boolean;
  readonly from: Pixel;
  /** Undefined until the press has become a drag. */
  pixelsUp?: number;
}

/** A click in a basin fills it, a click on a lake picks it, and a drag up or down from either sets the level. */
export class LakeGesture implements Gesture {
  lakes: readonly Lake[] = [];
  /** That of the lake that is picked or being made. Undefined until it is known, and off the land. */
  basin: Basin | undefined;
  /** Settles once the last gesture's edit has been made. It may have to wait for its basin. */
  written: Promise<void> = Promise.resolve();
  private surveyed: Promise<Basin | undefined> = Promise.resolve(undefined);
  private pickedId: string | undefined;
  private trial: Lake | undefined;
  private drag: Drag | undefined;
  private surveys = 0;
  private isOutdated = false;
  private readonly stopFollowing: () => void;

  constructor(
    private readonly editor: Editor,
    private readonly host: LakeHost,
  ) {
    this.lakes = lakesOf(editor.doc.log);
    this.stopFollowing = editor.doc.changed.on(() => this.follow());
  }

  /** The lake that is picked or being made, with any change that is being tried. */
  get shown(): Lake | undefined {
    return this.trial ?? this.picked;
  }

  get picked(): Lake | undefined {
    return this.lakes.find(({ id }) => id === this.pickedId);
  }

  start({ ground, screen }: PointerInput): void {
    const pixelsTo = (lake: Lake) => pixelsBetween(this.host.screenOf(lake) ?? { x: Infinity, y: 0 }, screen);
    const under = ground && lakeAt(this.host.waters(), ground.x, ground.z);
    const hit =
      this.lakes.find((lake) => pixelsTo(lake) <= GRAB_PIXELS) ??
      this.lakes.find(({ id }) => id === under?.id);
    this.pick(hit?.id);
    if (hit) this.drag = { lake: hit, isNew: false, from: screen };
    else if (!ground) this.host.explain('That is off the land. A lake needs a basin to fill.');
    else if (this.lakes.length >= MAX_LAKES) this.host.explain(`A world has room for ${MAX_LAKES} lakes.`);
    else {
      const at = [toCentimetres(ground.x), toCentimetres(ground.z)] as const;
      const lake = { id: bytesToHex(randomBytes(8)), name: this.freeName(), at, level: ground.height };
      this.drag = { lake, isNew: true, from: screen };
      this.surveyed = this.survey(at);
    }
  }

  move({ screen }: PointerInput): void {
    const { drag } = this;
    if (!drag || (drag.pixelsUp === undefined && pixelsBetween(screen, drag.from) <= CLICK_PIXELS)) return;
    drag.pixelsUp = drag.from.y - screen.y;
    this.show(this.lakeOf(drag, this.basin));
  }

  finish(input: PointerInput | undefined): void {
    if (input) this.move(input);
    const { drag } = this;
    this.drag = undefined;
    if (!drag || (!drag.isNew && drag.pixelsUp === undefined)) return;
    this.written = this.surveyed.then((basin) => {
      const lake = this.lakeOf(drag, basin);
      if (!lake) this.host.explain(NO_BASIN);
      else if (drag.isNew) this.write({ ...lake, id: (this.pickedId = lake.id) });
      else this.write({ id: lake.id, near: lake.at, level: lake.level });
      this.show(undefined);
    });
  }

  cancel(): void {
    this.drag = undefined;
    this.show(undefined);
  }

  key(key: string): boolean {
    if (!this.picked || this.drag) return false;
    if (key === 'Enter' || key === 'Escape') this.pick(undefined);
    else if (key === 'Delete' || key === 'Backspace') this.remove();
    else return false;
    return true;
  }

  dispose(): void {
    this.stopFollowing();
    this.pick(undefined);
  }

  pick(id: string | undefined): void {
    if (id === this.pickedId && id !== undefined) return;
    [this.pickedId, this.basin] = [id, undefined];
    this.surveys++;
    this.show(undefined);
    if (this.picked) this.surveyed = this.survey(this.picked.at);
  }

  /** Shows a change to the picked lake without sharing it. */
  try(fields: LakeFields): void {
    this.show(this.picked && { ...this.picked, ...fields });
  }

  change(fields: LakeFields): void {
    const { picked } = this;
    const isNew = Object.entries(fields).some(([name, value]) => picked?.[name as keyof Lake] !== value);
    if (picked && isNew) this.write({ id: picked.id, near: picked.at, ...fields });
    this.show(undefined);
  }

  /** Takes the picked lake's own look away. */
  useWorldLook(): void {
    const { picked } = this;
    if (picked) this.write({ id: picked.id, near: picked.at, worldLook: true });
  }

  remove(): void {
    const { picked } = this;
    if (picked) this.write({ id: picked.id, near: picked.at, delete: true });
    this.pick(undefined);
  }

  /** Undefined for a new lake that would hold no water. */
  private lakeOf({ lake, isNew, pixelsUp = 0 }: Drag, basin: Basin | undefined): Lake | undefined {
    const { ground = lake.level, spill } = basin ?? {};
    const brim = spill?.level ?? ground;
    const rise = (pixelsUp / DRAG_PIXELS) * Math.max(brim - ground, LEAST_RISE * this.editor.cell);
    const start = isNew ? mix(ground, brim, CLICK_FILL) : lake.level;
    const level = clamp(toCentimetres(start + rise), -MAX_HEIGHT_METRES, MAX_HEIGHT_METRES);
    return isNew && level <= ground + 0.01 ? undefined : { ...lake, level };
  }

  private freeName(): string {
    for (let number = 1; ; number++) {
      if (!this.lakes.some(({ name }) => name === `Lake ${number}`)) return `Lake ${number}`;
    }
  }

  private write(fields: object): void {
    const { doc } = this.editor;
    doc.commit([doc.parse({ tool: 'lake', ...fields })]);
  }

  private show(trial: Lake | undefined): void {
    if (trial || this.trial) this.host.tryLake(trial);
    this.trial = trial;
    this.host.changed();
  }

  /** Undo, or a teammate, may change the picked lake or its rim. */
  private follow(): void {
    this.lakes = lakesOf(this.editor.doc.log);
    this.host.changed();
    if (!this.picked || this.isOutdated) return;
    // However fast edits come, only one survey waits for the one before it.
    this.isOutdated = true;
    this.surveyed = this.surveyed.then((basin) => {
      this.isOutdated = false;
      return this.picked && !this.drag ? this.survey(this.picked.at) : basin;
    });
  }

  private async survey(at: Lake['at']): Promise<Basin | undefined> {
    const { world } = this.editor;
    const turn = ++this.surveys;
    const [ground, spill] = await Promise.all([world.heightAt(...at), world.engine.calls.spillFrom(at)]);
    const basin = ground === null ? undefined : { ground, spill };
    if (turn === this.surveys) {
      this.basin = basin;
      this.show(this.drag?.isNew ? this.lakeOf(this.drag, basin) : this.trial);
    }
    return basin;
  }
}
