import { Sun } from 'lucide';
import { moodOf } from '../../../doc/kinds/mood.js';
import { landOf } from '../../../terrain/presets/index.js';
import { MAX_HEIGHT_METRES } from '../../../terrain/space.js';
import { skyPanel } from '../../../ui/land/panels.js';
import { clampMetres, USUAL_HEIGHTS } from '../../brush-options.js';
import type { Page } from '../../context.js';

/** A small island stands in shallow sea. Were its floor to show, so would the world's square edge. */
function hideSeaFloor({ doc: { creation }, view }: Page): void {
  if (creation?.preset !== 'island') return;
  view.setEnvironment({ seaClarity: -0.9 * landOf(creation)(0, 0) });
}

/** The sea and the sun. A slider shows its effect at once, and shares it when it is let go. */
export function addSky(page: Page): void {
  const { doc, editor, view } = page;
  const share = (fields: object) => doc.commit([doc.parse({ tool: 'settings', ...fields })]);
  const tried: Partial<Record<string, number>> = {};
  const field = (name: 'seaLevel' | 'sunAzimuth' | 'sunElevation') => ({
    value: tried[name] ?? doc.settings[name],
    onInput(value: number) {
      tried[name] = value;
      view.setEnvironment({ [name]: value });
      page.refresh();
    },
    onChange(value: number) {
      tried[name] = undefined;
      if (value !== doc.settings[name]) share({ [name]: value });
    },
  });
  function render(): unknown {
    const { sea } = doc.settings;
    const slides = {
      min: clampMetres(USUAL_HEIGHTS.min * editor.cell),
      max: clampMetres(USUAL_HEIGHTS.max * editor.cell),
    };
    const heights = { min: -MAX_HEIGHT_METRES, max: MAX_HEIGHT_METRES, slides };
    return skyPanel({
      mayEdit: page.mayEdit,
      sea,
      onSea: (sea) => share({ sea }),
      seaLevel: { ...heights, ...field('seaLevel') },
      sunAzimuth: field('sunAzimuth'),
      sunElevation: field('sunElevation'),
    });
  }
  const showMood = () => view.setEnvironment({ mood: moodOf(doc.log, page.shownFilter.value) });
  for (const signal of [doc.changed, page.shownFilter.changed]) signal.on(showMood);
  showMood();
  void page.room.loaded.then(() => hideSeaFloor(page));
  page.panels.add({ id: 'sky', label: 'Sea and sun', icon: Sun, order: 60, render });
}
