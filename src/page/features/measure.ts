/** The ruler, and the position, height and slope under the pointer. */
import { Ruler } from 'lucide';
import type { PointerInput } from '../../editor/gesture.js';
import { type Measurement, RulerGesture } from '../../editor/ruler.js';
import { LiveArea } from '../../ui/kit/index.js';
import { type CursorReading, cursorReading, metres, rulerReading } from '../../ui/objects/readings.js';
import type { Page } from '../context.js';
import { sceneryDisplay } from './objects/display.js';
import { WALK } from './walk.js';

const RULER_COLOR = '#ffe14d';

function addRuler(page: Page): void {
  const { editor, view } = page;
  let measurement: Measurement | undefined;

  function show(next: Measurement | undefined): void {
    measurement = next;
    const points = next && [next.from, next.to].map(({ x, z, height: y }) => ({ x, y, z }));
    view.setLine(
      'ruler ground',
      points && { points: points.map(({ x, z }) => ({ x, z })), color: '#ffffff', width: 1 },
    );
    view.setLine('ruler', points && { points, color: RULER_COLOR, handles: 5 });
    page.refresh();
  }

  page.labels.add(() => {
    if (!measurement) return [];
    const { from, to, straight } = measurement;
    const at = { x: (from.x + to.x) / 2, y: (from.height + to.height) / 2, z: (from.z + to.z) / 2 };
    return [{ at, name: metres(straight), color: RULER_COLOR }];
  });
  page.tools.add({
    id: 'ruler',
    label: 'Ruler',
    icon: Ruler,
    group: 'inspect',
    shortcut: 'U',
    description: 'Measures distance, rise and walking time between two places.',
    hint: 'Drag: measure',
    harmless: true,
    panel: () => rulerReading(measurement, Number(editor.settings(WALK).speed)),
    gesture: () => new RulerGesture((x, z) => view.heightAt(x, z), show),
  });
}

function addCursorReading(page: Page): void {
  const { doc, editor, view } = page;
  const reading = new LiveArea('wide-only');

  function read({ screen: { x, y } }: PointerInput): CursorReading | undefined {
    const ground = view.pick(x, y);
    const display = sceneryDisplay(page);
    const thing = ground && !editor.isBusy ? display.pick(x, y) : undefined;
    const author = thing && doc.authors().find(({ id }) => id === thing.author);
    return (
      ground && {
        ...ground,
        thing: thing && [display.nameOf(thing), author?.name].filter(Boolean).join(' · '),
      }
    );
  }

  // Once a frame is enough, however fast the pointer reports.
  let isQueued = false;
  function update(): void {
    if (isQueued) return;
    isQueued = true;
    requestAnimationFrame(() => {
      isQueued = false;
      reading.draw(cursorReading(editor.pointer && !editor.isSuspended ? read(editor.pointer) : undefined));
    });
  }
  editor.pointerMoved.on(update);
  view.drawn.on(() => editor.pointer && update());
  page.slots.add({ slot: 'bottom-center', order: 85, render: () => reading.element });
}

export function install(page: Page): void {
  addRuler(page);
  addCursorReading(page);
}
