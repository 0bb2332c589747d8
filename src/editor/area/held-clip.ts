/** An area with all that is on it, held in the engine while it is dragged, and the other things done with areas whole. */
import { InputError } from '../../base/input-error.js';
import { type Cargo, clearArea, copyArea, moveArea, type Placing } from '../../doc/kinds/areas.js';
import type { Edit } from '../../doc/log/edit.js';
import { importedModels } from '../../doc/state/objects.js';
import { visibleBlocks } from '../../doc/state/land-plan.js';
import { pathsOf, roadDetailsOf } from '../../doc/state/zones.js';
import { carriedPose } from '../../engine/clips/carried.js';
import { askClips } from '../../engine/clips/client.js';
import type { Landing } from '../../engine/clips/landing.js';
import { checkClipTextLength } from '../../engine/clips/protocol.js';
import type { ClipService } from '../../engine/clips/service.js';
import { portablePictures } from '../../engine/clips/textures.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { stampContent } from '../../exchange/import-edits.js';
import type { Pose } from '../../objects/types.js';
import { type Area, areaToJson } from '../../terrain/area/index.js';
import { Motion } from '../../terrain/clip/motion.js';
import { extentOf } from '../../terrain/space.js';
import type { EditJson } from '../../terrain/tool.js';

export { isClipText } from '../../engine/clips/protocol.js';

/** As `move-area` has them, in metres and degrees. Keep `by` to whole cells, or the ground is resampled. */
export type Placement = Partial<Placing>;

/** A stamp fades over its outer fifth, so the area is given this share of its size as room on each side. */
const STAMP_MARGIN = 0.125;

const PLACE = { placeOf: () => 'The area cannot be placed' };

/** The fields of an area edit. They must have an outline, so the whole map becomes the rectangle around the land. */
function fieldsOf({ doc }: LiveWorld, area: Area, carry?: readonly Cargo[]): object {
  const land = area.outline ? undefined : extentOf(visibleBlocks(doc.log));
  const corners = land && [land.minX, land.maxX, land.maxX, land.minX];
  const outline =
    land && corners?.map((x, index) => ({ x, z: index < 2 ? land.minZ : land.maxZ, pressure: 1 }));
  const isOnlyParts = area.invert && !area.outline;
  const whole = isOnlyParts ? area : { ...area, outline: area.outline ?? outline };
  return { ...areaToJson(whole, doc.log.requireCreation().cell), carry };
}

/** Every method that rejects does so with an InputError, and changes nothing. Release it when done. */
export class HeldClip {
  private constructor(
    private readonly world: LiveWorld,
    /**
     * `middle` is what it turns about, in metres. `area` has its area's fields as a script writes them. `objects` and
     * `things` are as they stood where it was taken. `notes` are sentences about what a paste does with layers.
     */
    readonly contents: ReturnType<ClipService['holdText']>,
    /** Undefined for a paste. */
    private readonly source?: object,
  ) {}

  static async ofArea(world: LiveWorld, area: Area, carry?: readonly Cargo[]): Promise<HeldClip> {
    const fields = fieldsOf(world, area, carry);
    return new HeldClip(world, await askClips(world.engine, 'holdArea', fields), fields);
  }

  /** For text that `isClipText` accepts. */
  static async ofText(world: LiveWorld, text: string): Promise<HeldClip> {
    checkClipTextLength(text.length);
    return new HeldClip(world, await askClips(world.engine, 'holdText', text));
  }

  /** Where it would land. Give `edit` to `LiveWorld.setPreview`: it names ground that only this engine has. */
  preview(placement: Placement, isMove: boolean): Promise<Landing & { edit: EditJson }> {
    return askClips(this.world.engine, 'preview', this.contents.handle, isMove && !!this.source, placement);
  }

  /** Takes places in metres to where they land. */
  motionOf({ by = [0, 0], turn = 0, mirror = 'none' }: Placement): Motion {
    return new Motion(this.contents.middle, { by, turn, mirror });
  }

  /** Objects or markers as they would stand. `lift` is the landing's. */
  posesOf<T extends Pose>(things: readonly T[], placement: Placement, lift: number): T[] {
    const motion = this.motionOf(placement);
    return things.map((thing) => carriedPose(thing, motion, lift));
  }

  /** Writes one stroke. An area is taken anew, so what teammates did in it during the drag goes along. */
  commit(placement: Placement, isMove: boolean): Promise<Edit[]> {
    const { world, source, contents } = this;
    const edit = { tool: (isMove && source ? moveArea : copyArea).name, ...source, ...placement };
    return world.commit([edit], { ...PLACE, pasted: source ? undefined : contents.handle });
  }

  release(): void {
    void this.world.engine.calls.clips('release', [this.contents.handle]);
  }
}

/** Text for the clipboard, which holds the area's models and textures too. */
export function textOfArea(world: LiveWorld, area: Area, carry?: readonly Cargo[]): Promise<string> {
  const { log, assets } = world.doc;
  const repeated = [...pathsOf(log).values(), ...roadDetailsOf(log).values()].map(
    ({ repeat }) => repeat.model,
  );
  world.needAssets(
    [...importedModels(log), ...repeated, ...portablePictures(log)].filter((hash) => assets.has(hash)),
  );
  return askClips(world.engine, 'textOf', fieldsOf(world, area, carry));
}

/** Takes an area away, as one stroke. With `textOfArea` before it, this is a cut. */
export const clearAway = (world: LiveWorld, area: Area, carry?: readonly Cargo[]): Promise<Edit[]> =>
  world.commit([{ tool: clearArea.name, ...fieldsOf(world, area, carry) }], {
    placeOf: () => 'The area cannot be cut',
  });

/**
 * Adds what rises above an area's rim to the world's stamps, or for a hollow what lies below it. Gives the radius and
 * the height, in metres, at which the stamp repeats the area.
 */
export async function saveAsStamp(world: LiveWorld, area: Area, name: string) {
  const { doc, engine } = world;
  const { columns, rows, metres } = await askClips(engine, 'reliefOf', fieldsOf(world, area), STAMP_MARGIN);
  const height = metres.reduce((most, value) => (Math.abs(value) > Math.abs(most) ? value : most), 0);
  if (Math.abs(height) < 0.01) throw new InputError('The area is flat, so it would make an empty stamp.');
  doc.commit([stampContent(doc, name, { columns, rows, heights: metres.map((value) => value / height) })]);
  return { radius: ((Math.max(columns, rows) - 1) / 2) * doc.log.requireCreation().cell, height };
}
