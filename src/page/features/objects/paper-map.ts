/** The team's paper map: bringing its picture in, and laying it over the ground. */
import { at } from '../../../base/input-error.js';
import { type PaperMap, paperMap, paperMapOf } from '../../../doc/kinds/paper-map.js';
import { withModelService } from '../../../exchange/worker/models-client.js';
import type { Pixels } from '../../../objects/types.js';
import { extentOf } from '../../../terrain/space.js';
import { pickFiles } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';

const DRAPE = 'paper map';

export class PaperMapDisplay {
  map?: PaperMap;
  private picture?: { hash: string; pixels?: Pixels };

  /** `opacity` is this device's own choice; 0 hides the map. */
  constructor(
    private readonly page: Page,
    private readonly opacity: () => number,
  ) {
    page.doc.changed.on(() => this.update());
    page.doc.assets.added.on(() => this.update());
    this.update();
  }

  change(fields: object): void {
    const { doc, attempt } = this.page;
    attempt(() => doc.commit([doc.content(paperMap, fields)]));
  }

  /** Asks for a picture. The first one is laid over the whole width of the land. */
  async choose(): Promise<void> {
    const { doc, editor, world } = this.page;
    const [file] = await pickFiles({ accept: 'image/png,image/jpeg,image/webp' });
    if (!file) return;
    await this.page.task('Reading the picture…', async ({ signal }) => {
      const named = await (await import('./importing.js')).readFile(file);
      signal.throwIfAborted();
      const bytes = await withModelService((service) => service.importPicture(named), signal);
      const land = this.map ? undefined : extentOf(world.terrain.layout?.blocks ?? []);
      const middle = (min: number, max: number) => ((min + max) / 2) * editor.cell;
      const place = land && {
        at: [middle(land.minX, land.maxX), middle(land.minZ, land.maxZ)],
        width: (land.maxX - land.minX) * editor.cell,
      };
      this.change({ image: at(file.name, () => doc.assets.add(bytes)), ...place });
    });
  }

  update(): void {
    const { doc, view } = this.page;
    const map = (this.map = paperMapOf(doc.log));
    if (map && this.opacity() > 0) this.decode(map.image);
    const image = this.picture?.hash === map?.image && this.opacity() > 0 ? this.picture?.pixels : undefined;
    if (!map || !image) return void (this.picture && view.setDrape(DRAPE, undefined));
    const [[x, z], halfWidth, halfDepth] = [
      map.at,
      map.width / 2,
      (map.width * image.height) / image.width / 2,
    ];
    const bounds = { minX: x - halfWidth, minZ: z - halfDepth, maxX: x + halfWidth, maxZ: z + halfDepth };
    view.setDrape(DRAPE, { bounds, image, rotation: map.turn, opacity: this.opacity() });
  }

  private decode(hash: string): void {
    const bytes = this.page.doc.assets.get(hash);
    if (!bytes || this.picture?.hash === hash) return;
    const picture: NonNullable<typeof this.picture> = (this.picture = { hash });
    withModelService((service) => service.decodePicture(bytes, 'The paper map'))
      .then((pixels) => {
        picture.pixels = pixels;
        this.update();
      })
      .catch((error) => this.page.report(error));
  }
}
