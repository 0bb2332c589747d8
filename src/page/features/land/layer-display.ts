/** Shows the layers' colours and textures and the colour map in the view, as their edits and pictures arrive. */
import { messageOf } from '../../../base/input-error.js';
import { colorMapOf, type LayerTexture, texturesOf } from '../../../doc/kinds/textures.js';
import { withBytes } from '../../../exchange/textures.js';
import { withModelService } from '../../../exchange/worker/models-client.js';
import type { Pixels } from '../../../objects/types.js';
import type { LayerMaps } from '../../../terrain/paint/layer-maps.js';
import { MATERIALS } from '../../../terrain/paint/layers.js';
import { pictureFor } from '../../../terrain/paint/pictures.js';
import type { PictureState } from '../../../ui/land/textures.js';
import type { Page } from '../../context.js';

/** Holds what was decoded for the latest key. */
class Decoded<T> implements PictureState {
  value?: T;
  fault?: string;
  isAwaited = false;
  private key?: string;

  constructor(private readonly enqueue: (job: () => Promise<void>) => void) {}

  /** The earlier value stays until the new one is ready, so that changing a role does not flash. */
  want(key: string, decode: () => Promise<T>): void {
    if (key === this.key) return;
    [this.key, this.fault, this.isAwaited] = [key, undefined, false];
    this.enqueue(async () => {
      if (key !== this.key) return;
      const outcome = await decode().then(
        (value) => ({ value, fault: undefined }),
        (error) => ({ value: undefined, fault: messageOf(error) }),
      );
      if (key === this.key) Object.assign(this, outcome);
    });
  }

  clear({ isAwaited }: PictureState): void {
    this.key = this.value = this.fault = undefined;
    this.isAwaited = isAwaited;
  }
}

type TriedLook = Partial<Pick<LayerTexture, 'color' | 'size' | 'tint'>>;

export class LayerDisplay {
  /** As the world has them. */
  textures: readonly LayerTexture[] = [];
  /** Values that a control is being dragged through. Only this device sees them. */
  tried: { layer?: number; look?: TriedLook; strength?: number } = {};
  readonly layers = MATERIALS.map(() => this.decoded<{ maps: LayerMaps; thumbnail: Pixels }>());
  readonly colorMap = this.decoded<Pixels>();
  /** Pictures are decoded one layer at a time, which bounds the memory that it takes. */
  private queue = Promise.resolve();
  private shown = '';

  constructor(private readonly page: Page) {
    const { doc, shownFilter } = page;
    doc.changed.on(({ added }) => {
      // A stroke's pieces arrive every second, and never change how a layer looks.
      if (this.shown === '' || added.some(({ kind }) => !kind?.land)) this.update();
    });
    doc.assets.added.on(
      () => [this.colorMap, ...this.layers].some(({ isAwaited }) => isAwaited) && this.update(),
    );
    shownFilter.changed.on(() => this.update());
    this.update();
  }

  /** A layer as this device shows it. */
  lookOf(layer: number): LayerTexture {
    return { ...this.textures[layer], ...(layer === this.tried.layer && this.tried.look) };
  }

  try(tried: LayerDisplay['tried']): void {
    // A colour picker that is cancelled only goes back to its first value, which must not hide later edits.
    const { layer = 0, look } = tried;
    const isBack = Object.entries(look ?? {}).some(
      ([name, value]) => value === this.textures[layer][name as keyof TriedLook],
    );
    this.tried = isBack ? {} : tried;
    this.update();
  }

  private decoded<T>(): Decoded<T> {
    return new Decoded<T>((job) => {
      this.queue = this.queue.then(job).then(() => {
        this.shown = '';
        this.update();
      });
    });
  }

  private update(): void {
    const { doc, view, shownFilter } = this.page;
    this.textures = texturesOf(doc.log, shownFilter.value);
    // Until the world has loaded, the view keeps the colours that came with the cached heights.
    if (!doc.creation) return;
    const looks = this.textures.map((_, layer) => this.lookOf(layer));
    const setting = colorMapOf(doc.log, shownFilter.value);
    this.textures.forEach((texture, layer) => this.decodeLayer(texture, layer));
    this.decodeColorMap(setting?.picture);

    const awaited = [this.colorMap, ...this.layers].map(({ isAwaited }) => isAwaited);
    const state = JSON.stringify([looks, setting, this.tried, awaited]);
    if (state === this.shown) return;
    this.shown = state;
    view.setLayerLooks(
      looks.map(({ color, tint, size }, layer) => ({
        color,
        tint,
        size,
        maps: this.layers[layer].value?.maps,
      })),
    );
    const picture = this.colorMap.value;
    const [minX, minZ, maxX, maxZ] = setting?.region ?? [0, 0, 0, 0];
    const strength = this.tried.strength ?? setting?.strength ?? 0;
    view.setColorMap(picture && { picture, bounds: { minX, minZ, maxX, maxZ }, strength });
    this.page.refreshAtRest();
  }

  private decodeLayer(texture: LayerTexture, layer: number): void {
    const whole = withBytes(this.page.doc, texture);
    if (!whole?.pictures.length) return this.layers[layer].clear({ isAwaited: !whole });
    const plainColor = pictureFor(whole.pictures, 'color') ? '' : whole.color;
    const key = [plainColor, ...whole.pictures.flatMap(({ asset, role }) => [asset, role])].join();
    this.layers[layer].want(key, () => withModelService((service) => service.decodeLayer(whole)));
  }

  private decodeColorMap(hash: string | undefined): void {
    const bytes = hash && this.page.doc.assets.get(hash);
    if (!bytes) return this.colorMap.clear({ isAwaited: hash !== undefined });
    this.colorMap.want(hash, () =>
      withModelService((service) => service.decodePicture(bytes, 'The colour map')),
    );
  }
}

const displays = new WeakMap<Page, LayerDisplay>();

export function layerDisplay(page: Page): LayerDisplay {
  return displays.get(page) ?? displays.set(page, new LayerDisplay(page)).get(page)!;
}
