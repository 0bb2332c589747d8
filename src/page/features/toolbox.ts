/** The toolbar, the selected tool's settings and the hint line. */
import { html, nothing } from 'lit';
import { Hand, Minus, Plus } from 'lucide';
import { LOOK } from '../../editor/editor.js';
import { hintLine } from '../../ui/tools/hint-line.js';
import { toolPanel } from '../../ui/tools/tool-panel.js';
import { toolbar } from '../../ui/tools/toolbar.js';
import type { Page } from '../context.js';
import { writePreference } from '../preferences.js';

const NUDGE = 1.2;
const NUDGES = [
  { label: 'Smaller brush', setting: 'outer', factor: 1 / NUDGE, shortcut: 'BracketLeft' },
  { label: 'Larger brush', setting: 'outer', factor: NUDGE, shortcut: 'BracketRight' },
  { label: 'Less power', setting: 'power', factor: 1 / NUDGE, shortcut: 'Shift+BracketLeft' },
  { label: 'More power', setting: 'power', factor: NUDGE, shortcut: 'Shift+BracketRight' },
];

function addNudges({ editor, commands }: Page): void {
  for (const { label, setting, factor, shortcut } of NUDGES) {
    const value = () => editor.settings(editor.toolId)[setting];
    commands.add({
      id: label.toLowerCase().replace(' ', '-'),
      label,
      shortcut,
      icon: factor < 1 ? Minus : Plus,
      order: 90,
      repeats: true,
      enabled: () => typeof value() === 'number',
      run: () => editor.setSetting(editor.toolId, setting, Number((Number(value()) * factor).toPrecision(3))),
    });
  }
}

export function install(page: Page): void {
  const { editor, tools } = page;
  let isTouch = matchMedia('(pointer: coarse)').matches;
  const notePointer = ({ pointerType }: PointerEvent) => {
    isTouch = pointerType === 'touch';
    page.refresh();
  };
  addEventListener('pointerdown', notePointer, true);

  tools.add({
    id: LOOK,
    label: 'Look',
    icon: Hand,
    group: 'look',
    shortcut: 'V',
    description: 'Moves the camera and changes nothing.',
    hint: () => (isTouch ? 'Drag: orbit' : 'Drag: orbit · Space+drag: pan'),
    harmless: true,
    gesture: () => ({}),
  });
  addNudges(page);

  function hint(): string {
    const toolHint = tools.current?.hint ?? '';
    const own = typeof toolHint === 'string' ? toolHint : toolHint();
    if (editor.isBusy) return `${own} · Escape: cancel`;
    if (isTouch) return `${own} · Two fingers: pan and zoom`;
    if (editor.toolId !== LOOK) return `${own} · Right drag: orbit`;
    return `${own} · Wheel: zoom${page.mayEdit ? ' · Digit1: start sculpting' : ''}`;
  }

  const whenActive = (render: () => unknown) => () =>
    page.doc.creation && !editor.isSuspended ? render() : nothing;
  page.slots.add({
    slot: 'left',
    render: whenActive(() => html`${toolbar(tools)}${toolPanel(tools.current, editor)}`),
  });
  page.slots.add({ slot: 'bottom-center', order: 90, render: whenActive(() => hintLine(hint(), isTouch)) });
  editor.changed.on(() => editor.isBusy || writePreference('tool-settings', editor.allSettings.chosen));
}
