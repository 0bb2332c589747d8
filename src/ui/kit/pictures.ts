import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createElement, type IconNode } from 'lucide';
import { until } from 'lit/directives/until.js';
import type { Pixels } from '../../objects/types.js';

/** An icon from `lucide`, or one in its format: elements on a 24×24 grid. */
export type Icon = IconNode;

export const icon = (node: Icon): TemplateResult =>
  html`${guard([node], () => createElement(node, { class: 'icon', 'aria-hidden': 'true' }))}`;

export function canvasOf({ width, height, data }: Pixels): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return canvas;
}

/** Shows a picture once it is made. It is made again only when `key` changes. */
export const lazyPicture = (key: unknown, make: () => Promise<Pixels | undefined>): unknown =>
  guard([key], () => until(make().then((picture) => picture && canvasOf(picture))));
