import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createElement, type IconNode } from 'lucide';

/** An icon from `lucide`, or one in its format: elements on a 24×24 grid. */
export type Icon = IconNode;

export const icon = (node: Icon): TemplateResult =>
  html`${guard([node], () => createElement(node, { class: 'icon', 'aria-hidden': 'true' }))}`;
