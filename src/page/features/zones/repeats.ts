/** Keeps the view showing the models that paths and roads repeat. It loads with the first of them. */
import { entryOf } from '../../../base/collections.js';
import { keepUnchanged } from '../../../base/unchanged.js';
import { extentOfModel } from '../../../objects/footprint.js';
import type { WorldObject } from '../../../objects/types.js';
import { footholdsOf, piecesOf } from '../../../objects/zones/pieces.js';
import { type Repeater, type Row, rowsOf } from '../../../objects/zones/rows.js';
import type { ObjectView } from '../../../render/objects/object-view.js';
import type { Page } from '../../context.js';
import { sceneryDisplay } from '../objects/display.js';

interface Laid {
  readonly repeater: Repeater;
  readonly rows: readonly Row[];
  pieces: readonly WorldObject[];
  /** Those under its joints. */
  tiles: ReadonlySet<number>;
}

export class RepeatLayer {
  private readonly laid = new Map<string, Laid>();
  private readonly extents = new Map<string, ReturnType<typeof extentOfModel>>();

  constructor(
    private readonly page: Page,
    private readonly objectView: ObjectView,
    private readonly name: 'repeats' | 'comparedRepeats',
  ) {
    objectView.groundUnder(name).changed.on((changed) => {
      this.layAgain(({ tiles }) => [...changed].some((tile) => tiles.has(tile)));
    });
    page.doc.assets.added.on(({ hash }) => {
      this.extents.delete(hash);
      this.layAgain(({ repeater }) => repeater.repeat.model === hash);
    });
  }

  /** Only those that have changed are laid out again. */
  show(repeaters: readonly Repeater[]): void {
    const wanted = new Map(repeaters.map((repeater) => [`${repeater.kind}:${repeater.id}`, repeater]));
    for (const [key, laid] of this.laid) {
      if (keepUnchanged(laid.repeater, wanted.get(key)) === laid.repeater) continue;
      this.draw(laid, []);
      this.laid.delete(key);
    }
    for (const [key, repeater] of wanted) {
      if (this.laid.has(key)) continue;
      const laid = { repeater, rows: rowsOf(repeater), pieces: [], tiles: new Set<number>() };
      this.laid.set(key, laid);
      this.lay(laid);
    }
  }

  private layAgain(isStale: (laid: Laid) => boolean): void {
    for (const laid of this.laid.values()) if (isStale(laid)) this.lay(laid);
  }

  private lay(laid: Laid): void {
    const { repeater, rows } = laid;
    const { model } = repeater.repeat;
    const [ground, footholds] = [this.objectView.groundUnder(this.name), footholdsOf(repeater, rows)];
    laid.tiles = new Set(footholds.map(({ x, z }) => ground.tileAt(x, z)));
    const extent = entryOf(this.extents, model, () => extentOfModel(model, this.page.doc.assets.get(model)));
    const heights = footholds.map(({ x, z }) => ground.at(x, z)?.height);
    sceneryDisplay(this.page).request(model);
    this.draw(laid, piecesOf(repeater, rows, heights, extent));
  }

  private draw(laid: Laid, pieces: readonly WorldObject[]): void {
    for (const piece of laid.pieces) this.objectView.replace(this.name, piece, undefined);
    for (const piece of pieces) this.objectView.replace(this.name, undefined, piece);
    laid.pieces = pieces;
  }
}
