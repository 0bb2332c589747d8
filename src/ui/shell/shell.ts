import { html, render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { screenMessageOf } from '../../editor/wording.js';
import { installTooltips } from '../kit/tooltips.js';
import { Commands } from './commands.js';
import { confirm, openDialog, type Dialog, type DialogOptions, type Question } from './dialogs.js';
import { Drops } from './drops.js';
import './layout.js';
import { Notifications, type Task, type TaskOptions, type ToastOptions } from './notifications.js';
import { Panels } from './panels.js';
import { Registry } from './registry.js';

export type Slot =
  | `top-${'left' | 'center' | 'right'}`
  | `bottom-${'center' | 'right'}`
  /** The tools and their settings. */
  | 'left'
  /** Covers the view and lets the pointer through: for labels and pins. */
  | 'overlay';

export interface SlotItem {
  readonly slot: Slot;
  readonly order?: number;
  readonly render: () => unknown;
}

/** The frame around the land: everything that features add to, with no knowledge of worlds. */
export class Shell {
  /** Whether a finger made the last press, or before any, whether one is likely to. */
  isTouch = matchMedia('(pointer: coarse)').matches;
  private isStale = false;
  private readonly dialogs = new Set<Dialog>();
  private readonly notifications = new Notifications();

  /** Renders all slots, panels and dialogs again, once for any number of calls in one task. */
  readonly refresh = (): void => {
    if (this.isStale) return;
    this.isStale = true;
    queueMicrotask(() => {
      this.isStale = false;
      render(this.layout(), this.root);
      for (const dialog of this.dialogs) dialog.refresh();
    });
  };

  readonly toast = (text: string, options?: ToastOptions): (() => void) =>
    this.notifications.toast(text, options);

  readonly report = (error: unknown): void => {
    if (!(error instanceof Error && error.name === 'InputError')) console.error(error);
    this.toast(screenMessageOf(error), { kind: 'error', id: 'error' });
    // A field whose value was refused shows the true one again.
    this.refresh();
  };

  /** Runs a change, and reports it if it is refused. */
  readonly attempt = (change: () => void): void => {
    try {
      change();
    } catch (error) {
      this.report(error);
    }
  };

  readonly slots = new Registry<SlotItem>(this.refresh);
  readonly commands = new Commands(this.refresh, this.report);
  readonly panels = new Panels(this.refresh, this.commands);
  readonly drops = new Drops(this.refresh);

  constructor(private readonly root: HTMLElement) {
    installTooltips();
    this.slots.add({ slot: 'top-right', order: 30, render: () => this.panels.renderButtons() });
    const notePointer = ({ pointerType }: PointerEvent) => {
      if (this.isTouch !== (pointerType === 'touch')) this.refresh();
      this.isTouch = pointerType === 'touch';
    };
    addEventListener('pointerdown', notePointer, true);
    addEventListener('error', ({ error }) => error instanceof Error && this.report(error));
    addEventListener('unhandledrejection', (event) => {
      event.preventDefault();
      this.report(event.reason);
    });
  }

  dialog(options: DialogOptions): Dialog {
    this.notifications.dismissPassing();
    const dialog = openDialog(options);
    this.dialogs.add(dialog);
    this.notifications.place();
    void dialog.closed.then(() => {
      this.dialogs.delete(dialog);
      this.notifications.place();
    });
    return dialog;
  }

  confirm(question: Question): Promise<boolean> {
    return confirm(question, (options) => this.dialog(options));
  }

  /** Runs long work with a progress bar. Gives undefined if it was cancelled, or failed and was reported. */
  async task<T>(
    label: string,
    work: (task: Task) => Promise<T>,
    options: TaskOptions = {},
  ): Promise<T | undefined> {
    try {
      return await this.notifications.task(label, work, options);
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  private layout(): unknown {
    const slot = (name: Slot) => {
      const items = this.slots.all.filter((item) => item.slot === name);
      const content = repeat(
        items,
        (item) => item,
        (item) => item.render(),
      );
      return html`<div class="slot slot-${name}">${content}</div>`;
    };
    return html`${slot('overlay')}
      <div class="frame">
        <div class="frame-top">${slot('top-left')}${slot('top-center')}${slot('top-right')}</div>
        ${slot('left')}
        <div class="frame-bottom">${slot('bottom-center')}</div>
        <div class="frame-right">${this.panels.renderOpen()}${slot('bottom-right')}</div>
      </div>
      ${this.drops.render()}`;
  }
}
