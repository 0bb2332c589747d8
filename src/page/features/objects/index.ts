/** Objects, markers and forests: their tools, their commands, and dropped models. */
import { Copy, FolderPlus, PackagePlus, Trash2 } from 'lucide';
import type { GroundPoint } from '../../../editor/gesture.js';
import { areModelFiles, isArchiveName } from '../../../formats/models/names.js';
import { pickFiles } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import { boxAround, type Choices } from './choices.js';
import { sceneryDisplay } from './display.js';
import { showGizmo, showMarkerLabels } from './marks.js';
import { rememberModelSizes } from './model-sizes.js';
import { scatterEntry } from './scatter-tool.js';
import { markerEntry, placeTool, selectTool } from './tools.js';

/** The least metres from a thing to its copy, for a model that is flat. */
const LEAST_COPY_OFFSET = 0.05;

const importing = () => import('./importing.js');

async function holdsModel(files: File[]): Promise<boolean> {
  // The models of an unpacked export only come with its land.
  if (files.some(({ name }) => name === 'terrain.json')) return false;
  if (areModelFiles(files.map(({ name }) => name))) return true;
  const archives = files.filter(({ name }) => isArchiveName(name));
  return archives.length > 0 && (await importing()).archivesHoldModel(archives);
}

export function install(page: Page): void {
  const { commands, editor } = page;
  const objects = sceneryDisplay(page).editor;
  const choices: Choices = { model: 'box', mix: ['pine', 'oak'], markerName: 'spawn' };
  const place = placeTool(page, choices, (model) => chooseModel(model));
  for (const tool of [selectTool(page), place, scatterEntry(page, choices), markerEntry(page, choices)])
    page.tools.add(tool);
  const chooseModel = rememberModelSizes(page, place, choices);
  // For tests and the console.
  Object.assign(page, { scenery: sceneryDisplay(page) });
  showGizmo(page);
  showMarkerLabels(page);

  let { selected } = objects;
  objects.changed.on(() => {
    if (selected !== objects.selected) page.refresh();
    ({ selected } = objects);
  });
  page.doc.assets.added.on(page.refreshAtRest);
  editor.changed.on(() => editor.toolId === 'select' && page.view.requestFrame());

  async function addModels(files: File[], at?: GroundPoint): Promise<void> {
    if (files.length === 0) return;
    const first = (await (await importing()).addModels(page, files, at)).at(0);
    if (first) chooseModel(first);
  }

  function duplicate(): void {
    const box = boxAround(page, objects.selection)!;
    const [width, depth] = [box.maxX - box.minX, box.maxZ - box.minZ].map((size) =>
      Math.max(size, LEAST_COPY_OFFSET),
    );
    objects.duplicate(width, depth);
  }

  const hasSelection = () =>
    page.mayEdit && !editor.isBusy && !editor.isSuspended && objects.selection.length > 0;
  const hasArea = () => commands.get('area.duplicate')?.enabled?.() ?? false;
  page.drops.add({ label: 'model', order: 10, accepts: holdsModel, open: addModels });
  commands.add({
    id: 'add-model',
    label: 'Add a model…',
    icon: PackagePlus,
    menu: 'edit',
    keywords: 'import gltf glb fbx obj zip object prop',
    enabled: () => page.mayEdit,
    run: async () => addModels(await pickFiles({ multiple: true })),
  });
  commands.add({
    id: 'add-kit',
    label: 'Add a folder of models…',
    icon: FolderPlus,
    keywords: 'import kit pack gltf glb fbx obj palette',
    enabled: () => page.mayEdit,
    run: async () => addModels(await pickFiles({ folder: true })),
  });
  commands.add({
    id: 'duplicate-objects',
    label: 'Duplicate the selection',
    icon: Copy,
    shortcut: 'Mod+D',
    section: 'tools',
    enabled: () => hasArea() || hasSelection(),
    run: () => (hasArea() ? commands.run('area.duplicate') : duplicate()),
  });
  commands.add({
    id: 'delete-objects',
    label: 'Delete the selection',
    icon: Trash2,
    shortcut: ['Delete', 'Backspace'],
    section: 'tools',
    enabled: hasSelection,
    run: () => objects.delete(),
  });
}
