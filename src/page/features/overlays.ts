/** Guides on the ground: where one can walk, contours, the grid, and the team's paper map. */
import { Layers } from 'lucide';
import { type Field, ToolSettings } from '../../editor/settings.js';
import { overlaysPanel } from '../../ui/objects/overlays-panel.js';
import type { Page } from '../context.js';
import { readPreference, writePreference } from '../preferences.js';
import { PaperMapDisplay } from './objects/paper-map.js';
import { WALK } from './walk.js';

const SWITCHES = {
  walkable: 'Show walkable ground',
  contours: 'Show contours',
  grid: 'Show the grid',
  map: 'Show the paper map',
};
const OVERLAYS = {
  id: 'overlays',
  settings: [
    ...Object.entries(SWITCHES).map(([name, label]): Field => ({
      type: 'toggle',
      name,
      label,
      value: name === 'map',
    })),
    { type: 'number', name: 'contourStep', label: 'Contours', value: 5, min: 0.25, max: 500 },
    { type: 'number', name: 'gridStep', label: 'Grid', value: 8, min: 0.25, max: 500 },
    { type: 'number', name: 'opacity', label: 'Opacity', value: 0.7, min: 0.1, max: 1 },
  ] satisfies Field[],
};

export function install(page: Page): void {
  const { editor, view } = page;
  const settings = new ToolSettings(() => editor.cell, readPreference(OVERLAYS.id));
  const values = settings.of(OVERLAYS);
  const slope = () => Number(editor.settings(WALK).slope);
  const paper = new PaperMapDisplay(page, () => (values.map ? Number(values.opacity) : 0));

  let shown = JSON.stringify({ walkableSlope: 0, contours: 0, grid: 0 });
  function showGuides(): void {
    const guides = {
      walkableSlope: values.walkable ? slope() : 0,
      contours: values.contours ? Number(values.contourStep) : 0,
      grid: values.grid ? Number(values.gridStep) : 0,
    };
    if (JSON.stringify(guides) !== shown) view.setGuides(guides);
    shown = JSON.stringify(guides);
  }

  function onInput(name: string, value: number | boolean): void {
    settings.set(OVERLAYS, name, value);
    writePreference(OVERLAYS.id, settings.chosen);
    showGuides();
    paper.update();
    page.refresh();
  }

  showGuides();
  editor.changed.on(showGuides);
  for (const [name, label] of Object.entries(SWITCHES)) {
    page.commands.add({
      id: `overlay.${name}`,
      label,
      keywords: 'overlay',
      enabled: () => name !== 'map' || paper.map !== undefined,
      checked: () => values[name] === true,
      run: () => onInput(name, !values[name]),
    });
  }
  page.panels.add({
    id: OVERLAYS.id,
    label: 'Overlays',
    icon: Layers,
    shortcut: 'Shift+U',
    render: () =>
      overlaysPanel({
        values,
        onInput,
        slope: slope(),
        onSlope: (degrees) => editor.setSetting(WALK, 'slope', degrees),
        map: paper.map,
        editMap: page.mayEdit ? paper : undefined,
      }),
  });
}
