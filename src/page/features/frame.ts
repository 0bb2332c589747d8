/** The menu, the world's name, undo and redo, and the ways to find everything else. */
import { nothing } from 'lit';
import { Focus, Keyboard, Map as MapIcon, Maximize, Redo2, Search, Undo2 } from 'lucide';
import { MAX_WORLD_NAME_LENGTH } from '../../doc/kinds/settings.js';
import { CAMERA_HELP } from '../../render/camera/controls.js';
import { iconButton } from '../../ui/kit/index.js';
import { shortcutBar, titleBar, undoBar } from '../../ui/shell/bars.js';
import { isEnabled, shortcutsOf, type Command } from '../../ui/shell/commands.js';
import { helpSheet } from '../../ui/shell/help.js';
import { mainMenu } from '../../ui/shell/menu.js';
import { openPalette } from '../../ui/shell/palette.js';
import { worldTitle } from '../../ui/shell/world-title.js';
import type { Page } from '../context.js';
import { takeStep } from '../undo.js';

const BRUSH_HELP = [
  { input: 'Drag or One finger', action: 'Use the tool' },
  { input: 'Shift', action: 'Hold to invert' },
  { input: 'KeyE', action: 'Hold to smooth' },
  { input: 'Escape', action: 'Cancel the stroke' },
  { input: 'Enter', action: 'Use it mid-view' },
];

function commandsOf(page: Page) {
  const { doc, editor, view } = page;
  const isFree = () => page.mayEdit && !editor.isBusy;
  const showHelp = () => helpSheet(page.commands.all, { Camera: CAMERA_HELP, Brushes: BRUSH_HELP });
  return {
    undo: {
      label: 'Undo',
      icon: Undo2,
      shortcut: 'Mod+Z',
      repeats: true,
      enabled: () => isFree() && (doc.canUndo || editor.takeBackUnfinished !== undefined),
      run: () => (editor.takeBackUnfinished ? editor.takeBackUnfinished() : takeStep(page, 'Undo')),
    },
    redo: {
      label: 'Redo',
      icon: Redo2,
      shortcut: ['Mod+Shift+Z', 'Mod+Y'],
      repeats: true,
      enabled: () => isFree() && doc.canRedo && !editor.takeBackUnfinished,
      run: () => takeStep(page, 'Redo'),
    },
    frame: {
      label: 'Frame the selection, or all the land',
      icon: Focus,
      shortcut: 'F',
      keywords: 'focus fly zoom',
      run: () => view.frame(page.selections.bounds),
    },
    'frame-land': {
      label: 'See all the land',
      icon: Maximize,
      shortcut: 'Shift+F',
      menu: 'view',
      run: () => view.frame(),
    },
    'top-view': {
      label: 'Top view',
      icon: MapIcon,
      shortcut: 'Shift+T',
      menu: 'view',
      keywords: 'plan above overhead north camera',
      checked: () => view.camera.isOverhead,
      run: () => view.camera.toggleOverhead(),
    },
    palette: {
      label: 'Find a command',
      icon: Search,
      shortcut: 'Mod+K',
      menu: 'help',
      run: () => openPalette(page),
    },
    help: {
      label: 'Shortcuts',
      icon: Keyboard,
      shortcut: '?',
      menu: 'help',
      keywords: 'help keys controls camera',
      run: () => page.dialog({ title: 'Shortcuts', wide: true, render: showHelp }),
    },
  } satisfies Record<string, Omit<Command, 'id'>>;
}

export function install(page: Page): void {
  const { doc, view } = page;
  const commands = commandsOf(page);
  for (const [id, command] of Object.entries(commands)) page.commands.add({ id, ...command });
  const buttonFor = (id: keyof typeof commands) => {
    const command = { id, ...commands[id] };
    const onClick = () => page.commands.run(id);
    return iconButton({
      ...command,
      shortcut: shortcutsOf(command)[0],
      disabled: !isEnabled(command),
      onClick,
    });
  };

  const rename = (name: string) => doc.commit([doc.parse({ tool: 'settings', name })]);
  page.slots.add({
    slot: 'top-left',
    order: 0,
    render: () => [
      titleBar(
        mainMenu(page.commands),
        doc.creation
          ? worldTitle(doc.settings.name, MAX_WORLD_NAME_LENGTH, page.mayEdit ? rename : undefined)
          : nothing,
      ),
      undoBar([buttonFor('undo'), buttonFor('redo')], page.mayEdit),
    ],
  });
  page.slots.add({
    slot: 'bottom-right',
    order: 90,
    render: () =>
      shortcutBar([buttonFor('frame'), buttonFor('top-view'), buttonFor('palette'), buttonFor('help')]),
  });

  let shownSettings: string | undefined;
  const showSettings = () => {
    const settings = JSON.stringify(doc.settings);
    if (!doc.creation || settings === shownSettings) return;
    shownSettings = settings;
    document.title = `${doc.settings.name} · Terrajam`;
    view.setEnvironment(doc.settings);
  };
  doc.changed.on(showSettings);
  showSettings();

  view.contextChanged.on((state) => {
    const id = 'graphics';
    if (state === 'restored') page.toast('The view is back.', { id, kind: 'success' });
    else
      page.toast('The graphics card dropped the view. Restoring it; no work is lost.', {
        id,
        kind: 'warning',
        sticky: true,
      });
  });
}
