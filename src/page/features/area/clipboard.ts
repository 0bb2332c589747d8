/**
 * Copy, cut and paste of an area, between worlds and tabs. The keys arrive as the browser's own events, since those
 * work on a plain-http page too.
 */
import { ClipboardPaste, Copy, Scissors } from 'lucide';
import { clearAway, isClipText, textOfArea } from '../../../editor/area/held-clip.js';
import type { AreaMover } from '../../../editor/area/mover.js';
import type { AreaSelection } from '../../../editor/area/selection.js';
import { pasteField } from '../../../ui/area/tool-panel.js';
import { copyText } from '../../../ui/kit/index.js';
import { isDialogOpen, isTyping } from '../../../ui/kit/shortcuts.js';
import { isEnabled } from '../../../ui/shell/commands.js';
import type { Page } from '../../context.js';
import { AREA } from './tool.js';

export function addClipboard(page: Page, selection: AreaSelection, mover: AreaMover): void {
  const { commands, editor, view, world } = page;
  const isFree = () => page.mayEdit && !editor.isBusy && !editor.isSuspended;
  /** What this tab copied last, for the button where the clipboard cannot be read. */
  let copied: string | undefined;
  /** Set for the moment in which `write` has the browser send a copy event. */
  let outgoing: string | undefined;

  /** Says whether the text reached the clipboard. A browser allows that only shortly after a click or a key. */
  async function write(text: string): Promise<boolean> {
    outgoing = text;
    document.execCommand('copy');
    const isWritten = (outgoing as string | undefined) === undefined;
    outgoing = undefined;
    return isWritten || copyText(text);
  }

  async function keep(text: string, verb: 'Copied' | 'Cut'): Promise<void> {
    copied = text;
    if (await write(text))
      return void page.toast(`${verb} the area. Paste it here, or in another world.`, { id: AREA });
    page.toast(`${verb} the area for this tab. The browser wants a click before other tabs can have it.`, {
      id: AREA,
      action: { label: 'Copy', run: () => keep(text, verb) },
    });
  }

  async function take(verb: 'Copied' | 'Cut'): Promise<void> {
    const area = (await mover.place()) && selection.area;
    if (!area) return;
    const text = await textOfArea(world, area, mover.carry);
    if (verb === 'Cut') await clearAway(world, area, mover.carry);
    await keep(text, verb);
  }

  async function paste(text: string): Promise<void> {
    if (!isClipText(text))
      return void page.toast('The clipboard holds no area. Copy one first.', { id: AREA });
    const { width, height } = view.lens;
    const at = editor.pointer?.ground ?? view.pick(width / 2, height / 2) ?? view.camera.viewpoint;
    page.tools.select(AREA);
    for (const note of (await mover.paste(text, at)) ?? []) page.toast(note, { kind: 'warning' });
  }

  async function pasteByButton(): Promise<void> {
    const { clipboard } = navigator as Partial<Navigator>;
    const text = (await clipboard?.readText().catch(() => undefined)) ?? copied;
    if (text !== undefined) return paste(text);
    page.dialog({
      title: 'Paste an area',
      render: ({ close }) =>
        pasteField((pasted) => {
          close();
          paste(pasted).catch(page.report);
        }),
    });
  }

  const shared = { menu: 'edit', isNative: true, keywords: 'clipboard selection land' } as const;
  const hasArea = () => isFree() && (selection.area !== undefined || mover.isFloating);
  commands.add({
    ...shared,
    id: 'area.copy',
    label: 'Copy the area',
    icon: Copy,
    shortcut: 'Mod+C',
    enabled: hasArea,
    run: () => take('Copied'),
  });
  commands.add({
    ...shared,
    id: 'area.cut',
    label: 'Cut the area',
    icon: Scissors,
    shortcut: 'Mod+X',
    enabled: hasArea,
    run: () => take('Cut'),
  });
  commands.add({
    ...shared,
    id: 'area.paste',
    label: 'Paste an area',
    icon: ClipboardPaste,
    shortcut: 'Mod+V',
    enabled: isFree,
    run: pasteByButton,
  });

  const isForText = (event: ClipboardEvent) => event.defaultPrevented || isTyping(event) || isDialogOpen();
  for (const type of ['copy', 'cut'] as const) {
    document.addEventListener(type, (event) => {
      if (outgoing !== undefined) {
        event.clipboardData?.setData('text/plain', outgoing);
        outgoing = undefined;
        return event.preventDefault();
      }
      // With another tool the keys are about what that tool has selected, and must not cut the land away.
      const isMeant = editor.toolId === AREA && !isForText(event) && !getSelection()?.toString();
      if (!isMeant || !isEnabled(commands.get(`area.${type}`)!)) return;
      event.preventDefault();
      void commands.run(`area.${type}`);
    });
  }
  document.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (isForText(event) || !isFree() || !isClipText(text)) return;
    event.preventDefault();
    paste(text).catch(page.report);
  });
}
