/** The ruler, and the position, height and slope under the pointer. */
import { Ruler } from 'lucide';
import type { PointerInput } from '../../editor/gesture.js';
import { measure, type Measurement, obstacleOn, type RulerEnds, RulerGesture } from '../../editor/ruler.js';
import { GroundHeights } from '../../render/objects/ground-heights.js';
import { LiveArea } from '../../ui/kit/index.js';
import { type CursorReading, cursorReading, metres, rulerReading } from '../../ui/objects/readings.js';
import type { Page } from '../context.js';
import { sceneryDisplay } from './objects/display.js';
import { WALK } from './walk.js';

const RULER_COLOR = '#ffe14d';
const BUSY_READING_MS = 250;

function addRuler(page: Page): void {
  const { editor, view } = page;
  // The drawn ground is coarse far from the camera, and would round a cliff off.
  const ground = new GroundHeights(view.streamer);
  let ends: RulerEnds | undefined;
  let measurement: Measurement | undefined;

  function show(next: RulerEnds | undefined): void {
    ends = next;
    measurement = ends && measure(ends, (x, z) => ground.at(x, z), editor.cell);
    const points =
      measurement && [measurement.from, measurement.to].map(({ x, z, height: y }) => ({ x, y, z }));
    view.setLine(
      'ruler ground',
      points && { points: points.map(({ x, z }) => ({ x, z })), color: '#ffffff', width: 1 },
    );
    view.setLine('ruler', points && { points, color: RULER_COLOR, handles: 5 });
    page.refresh();
  }

  function reading(): unknown {
    const { speed, slope } = editor.settings(WALK);
    const { sea, seaLevel } = view.environment.settings;
    const limits = { maxSlope: Number(slope), seaLevel: sea ? seaLevel : undefined };
    const obstacle = measurement && obstacleOn(measurement, limits);
    return rulerReading(measurement, { speed: Number(speed), maxSlope: limits.maxSlope, obstacle });
  }

  ground.changed.on(() => ends && show(ends));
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
    description: 'Measures distance, slope and walking time between two places.',
    hint: 'Drag: measure',
    harmless: true,
    panel: reading,
    gesture: () => new RulerGesture(show),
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

  let isQueued = false;
  function draw(): void {
    isQueued = false;
    reading.draw(cursorReading(editor.pointer && !editor.isSuspended ? read(editor.pointer) : undefined));
  }
  // Once a frame is enough, however fast the pointer reports. A gesture needs its frames for itself.
  function update(): void {
    if (isQueued) return;
    isQueued = true;
    if (editor.isBusy) setTimeout(draw, BUSY_READING_MS);
    else requestAnimationFrame(draw);
  }
  editor.pointerMoved.on(update);
  view.drawn.on(() => editor.pointer && update());
  // It goes when the pointer leaves the land, so any button above it would move just as the pointer arrived.
  page.slots.add({ slot: 'bottom-center', order: -20, render: () => reading.element });
}

export function install(page: Page): void {
  addRuler(page);
  addCursorReading(page);
}
