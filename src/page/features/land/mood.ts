/** The looks, the sun, the sky, the fog and the sea. A control shows its effect at once, and shares it when it is let go. */
import { Sun } from 'lucide';
import { look, LOOK_NAMES, type LookName, LOOKS } from '../../../doc/kinds/looks.js';
import { MAX_LIGHT_STRENGTH, MOOD_FIELDS, moodOf } from '../../../doc/kinds/mood.js';
import { waterLookOf } from '../../../doc/kinds/water.js';
import { type Mood, resolveMood } from '../../../terrain/mood.js';
import { landOf } from '../../../terrain/presets/index.js';
import { MAX_HEIGHT_METRES } from '../../../terrain/space.js';
import type { EditJson } from '../../../terrain/tool.js';
import { isSameLook, WATER_LOOKS } from '../../../terrain/water/look.js';
import { type ColorValue, moodPanel } from '../../../ui/land/mood.js';
import { clampMetres, USUAL_HEIGHTS } from '../../brush-options.js';
import type { Page } from '../../context.js';

/** What the foliage's swatch shows while every plant has its own green. */
const USUAL_FOLIAGE = '#568234';

/** A small island stands in shallow sea. Were its floor to show, so would the world's square edge. */
function hideSeaFloor({ doc: { creation }, view }: Page): void {
  if (creation?.preset !== 'island') return;
  view.setEnvironment({ seaClarity: -0.9 * landOf(creation)(0, 0) });
}

/** A look's tile is its sky over its ground and its water, in its own light. */
function tileOf(name: LookName) {
  const { mood, sunElevation, layers, water } = LOOKS[name];
  const { skyColor, horizonColor, ambientColor, lightStrength } = resolveMood(mood, sunElevation);
  const lit = (color: string) =>
    `color-mix(in srgb, ${color} ${100 * Math.min(1, lightStrength)}%, ${ambientColor})`;
  return {
    value: name,
    label: name[0].toUpperCase() + name.slice(1),
    background: `linear-gradient(${skyColor}, ${horizonColor} 55%, ${lit(layers.grass)} 0 80%, ${lit(water.color)} 0)`,
  };
}

/** A second click on a look adds no second step to undo. */
function choose({ doc }: Page, name: LookName): void {
  const latest = doc.log.madeBy(doc.author).findLast((edit) => edit.is(look));
  const isInPlace =
    latest?.is(look) && latest.values.name === name && latest.stroke === doc.log.edits.at(-1)?.stroke;
  if (!isInPlace) doc.commit([doc.parse({ tool: 'look', name })]);
}

function render(page: Page): unknown {
  const { doc, editor, view } = page;
  const share = (edit: EditJson) => page.attempt(() => doc.commit([doc.parse(edit)]));
  // The view holds what is being tried, so the controls show the view's values.
  const { settings: shown, mood: resolved } = view.environment;
  const show = (fields: Partial<typeof shown>) => {
    view.setEnvironment(fields);
    page.refresh();
  };
  const chosen = moodOf(doc.log);

  const setting = (name: 'seaLevel' | 'sunAzimuth' | 'sunElevation') => ({
    value: shown[name],
    onInput: (value: number) => show({ [name]: value }),
    onChange: (value: number) => value !== doc.settings[name] && share({ tool: 'settings', [name]: value }),
  });
  const field = <T extends number | string>(name: keyof Mood, value: T) => ({
    value,
    onInput: (value: T) => show({ mood: { ...moodOf(doc.log), [name]: value } }),
    onChange: (value: T) => value !== moodOf(doc.log)[name] && share({ tool: 'mood', [name]: value }),
  });
  const color = (name: keyof Mood & `${string}Color`): ColorValue => ({
    ...field(name, resolved[name] ?? USUAL_FOLIAGE),
    onReset: name in chosen ? () => share({ tool: 'mood', reset: [name] }) : undefined,
  });
  const isUsualWater = isSameLook(waterLookOf(doc.log), WATER_LOOKS.water);
  const water: ColorValue = {
    value: shown.water.color,
    onInput: (color) => show({ water: { ...waterLookOf(doc.log), color } }),
    onChange: (color) => share({ tool: 'water', color }),
    onReset: isUsualWater ? undefined : () => share({ tool: 'water', ...WATER_LOOKS.water }),
  };
  const slides = {
    min: clampMetres(USUAL_HEIGHTS.min * editor.cell),
    max: clampMetres(USUAL_HEIGHTS.max * editor.cell),
  };

  return moodPanel<LookName | undefined>({
    mayEdit: page.mayEdit,
    looks: LOOK_NAMES.map(tileOf),
    look: LOOK_NAMES.find((name) => MOOD_FIELDS.every((field) => LOOKS[name].mood[field] === chosen[field])),
    onLook: (name) => page.commands.run(`look.${name}`),
    sea: doc.settings.sea,
    onSea: (sea) => share({ tool: 'settings', sea }),
    seaLevel: { min: -MAX_HEIGHT_METRES, max: MAX_HEIGHT_METRES, slides, ...setting('seaLevel') },
    sunAzimuth: setting('sunAzimuth'),
    sunElevation: setting('sunElevation'),
    lightStrength: { max: MAX_LIGHT_STRENGTH, ...field('lightStrength', resolved.lightStrength) },
    clouds: field('clouds', resolved.clouds),
    fog: field('fog', resolved.fog),
    colors: {
      light: color('lightColor'),
      ambient: color('ambientColor'),
      sky: color('skyColor'),
      horizon: color('horizonColor'),
      fog: color('fogColor'),
      foliage: color('foliageColor'),
      water,
    },
    onPresent: () => page.commands.run('present'),
  });
}

export function addMood(page: Page): void {
  const { doc, view, shownFilter } = page;
  // Only a change of the mood reaches the view, so a teammate's stroke does not undo what is being tried.
  let shown: string | undefined;
  const showMood = () => {
    const mood = moodOf(doc.log, shownFilter.value);
    if (!doc.creation || JSON.stringify(mood) === shown) return;
    shown = JSON.stringify(mood);
    view.setEnvironment({ mood });
  };
  for (const signal of [doc.changed, shownFilter.changed]) signal.on(showMood);
  showMood();
  void page.room.loaded.then(() => hideSeaFloor(page));
  page.panels.add({
    id: 'sky',
    label: 'Mood, sun and sea',
    icon: Sun,
    order: 60,
    render: () => render(page),
    // A colour that was tried and then cancelled is never shared.
    onClose: () => view.setEnvironment({ mood: moodOf(doc.log, shownFilter.value) }),
  });
  for (const name of LOOK_NAMES) {
    page.commands.add({
      id: `look.${name}`,
      label: `Look: ${name}`,
      keywords: 'mood sky weather season',
      enabled: () => page.mayEdit && !page.editor.isBusy,
      run: () => choose(page, name),
    });
  }
}
