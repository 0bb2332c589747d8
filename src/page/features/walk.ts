/** Walk mode, and everyone's walkers. */
import { nothing } from 'lit';
import { Footprints } from 'lucide';
import type { Triple } from '../../base/vectors.js';
import type { PointerInput } from '../../editor/gesture.js';
import type { NumberField } from '../../editor/settings.js';
import { UPRIGHT } from '../../objects/types.js';
import { figureOf, WALKER } from '../../render/objects/figures.js';
import type { Stick } from '../../render/walk/controls.js';
import type { Walk } from '../../render/walk/walk.js';
import type { Presence } from '../../room/presence.js';
import { isDialogOpen, isTyping } from '../../ui/kit/shortcuts.js';
import { walkBar } from '../../ui/objects/walk-bar.js';
import { walkPad } from '../../ui/objects/walk-pad.js';
import { hintLine } from '../../ui/tools/hint-line.js';
import type { Page } from '../context.js';
import { sceneryDisplay } from './objects/display.js';

export const WALK = 'walk';
const TAG_HEIGHT = 1.9;
const ABILITIES: NumberField[] = [
  { type: 'number', name: 'speed', label: 'Speed', value: 5, min: 0.5, max: 30, step: 0.5, unit: 'm/s' },
  { type: 'number', name: 'jump', label: 'Jump', value: 1.2, min: 0, max: 10, step: 0.1, unit: 'm' },
  { type: 'number', name: 'slope', label: 'Slope limit', value: 45, min: 5, max: 85, step: 1, unit: '°' },
];

/** Returns the function that draws the walkers again, given one's own. */
function showWalkers(page: Page): (own?: Presence['walker']) => void {
  const { doc, room } = page;
  const display = sceneryDisplay(page);
  let [mine, hasShown]: [Presence['walker'] | undefined, boolean] = [undefined, false];
  const others = () =>
    room.peers.flatMap(({ presence: { walker, profile } }) =>
      walker && profile ? { ...walker, ...profile } : [],
    );

  async function draw(): Promise<void> {
    if (!(hasShown ||= mine !== undefined || others().length > 0)) return;
    const objects = await display.load();
    const figures = [
      ...others(),
      ...(mine ? [{ ...mine, author: doc.author, color: display.colorOf(doc.author) }] : []),
    ].map(({ position: [x, height, z], heading: turn, author, color }) => ({
      ...figureOf(WALKER, { id: author, author, x, z, height, fixed: true, turn, tilt: UPRIGHT }),
      color,
    }));
    objects.show('figures', figures);
  }

  room.presenceChanged.on(({ fields }) => fields.includes('walker') && void draw());
  for (const signal of [room.joined, room.left]) signal.on(() => void draw());
  page.labels.add(() =>
    others().map(({ position: [x, y, z], name, color }) => ({
      at: { x, y: y + TAG_HEIGHT, z },
      name: `${name} · walking`,
      color,
    })),
  );
  void draw();
  return (own) => {
    mine = own;
    void draw();
  };
}

export function install(page: Page): void {
  const { editor, room, view } = page;
  const display = sceneryDisplay(page);
  const drawWalkers = showWalkers(page);
  let current: { walk: Walk; resume: () => void; stick?: Stick } | undefined;

  function stop(): void {
    if (!current) return;
    const { walk, resume } = current;
    current = undefined;
    walk.end();
    resume();
    room.setPresence({ walker: undefined });
    drawWalkers();
  }

  async function begin(start: Triple, heading?: number): Promise<void> {
    const [{ Walk }, objects] = await Promise.all([import('../../render/walk/walk.js'), display.load()]);
    if (current || editor.toolId !== WALK) return;
    const values = editor.settings(WALK);
    const abilities = () => ({
      speed: Number(values.speed),
      jump: Number(values.jump),
      slope: Number(values.slope),
    });
    const walk = new Walk(view, objects, {
      start,
      heading,
      abilities,
      isTyping: (event) => isTyping(event) || isDialogOpen(),
    });
    current = { walk, resume: editor.suspend() };
    walk.controls.stickMoved.on((stick) => {
      if (current) current.stick = stick;
      page.refresh();
    });
    walk.fell.on(() => page.toast('You fell out of the world, and are back at the start.', { id: WALK }));
    walk.moved.on(() => {
      const walker: Presence['walker'] = { position: [...walk.walker.feet], heading: walk.heading };
      room.setPresence({ walker });
      drawWalkers(walk.showsFigure ? walker : undefined);
    });
  }

  function dropAt(input: PointerInput | undefined): void {
    const hit = input && display.editor.picker.pick(input.screen);
    const isOnObject =
      hit?.thing.kind === 'marker' || (hit?.isTop && hit.thing.kind === 'object' && !hit.thing.scattered);
    const start =
      hit && isOnObject
        ? hit.point
        : input?.ground && ([input.ground.x, input.ground.height, input.ground.z] as const);
    const heading = hit?.thing.kind === 'marker' ? hit.thing.turn : undefined;
    if (start) begin(start, heading).catch((error) => page.report(error));
  }

  page.tools.add({
    id: WALK,
    label: 'Walk',
    icon: Footprints,
    group: 'inspect',
    shortcut: 'Shift+G',
    description: 'Drops a person on the land, to try it at the size of a player.',
    hint: 'Click: walk from here',
    harmless: true,
    settings: ABILITIES,
    gesture: () => ({
      hover: (input) =>
        editor.setCursor(input?.ground && { x: input.ground.x, z: input.ground.z, inner: 0.4, outer: 2 }),
      finish: dropAt,
      dispose: stop,
    }),
  });
  page.commands.add({
    id: 'stop-walking',
    label: 'Stop walking',
    shortcut: 'Escape',
    section: 'tools',
    enabled: () => current !== undefined,
    run: stop,
  });

  function controls(): unknown {
    const hint = page.isTouch
      ? 'Left thumb: walk · Right thumb: look'
      : 'W A S D: walk · Drag: look · Space: jump · Shift: run · Wheel: first person';
    return [
      walkBar({
        abilities: ABILITIES,
        values: editor.settings(WALK),
        onInput: (name, value) => editor.setSetting(WALK, name, value),
        onStop: stop,
        onDone: () => page.canvas.focus(),
      }),
      hintLine(hint, page.isTouch),
    ];
  }
  page.slots.add({ slot: 'bottom-center', order: 80, render: () => (current ? controls() : nothing) });
  page.slots.add({
    slot: 'overlay',
    render: () =>
      current && page.isTouch ? walkPad(current.stick, () => current?.walk.controls.jump()) : nothing,
  });
}
