/** The layers' grass. A slider shows its effect at once, and shares it when it is let go. */
import { grassOf } from '../../../doc/kinds/grass.js';
import { roadStretchesOf } from '../../../doc/state/roads.js';
import type { GrassLayer } from '../../../render/grass/grass-layer.js';
import { type LayerGrass, resolveGrass } from '../../../terrain/paint/grass.js';
import { MATERIALS } from '../../../terrain/paint/layers.js';
import { tinted } from '../../../terrain/paint/pictures.js';
import type { CourseStretch } from '../../../terrain/stretches.js';
import { grassSection } from '../../../ui/land/grass.js';
import type { Page } from '../../context.js';
import { layerDisplay } from './layer-display.js';

/** The edits after which the grass or the roads may differ. */
const GRASS_TOOLS = new Set(['grass', 'road', 'retract']);

/** Shows the world's grass, and gives the part of the layer panel that changes it. */
export function layerGrassSection(page: Page): (layer: number) => unknown {
  const { doc, view, shownFilter } = page;
  let shared: LayerGrass[] = [];
  let roads: CourseStretch[] = [];
  /** What a control is trying. A teammate's edit leaves it in place. */
  let tried: (Partial<LayerGrass> & Pick<LayerGrass, 'layer'>) | undefined;
  let drawing: Promise<GrassLayer> | undefined;

  const shown = () => shared.map((grass) => (grass.layer === tried?.layer ? { ...grass, ...tried } : grass));
  async function load(): Promise<GrassLayer> {
    const { GrassLayer } = await import('../../../render/grass/grass-layer.js');
    return new GrassLayer(view);
  }
  function show(): void {
    if (shared.length > 0 && !drawing) view.setGroundCover((drawing = load()));
    void drawing?.then((layer) => layer.show(shown(), roads));
    page.refresh();
  }
  function follow(): void {
    shared = grassOf(doc.log, shownFilter.value);
    roads = shared.length > 0 ? roadStretchesOf(doc.log, shownFilter.value) : [];
    show();
  }
  doc.changed.on(({ added }) => added.some(({ tool }) => GRASS_TOOLS.has(tool)) && follow());
  shownFilter.changed.on(follow);
  follow();

  return (index) => {
    const layer = MATERIALS[index];
    const grass = shown().find((each) => each.layer === layer);
    const { color, tint } = layerDisplay(page).lookOf(index);
    return grassSection({
      grass: grass && resolveGrass(grass, tinted(color, tint), view.environment.mood.foliageColor),
      hasOwnColor: grass?.color !== undefined,
      onTry(fields) {
        tried = { ...fields, layer };
        show();
      },
      onChange(fields) {
        tried = undefined;
        doc.commit([doc.parse({ tool: 'grass', layer, ...fields })]);
      },
    });
  };
}
