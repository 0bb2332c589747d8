/** The toolbar, the selected tool's settings and the hint line. */
import { nothing } from 'lit';
import { Hand, Minus, Plus } from 'lucide';
import { LOOK } from '../../editor/editor.js';
import { hintLine } from '../../ui/tools/hint-line.js';
import { toolPanel } from '../../ui/tools/tool-panel.js';
import { toolbar } from '../../ui/tools/toolbar.js';
import { roundedLength } from '../brush-tool.js';
import type { Page } from '../context.js';
import { writePreference } from '../preferences.js';

const NUDGE = 1.2;
/** A tool has at most one of each list's settings. */
const [SIZE, POWER] = [['outer', 'radius'], ['power']];
const NUDGES = [
  { label: 'Smaller brush', names: SIZE, factor: 1 / NUDGE, shortcut: 'BracketLeft' },
  { label: 'Larger brush', names: SIZE, factor: NUDGE, shortcut: 'BracketRight' },
  { label: 'Less power', names: POWER, factor: 1 / NUDGE, shortcut: 'Shift+BracketLeft' },
  { label: 'More power', names: POWER, factor: NUDGE, shortcut: 'Shift+BracketRight' },
];

function addNudges({ editor, commands }: Page): void {
  for (const { label, names, factor, shortcut } of NUDGES) {
    const values = () => editor.settings(editor.toolId);
    const setting = () => names.find((name) => typeof values()[name] === 'number');
    commands.add({
      id: label.toLowerCase().replace(' ', '-'),
      label,
      shortcut,
      icon: factor < 1 ? Minus : Plus,
      order: 90,
      repeats: true,
      enabled: () => setting() !== undefined,
      run: () =>
        editor.setSetting(editor.toolId, setting()!, roundedLength(Number(values()[setting()!]) * factor)),
    });
  }
}

export function install(page: Page): void {
  const { editor, tools } = page;
  tools.add({
    id: LOOK,
    label: 'Look',
    icon: Hand,
    group: 'look',
    shortcut: 'V',
    description: 'Moves the camera and changes nothing.',
    hint: () => (page.isTouch ? 'Drag: orbit' : 'Drag: orbit · Space+drag: pan'),
    harmless: true,
    gesture: () => ({}),
  });
  addNudges(page);

  function hint(): string {
    const toolHint = tools.current?.hint ?? '';
    const own = typeof toolHint === 'string' ? toolHint : toolHint();
    if (editor.isBusy) return `${own} · Escape: cancel`;
    if (page.isTouch) return `${own} · Two fingers: pan and zoom`;
    if (editor.toolId !== LOOK) return `${own} · Right drag: orbit`;
    return `${own} · Wheel: zoom${page.mayEdit ? ' · Digit1: start sculpting' : ''}`;
  }

  const whenActive = (render: () => unknown) => () =>
    page.doc.creation && !editor.isSuspended ? render() : nothing;
  page.slots.add({
    slot: 'left',
    render: whenActive(() => [toolbar(tools), toolPanel(tools.current, editor)]),
  });
  page.slots.add({
    slot: 'bottom-center',
    order: 90,
    render: whenActive(() => hintLine(hint(), page.isTouch)),
  });
  editor.changed.on(() => editor.isBusy || writePreference('tool-settings', editor.allSettings.chosen));
}
