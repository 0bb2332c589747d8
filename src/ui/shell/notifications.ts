import { css, html, nothing, render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { X } from 'lucide';
import { TONE_ICONS } from '../kit/feedback.js';
import { adoptStyles, button, icon, iconButton, progressBar, type Tone } from '../kit/index.js';

adoptStyles(css`
  .notifications {
    position: fixed;
    inset: 64px 0 auto;
    align-items: center;
    gap: 6px;
    width: min(480px, 100vw - 16px);
    margin: 0 auto;
    pointer-events: none;
  }
  /* In the middle of a window this narrow they would cover the tool panel, so they move right as far as need be. */
  @media (min-width: 701px) and (max-width: 1240px) {
    body:has(.tool-panel) > .notifications {
      --tools: calc(3 * var(--control) + 256px);
      inset-inline: var(--tools) 60px;
      width: auto;
      max-width: 480px;
      margin-left: max(0px, 50vw - 240px - var(--tools));
    }
    body:has(.tool-panel):has(.side-panel) > .notifications {
      right: clamp(60px, 100vw - var(--tools) - 400px, 340px);
    }
  }
  .toast {
    max-width: 100%;
    min-height: 42px;
    padding: 4px 4px 4px 12px;
    overflow-wrap: anywhere;
    animation: appear 0.15s ease-out;
  }
  .toast > .icon {
    color: var(--tone);
  }
  .toast > .grow {
    gap: 6px;
    padding: 5px 0;
  }
  .toast.task {
    width: 340px;
    padding-right: 12px;
  }
  dialog .task.background {
    display: none;
  }
`);

interface Action {
  readonly label: string;
  readonly run: () => unknown;
}

export interface ToastOptions {
  readonly kind?: Tone;
  readonly action?: Action;
  /** Stays until it is dismissed. Errors do so unless told otherwise. */
  readonly sticky?: boolean;
  /** Replaces the toast of the same id. The text is the id if none is given. */
  readonly id?: string;
}

export interface Task {
  readonly signal: AbortSignal;
  readonly progress: (fraction: number | undefined, text?: string) => void;
}

export interface TaskOptions {
  /** True if omitted. Work that changes anything must check its signal first. */
  readonly cancellable?: boolean;
  /** Takes Cancel's place, for work that goes on whatever the user does. Such work stays out of dialogs. */
  readonly wayOut?: Action;
}

const MAX_TOASTS = 4;
const TOAST_MS = 4000;
const READING_MS_PER_CHARACTER = 50;
/** Work that ends sooner never shows its progress. */
const TASK_DELAY_MS = 250;

/** Toasts, and the progress of long work. */
export class Notifications {
  private readonly element = Object.assign(document.createElement('div'), {
    className: 'notifications stack',
    role: 'status',
    ariaAtomic: 'false',
  });
  private readonly toasts = new Map<string, () => unknown>();
  private readonly passing = new Set<() => void>();
  private readonly tasks = new Set<() => unknown>();

  constructor() {
    this.place();
  }

  /** Moves into the topmost dialog, since everything outside it is dimmed and inert. */
  place(): void {
    const parent = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
    if (this.element.parentElement !== parent) parent.append(this.element);
  }

  /** Earlier news must not cover a new dialog's controls. Errors and lasting warnings stay. */
  dismissPassing(): void {
    for (const dismiss of [...this.passing]) dismiss();
  }

  /** Returns the function that dismisses it. */
  toast(text: string, options: ToastOptions = {}): () => void {
    const { kind = 'info', action, sticky = kind === 'error', id = text } = options;
    const dismiss = () => {
      if (this.toasts.get(id) === view) this.toasts.delete(id);
      this.passing.delete(dismiss);
      this.refresh();
    };
    const act = () => {
      dismiss();
      return action?.run();
    };
    const view = () =>
      html`<div class="surface toast row tone-${kind}">
        ${icon(TONE_ICONS[kind])}
        <div class="grow">${text}</div>
        ${action && button({ label: action.label, onClick: act })}
        ${iconButton({ label: 'Dismiss', icon: X, onClick: dismiss })}
      </div>`;
    this.toasts.set(id, view);
    if (kind === 'success' || !sticky) this.passing.add(dismiss);
    if (!sticky) setTimeout(dismiss, TOAST_MS * (action ? 2 : 1) + text.length * READING_MS_PER_CHARACTER);
    this.refresh();
    return dismiss;
  }

  /** Shows the progress of `work`. Gives undefined as soon as the user cancels it. */
  async task<T>(
    label: string,
    work: (task: Task) => Promise<T>,
    { cancellable = true, wayOut }: TaskOptions,
  ): Promise<T | undefined> {
    const controller = new AbortController();
    let state: { fraction?: number; text?: string } = {};
    const action = wayOut ?? (cancellable && { label: 'Cancel', run: () => controller.abort() });
    const view = () =>
      html`<div class="surface toast task row ${wayOut ? 'background' : ''}">
        <div class="grow stack">${state.text ?? label}${progressBar(label, state.fraction)}</div>
        ${action ? button({ label: action.label, onClick: action.run }) : nothing}
      </div>`;
    const progress = (fraction?: number, text?: string) => {
      state = { fraction, text };
      this.refresh();
    };
    const timer = setTimeout(() => {
      this.tasks.add(view);
      this.refresh();
    }, TASK_DELAY_MS);
    const { signal } = controller;
    const cancelled = new Promise<undefined>((resolve) => (signal.onabort = () => resolve(undefined)));
    try {
      return await Promise.race([cancelled, work({ signal, progress })]);
    } finally {
      clearTimeout(timer);
      this.tasks.delete(view);
      this.refresh();
    }
  }

  private refresh(): void {
    const views = [...this.tasks, ...[...this.toasts.values()].slice(-MAX_TOASTS)];
    this.place();
    render(
      repeat(
        views,
        (view) => view,
        (view) => view(),
      ),
      this.element,
    );
  }
}
