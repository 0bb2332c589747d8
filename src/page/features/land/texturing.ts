/** Rules and the built-in texturing. A slider shows its effect at once, and shares it when it is let go. */
import { layersOf } from '../../../doc/kinds/layers.js';
import {
  changedRule,
  hasOwnSettings,
  MAX_BEACH_HEIGHT,
  ROCK_SLOPES,
  texturingOf,
} from '../../../doc/kinds/texturing.js';
import { ruleWords } from '../../../editor/land/rule-words.js';
import { MATERIALS } from '../../../terrain/paint/layers.js';
import { automaticSnowLine, type Texturing } from '../../../terrain/paint/texturing.js';
import { ruleSection, texturingPanel } from '../../../ui/land/texturing.js';
import type { Page } from '../../context.js';

/** A new rule starts with something to see, and does not cover the whole land. */
const FIRST_RULE = { minSlope: 30 };
/** The height sliders reach at least this many cells beyond the land. */
const HEADROOM = 10;

const sharedTexturing = ({ doc, shownFilter }: Page) => texturingOf(doc.log, shownFilter.value);

function landRangeOf({ view }: Page): [number, number] {
  const { box } = view.streamer;
  return [box?.minY ?? 0, box?.maxY ?? 0];
}

function heightsOf(page: Page): { min: number; max: number } {
  const [[min, max], step] = [landRangeOf(page), Math.ceil(HEADROOM * page.editor.cell)];
  return { min: step * (Math.floor(min / step) - 1), max: step * (Math.ceil(max / step) + 1) };
}

function show(page: Page, texturing: Texturing): void {
  page.view.setTexturing(texturing);
  page.refresh();
}

function commit(page: Page, ...edits: object[]): void {
  page.doc.commit(edits.map((edit) => page.doc.parse(edit)));
  show(page, sharedTexturing(page));
}

export const layerRuleSection = (page: Page) => (index: number) => {
  const { texturing } = page.view;
  const layer = MATERIALS[index];
  const position = texturing.rules.findIndex((rule) => rule.layer === layer);
  const rule = texturing.rules.find((rule) => rule.layer === layer);
  const layers = layersOf(page.doc.log);
  const edit = (fields: object) => ({ tool: 'paint-rule', layer, ...fields });
  return ruleSection({
    rule,
    summary: rule ? ruleWords(rule) : '',
    above: texturing.rules.slice(position + 1).map(({ layer }) => layers[MATERIALS.indexOf(layer)].name),
    heights: heightsOf(page),
    onTry(fields) {
      const rules = texturing.rules.map((each) =>
        each === rule ? changedRule(rule, { ...fields, layer }) : each,
      );
      show(page, { ...texturing, rules });
    },
    onChange: (fields) => commit(page, edit(fields)),
    onSwitch: (isOn) => commit(page, edit(isOn ? FIRST_RULE : { delete: true })),
    onRaise: () => commit(page, edit({ delete: true }), edit({ ...rule })),
  });
};

export function builtInTexturingSection(page: Page): unknown {
  const { texturing } = page.view;
  const { sea, seaLevel } = page.doc.settings;
  return texturingPanel({
    texturing,
    snowLine: texturing.snowLine ?? automaticSnowLine({ sea, seaLevel, landRange: landRangeOf(page) }),
    heights: heightsOf(page),
    hasSea: sea,
    rockSlopes: ROCK_SLOPES,
    maxBeachHeight: MAX_BEACH_HEIGHT,
    onTry: (fields) => show(page, { ...texturing, ...fields }),
    onChange: (fields) => commit(page, { tool: 'texturing', ...fields }),
    onReset: hasOwnSettings(texturing) ? () => commit(page, { tool: 'texturing', reset: true }) : undefined,
  });
}

export function showTexturing(page: Page): void {
  let shown: string | undefined;
  // A teammate's stroke must not undo what a slider is trying.
  const follow = () => {
    if (!page.doc.creation) return;
    const texturing = sharedTexturing(page);
    const text = JSON.stringify(texturing);
    if (text !== shown) show(page, texturing);
    shown = text;
  };
  page.doc.changed.on(follow);
  page.shownFilter.changed.on(follow);
  follow();
}
