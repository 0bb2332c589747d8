import { html, nothing } from 'lit';
import { FileDown } from 'lucide';
import { InputError } from '../../base/input-error.js';
import type { GroundPoint } from '../../editor/gesture.js';
import { droppedFiles } from '../kit/file-drop.js';
import { emptyState } from '../kit/index.js';
import { Registry } from './registry.js';

export interface DropHandler {
  /** What it opens, to follow "a": "heightmap". */
  readonly label: string;
  readonly order?: number;
  readonly accepts: (files: File[]) => boolean | Promise<boolean>;
  readonly open: (files: File[], at?: GroundPoint) => unknown;
}

/** Files dropped on the page go to the first handler that accepts them. */
export class Drops extends Registry<DropHandler> {
  private isOver = false;

  async open(files: File[], at?: GroundPoint): Promise<void> {
    if (files.length === 0) throw new InputError('That folder holds no files.');
    for (const handler of this.all) {
      if (await handler.accepts(files)) return void (await handler.open(files, at));
    }
    throw new InputError(`${files[0].name} is not ${this.kinds()}.`);
  }

  listen(groundAt: (event: MouseEvent) => GroundPoint | undefined): void {
    const setOver = (isOver: boolean) => {
      if (isOver !== this.isOver) this.onChange();
      this.isOver = isOver;
    };
    addEventListener('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // A control that takes files of its own has claimed the event already.
      setOver(!event.defaultPrevented);
      event.preventDefault();
    });
    addEventListener('dragleave', () => setOver(false));
    addEventListener('drop', (event) => {
      setOver(false);
      if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
      event.preventDefault();
      const at = groundAt(event);
      void droppedFiles(event.dataTransfer).then((files) => this.open(files, at));
    });
  }

  render(): unknown {
    if (!this.isOver) return nothing;
    return html`<div class="drop-target">
      <div class="surface">${emptyState(FileDown, 'Drop to open', this.kinds())}</div>
    </div>`;
  }

  private kinds(): string {
    return new Intl.ListFormat('en', { type: 'disjunction' }).format(
      this.all.map(({ label }) => `a ${label}`),
    );
  }
}
