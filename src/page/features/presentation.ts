/** Shows the world with no labels, marks or controls, and saves pictures of it. */
import { nothing } from 'lit';
import { Camera, Presentation } from 'lucide';
import { download, fileStem } from '../../ui/kit/index.js';
import { presentationBar } from '../../ui/shell/presentation.js';
import type { Page } from '../context.js';

/** The bar fades this long after the last touch or move of the pointer. */
const REST_MS = 3000;

export function install(page: Page): void {
  const { commands, doc, editor, view } = page;
  let resume: (() => void) | undefined;
  let restTimer: ReturnType<typeof setTimeout> | undefined;

  function wake(): void {
    if (!resume) return;
    if (restTimer === undefined) page.refresh();
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      restTimer = undefined;
      page.refresh();
    }, REST_MS);
  }

  function toggle(): void {
    resume?.();
    resume = resume ? undefined : editor.suspend();
    view.isPresenting = resume !== undefined;
    if (resume) page.panels.close();
    page.canvas.focus();
    wake();
  }

  async function save(): Promise<void> {
    download(`${fileStem(doc.settings.name) || 'world'}.png`, await view.picture(), 'image/png');
  }

  for (const type of ['pointermove', 'pointerdown', 'keydown']) addEventListener(type, wake, true);
  commands.add({
    id: 'present',
    label: 'Present',
    icon: Presentation,
    shortcut: 'Shift+P',
    menu: 'view',
    keywords: 'presentation hide controls labels clean photo',
    checked: () => view.isPresenting,
    run: toggle,
  });
  commands.add({
    id: 'save-picture',
    label: 'Save a picture',
    icon: Camera,
    keywords: 'screenshot photo image png',
    run: save,
  });
  page.slots.add({
    slot: 'overlay',
    order: 100,
    render: () =>
      view.isPresenting
        ? presentationBar({
            isResting: restTimer === undefined,
            onSave: () => commands.run('save-picture'),
            onLeave: () => commands.run('present'),
          })
        : nothing,
  });
}
