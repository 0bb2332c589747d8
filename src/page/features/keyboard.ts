/** Gives each key press to the tool first, and then to the commands. */
import { isDialogOpen, isTyping, learnKeyboardLayout } from '../../ui/kit/shortcuts.js';
import { commitTyping } from '../../ui/kit/typed.js';
import type { Page } from '../context.js';

/** These positions fly the camera and smooth, whatever they type on this keyboard. */
const HELD_POSITIONS = /^Key[WASDQZE]$/;
/** What a text field does with Ctrl or Cmd. */
const TEXT_SHORTCUTS = /^[acvxyz]$|^../i;

/** A control that kept the focus after its use would take Space, the arrows and the letters from the camera. */
function releaseUsedControls(canvas: HTMLElement): void {
  const release = (selector: string) =>
    document.querySelector<HTMLElement>(`.frame :is(${selector}):focus`)?.blur();
  canvas.addEventListener('pointerenter', () =>
    release('button:not(.menu *), summary, select, [type=range], [type=checkbox]'),
  );
  document.addEventListener('keyup', ({ key }) => key === 'Enter' && release('[type=number]'));
}

export function install(page: Page): void {
  const { editor, commands, panels } = page;
  releaseUsedControls(page.canvas);
  void learnKeyboardLayout().then(page.refresh);

  /** Says whether the key was used. */
  function handle(event: KeyboardEvent): boolean {
    const { key, code, target } = event;
    const hasMod = event.ctrlKey || event.metaKey;
    if (isTyping(event)) {
      if (key === 'Escape') (target as HTMLElement).blur();
      if (!hasMod || TEXT_SHORTCUTS.test(key)) return false;
      if (commands.forKey(event)) commitTyping();
    } else if (!hasMod) {
      const isForControl =
        target !== page.canvas && target !== document.body && /^(Enter| |Arrow.*|Tab)$/.test(key);
      if (HELD_POSITIONS.test(code) || isForControl) return false;
      if (editor.key(key)) return true;
    }
    const endsPresenting = key === 'Escape' && page.view.isPresenting;
    const command = endsPresenting ? commands.get('present') : commands.forKey(event);
    if (command && (command.repeats || !event.repeat)) void commands.run(command.id);
    if (!command && key === 'Escape') {
      if (panels.current) panels.close();
      else void commands.run('area.deselect');
    }
    return command !== undefined;
  }

  // On the document, so that listeners on the window see what was used.
  document.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing || isDialogOpen()) return;
    if (handle(event)) event.preventDefault();
  });
}
