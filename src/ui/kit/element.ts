import { type CSSResult, LitElement, render } from 'lit';

/** Adds rules to the page's one style scope. Call it once, at module level, and prefix the class names. */
export function adoptStyles({ styleSheet }: CSSResult): void {
  if (styleSheet) document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet];
}

interface Source {
  on(listener: () => void): () => void;
}

/** A component in the light DOM, so that the page's styles, labels and focus order reach into it. */
export class UiElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Renders again whenever `source` fires while the element is in the page. */
  protected watch(source: Source): void {
    let stop: (() => void) | undefined;
    this.addController({
      hostConnected: () => void (stop ??= source.on(() => this.requestUpdate())),
      hostDisconnected: () => {
        stop?.();
        stop = undefined;
      },
    });
  }
}

/** A part of the screen that is drawn by itself, more often than the shell. Put its `element` in a slot. */
export class LiveArea {
  readonly element = document.createElement('div');

  constructor(className?: string) {
    if (className) this.element.className = className;
  }

  draw(content: unknown): void {
    render(content, this.element);
  }
}
