import type { WorldDoc } from '../../../doc/world-doc.js';
import type { Icon } from '../../../ui/kit/index.js';
import { Registry } from '../../../ui/shell/registry.js';

/** A way to begin a world. The home screen shows each as a card. */
export interface Starter {
  readonly label: string;
  readonly description: string;
  readonly icon: Icon;
  readonly order?: number;
  readonly create: (options: { blocks: [number, number]; seed: number }) => WorldDoc | Promise<WorldDoc>;
}

export const starters = new Registry<Starter>(() => {});
