/** What the tools have selected, so that F can frame it and the outliner can show and change it. */
import type { Bounds } from '../terrain/space.js';
import { Registry } from '../ui/shell/registry.js';

export interface ToolSelection {
  /** What the tool selects, by the name of its edit: `zone`, `lake`. */
  readonly kind: string;
  readonly order?: number;
  /** The ground that the selection covers, in metres, and the heights that it spans if it is not flat on the ground. */
  readonly bounds?: () => (Bounds & { readonly minY?: number; readonly maxY?: number }) | undefined;
  /** The id of the one that is selected, for a kind that the outliner lists. The outliner knows its bounds. */
  readonly id?: () => string | undefined;
  /** Takes up the tool and selects the one with this id. */
  readonly pick?: (id: string) => void;
}

export class Selections extends Registry<ToolSelection> {
  /** Those of the first tool that has something selected. */
  get bounds(): ReturnType<NonNullable<ToolSelection['bounds']>> {
    for (const selection of this.all) {
      const bounds = selection.bounds?.();
      if (bounds) return bounds;
    }
    return undefined;
  }

  of(kind: string): ToolSelection | undefined {
    return this.all.find((selection) => selection.kind === kind);
  }
}
