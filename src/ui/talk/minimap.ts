/** The land from above, with its blocks, the latest changes and everyone's place. */
import { css } from 'lit';
import { clamp } from '../../base/clamp.js';
import type { TopView } from '../../editor/review/top-view.js';
import { type Block, BLOCK_CELLS } from '../../terrain/space.js';
import { adoptStyles } from '../kit/index.js';

adoptStyles(css`
  .minimap {
    display: block;
    width: min(184px, 34vw);
    cursor: pointer;
  }
  @media (max-width: 700px) {
    .frame:has(.side-panel) .minimap {
      display: none;
    }
  }
`);

export const MINIMAP_PIXELS = 184;
const MARGIN = 8;
const SHARPNESS = 2;

/** In cells. */
export interface Dot {
  readonly x: number;
  readonly z: number;
  readonly color: string;
}

export interface Viewer extends Dot {
  readonly name: string;
  /** Degrees clockwise from north, if they have a camera. */
  readonly yaw?: number;
}

export class Minimap {
  readonly canvas = Object.assign(document.createElement('canvas'), {
    className: 'surface minimap',
    role: 'img',
    ariaLabel: 'Map of the land',
    width: SHARPNESS * MINIMAP_PIXELS,
    height: SHARPNESS * MINIMAP_PIXELS,
  });
  /** The land with its blocks and changes, which is drawn again less often than the people are. */
  private readonly ground = new OffscreenCanvas(this.canvas.width, this.canvas.height);
  /** Pixels a cell, and the cell at the top left. */
  private frame = { scale: 1, x: 0, z: 0 };
  private viewers: readonly Viewer[] = [];

  constructor(onPick: (x: number, z: number) => void) {
    const cellsAt = ({ offsetX, offsetY }: MouseEvent) => {
      const { scale, x, z } = this.frame;
      const cellsPerPixel = MINIMAP_PIXELS / this.canvas.clientWidth / scale;
      return [x + offsetX * cellsPerPixel, z + offsetY * cellsPerPixel] as const;
    };
    this.canvas.addEventListener('click', (event) => onPick(...cellsAt(event)));
    this.canvas.addEventListener('pointermove', (event) => {
      const [x, z] = cellsAt(event);
      const near = this.viewers.filter(
        (viewer) => Math.hypot(viewer.x - x, viewer.z - z) * this.frame.scale < 8,
      );
      this.canvas.title = near.map(({ name }) => name).join(', ');
    });
  }

  setLand(view: TopView | undefined, blocks: readonly Block[], changes: readonly Dot[]): void {
    const pen = penOf(this.ground);
    if (!view) return;
    const [width, depth] = [view.width * view.stride, view.height * view.stride];
    const scale = (MINIMAP_PIXELS - 2 * MARGIN) / Math.max(width, depth);
    const half = MINIMAP_PIXELS / 2 / scale;
    this.frame = { scale, x: view.x + width / 2 - half, z: view.z + depth / 2 - half };

    const picture = new OffscreenCanvas(view.width, view.height);
    picture.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(view.data), view.width), 0, 0);
    pen.drawImage(picture, ...this.pixelOf(view), width * scale, depth * scale);
    const side = BLOCK_CELLS * scale;
    pen.strokeStyle = 'rgb(0 0 0 / 0.25)';
    pen.lineWidth = 0.5;
    for (const [x, z] of side > 4 ? blocks : [])
      pen.strokeRect(...this.pixelOf({ x: x * BLOCK_CELLS, z: z * BLOCK_CELLS }), side, side);
    for (const change of changes) {
      pen.fillStyle = change.color;
      pen.fill(disc(...this.pixelOf(change), 1.8));
    }
  }

  draw(viewers: readonly Viewer[]): void {
    this.viewers = viewers;
    const pen = penOf(this.canvas);
    pen.drawImage(this.ground, 0, 0, MINIMAP_PIXELS, MINIMAP_PIXELS);
    for (const viewer of viewers) {
      const [x, y] = this.pixelOf(viewer).map((at) => clamp(at, 5, MINIMAP_PIXELS - 5));
      if (viewer.yaw !== undefined) {
        const heading = ((viewer.yaw - 90) * Math.PI) / 180;
        const wedge = new Path2D(`M${x} ${y}`);
        wedge.arc(x, y, 20, heading - 0.55, heading + 0.55);
        pen.fillStyle = `${viewer.color}88`;
        pen.fill(wedge);
      }
      pen.fillStyle = '#fff';
      pen.fill(disc(x, y, 5.5));
      pen.fillStyle = viewer.color;
      pen.fill(disc(x, y, 4));
    }
  }

  private pixelOf({ x, z }: { x: number; z: number }): [number, number] {
    return [(x - this.frame.x) * this.frame.scale, (z - this.frame.z) * this.frame.scale];
  }
}

function disc(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** Clears the canvas, and gives a context that draws in CSS pixels. */
function penOf(canvas: HTMLCanvasElement | OffscreenCanvas): CanvasRenderingContext2D {
  const pen = (canvas as HTMLCanvasElement).getContext('2d')!;
  pen.setTransform(SHARPNESS, 0, 0, SHARPNESS, 0, 0);
  pen.clearRect(0, 0, MINIMAP_PIXELS, MINIMAP_PIXELS);
  return pen;
}
