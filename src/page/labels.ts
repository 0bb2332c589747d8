import type { Point3 } from '../base/vectors.js';
import type { Pixel } from '../editor/gesture.js';
import type { TerrainView } from '../render/view.js';
import { LiveArea } from '../ui/kit/index.js';
import { type Label, labelLayer, markerLabelAt } from '../ui/labels/labels.js';
import type { Shell } from '../ui/shell/shell.js';

/** Of the markers in view, the nearest ones get a label. */
const MAX_MARKERS = 60;

type Source = () => readonly (Label & { readonly at: Point3 })[];

/** Every feature's labels, laid out together after each frame so that a tag covers none. */
export class Labels {
  private readonly sources: Source[] = [];
  private readonly layer = new LiveArea();

  constructor(private readonly page: Pick<Shell, 'slots'> & { readonly view: TerrainView }) {
    page.slots.add({ slot: 'overlay', order: 0, render: () => this.layer.element });
    page.view.drawn.on(() => this.draw());
  }

  add(source: Source): void {
    this.sources.push(source);
  }

  /** The id of the marker whose label is under a pixel of the view. */
  markerAt({ x, y }: Pixel): string | undefined {
    const { left, top } = this.page.view.canvas.getBoundingClientRect();
    return markerLabelAt(this.layer.element, left + x, top + y);
  }

  draw(): void {
    const { lens } = this.page.view;
    const inView = this.sources
      .flatMap((source) => source())
      .map((label) => ({ ...label, ...lens.project(label.at), depth: lens.depthOf(label.at) }))
      .filter(({ onScreen }) => onScreen);
    const markers = inView.filter(({ marker }) => marker).sort((a, b) => b.depth - a.depth);
    this.layer.draw(labelLayer([...markers.slice(-MAX_MARKERS), ...inView.filter(({ marker }) => !marker)]));
  }
}
