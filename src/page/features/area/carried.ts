/** Shows the things on a floating area where it floats, and hides those that a move takes from their places. */
import type { HeldClip } from '../../../editor/area/held-clip.js';
import type { AreaMover } from '../../../editor/area/mover.js';
import { spotsOf } from '../../../engine/clips/carried.js';
import { UPRIGHT, type WorldObject } from '../../../objects/types.js';
import type { Accents } from '../../../render/objects/batch.js';
import { figureOf, FLAG } from '../../../render/objects/figures.js';
import type { ObjectView } from '../../../render/objects/object-view.js';
import type { Position } from '../../../terrain/tools/mirror.js';
import type { Page } from '../../context.js';
import { sceneryDisplay } from '../objects/display.js';
import { linesIn } from './display.js';

/** Of the zones and paths that go along, this many are outlined. */
const MAX_LINES = 24;

/** A clip's things as they are drawn, where they were taken. */
interface Load {
  readonly clip: HeldClip;
  readonly objects: readonly WorldObject[];
  readonly lines: readonly (readonly Position[])[];
}

function loadOf(clip: HeldClip, repeats: readonly WorldObject[], author: string): Load {
  const { objects, things } = clip.contents;
  const flags = things.flatMap(({ edit }, index) => {
    if (edit.tool !== 'marker') return [];
    const [[x, z]] = spotsOf(edit);
    const pose = { x, z, height: Number(edit.y ?? edit.above ?? 0), fixed: edit.y !== undefined };
    return figureOf(FLAG, {
      ...pose,
      turn: Number(edit.turn ?? 0),
      tilt: UPRIGHT,
      id: String(index),
      author,
    });
  });
  const keys = keysOf(clip);
  const pieces = repeats.filter(({ id }) => keys.has(id.slice(0, id.lastIndexOf('/'))));
  const lines = things.flatMap(({ edit }) => {
    const corners =
      edit.tool === 'zone' || edit.tool === 'path' ? spotsOf(edit).map(([x, z]) => ({ x, z })) : [];
    return corners.length === 0
      ? []
      : [edit.tool === 'zone' || edit.closed ? [...corners, corners[0]] : corners];
  });
  return { clip, objects: [...objects, ...flags, ...pieces], lines: lines.slice(0, MAX_LINES) };
}

/** As `page.hidden` takes them. */
const keysOf = ({ contents: { objects, things } }: HeldClip): Set<string> =>
  new Set([
    ...objects.map(({ id }) => `object:${id}`),
    ...things.flatMap(({ id, edit }) => (id === undefined ? [] : `${edit.tool}:${id}`)),
  ]);

export function showCarried(page: Page, mover: AreaMover): void {
  const { doc, editor, hidden } = page;
  const display = sceneryDisplay(page);
  const drawLines = linesIn(page, 'carried');
  let objectView: ObjectView | undefined;
  let load: Load | undefined;
  /** The models that paths and roads repeat, as they were drawn before any was hidden. */
  let repeats: WorldObject[] | undefined;
  /** Where the objects were last stood on the ground one by one. A drag only shifts them from there as a whole. */
  let stood: { key: string; middle: Position; turn: number; lift: number } | undefined;

  const accentOf: Accents = ({ model }) => (model === FLAG ? [display.colorOf(doc.author), 0.9] : undefined);

  function take(clip: HeldClip | undefined): void {
    repeats = clip && (repeats ?? objectView?.repeated);
    load = clip && loadOf(clip, repeats ?? [], doc.author);
    stood = undefined;
    hidden.setCarried(clip && mover.kind === 'move' ? keysOf(clip) : new Set());
    for (const model of new Set(load?.objects.map(({ model }) => model)))
      if (model !== FLAG) display.request(model);
    objectView?.clear('carried');
    drawLines([], '');
  }

  function show(): void {
    const { clip, placement, middle, motion } = mover;
    if (clip && !objectView)
      return void display.load().then((loaded) => ((objectView = loaded), show()), page.report);
    // Whatever the area passes over need not ride every preview of the drag.
    objectView?.groundHeights.setHeld(clip !== undefined && editor.isBusy);
    if (clip !== load?.clip) take(clip);
    if (!load || !objectView || !middle) return;
    drawLines(
      load.lines.map((line) => line.map(({ x, z }) => motion.forward(x, z))),
      '#ffffff',
      1.5,
    );
    const lift = mover.carry.includes('heights') ? placement.lift + mover.sitting : 0;
    const key = JSON.stringify([placement, lift]);
    if (!stood && editor.isBusy && mover.kind !== 'paste') {
      // The land under them has not moved yet, so only where they were taken do they find their own ground.
      objectView.show('carried', load.objects, accentOf);
      stood = { key: '', middle: load.clip.contents.middle, turn: 0, lift: 0 };
    }
    if (stood && editor.isBusy) {
      if (key === stood.key) return;
      const [from, to] = [
        { ...stood.middle, y: stood.lift },
        { ...middle, y: lift },
      ];
      objectView.carry({ from, to, turn: placement.turn - stood.turn });
      stood.key = '';
    } else if (key !== stood?.key) {
      objectView.show('carried', load.clip.posesOf(load.objects, placement, lift), accentOf);
      stood = { key, middle, turn: placement.turn, lift };
    }
  }
  mover.changed.on(show);
  editor.changed.on(show);
}
