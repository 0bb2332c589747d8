/** Keeps the minimap current for as long as it shows. */
import { nothing } from 'lit';
import { Map as MapIcon } from 'lucide';
import { whoIsIn } from '../../../editor/people.js';
import { topViewOf } from '../../../editor/review/top-view.js';
import { centreOf } from '../../../terrain/space.js';
import { type Dot, Minimap, MINIMAP_PIXELS, type Viewer } from '../../../ui/talk/minimap.js';
import type { Page } from '../../context.js';
import { readPreference, writePreference } from '../../preferences.js';
import { cameraOf } from './following.js';
import { flyTo } from './overlay.js';

const PREFERENCE = 'minimap';
const REDRAW_MS = 600;
/** How many of the log's latest edits get a dot. */
const LATEST_EDITS = 300;
const [SEA, LAND] = [
  [70, 115, 150],
  [158, 170, 136],
];

function latestChanges({ doc }: Page): Dot[] {
  const whoIs = whoIsIn(doc);
  return doc.log.edits.slice(-LATEST_EDITS).flatMap((edit) => {
    if (!edit.footprint || !doc.log.isInForce(edit)) return [];
    const [x, z] = centreOf(edit.footprint);
    return { x, z, color: whoIs(edit.author).color };
  });
}

function viewers({ doc, editor: { cell }, room, view }: Page): Viewer[] {
  const others = room.peers.flatMap((peer) => {
    const [camera, { profile }] = [cameraOf(peer), peer.presence];
    return camera && profile ? { ...camera, ...profile } : [];
  });
  const me = { ...view.camera.viewpoint, ...whoIsIn(doc)(doc.author) };
  return [...others, me].map((viewer) => ({ ...viewer, x: viewer.x / cell, z: viewer.z / cell }));
}

/** Returns the map, and the function that stops its upkeep. */
function openMinimap(page: Page): { canvas: HTMLCanvasElement; close: () => void } {
  const { doc, editor, room, view, world } = page;
  const minimap = new Minimap((x, z) => flyTo(page, { x: x * editor.cell, z: z * editor.cell }));
  const drawPeople = () => minimap.draw(viewers(page));
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function drawLand(): Promise<void> {
    await world.settled();
    timer = undefined;
    const { sea, seaLevel } = doc.settings;
    const picture = await topViewOf(world.terrain, MINIMAP_PIXELS, (metres) =>
      sea && metres < seaLevel ? SEA : LAND,
    );
    minimap.setLand(picture, world.terrain.layout?.blocks ?? [], latestChanges(page));
    drawPeople();
  }

  const subscriptions = [
    doc.changed.on(() => (timer ??= setTimeout(() => void drawLand(), REDRAW_MS))),
    view.camera.moved.on(drawPeople),
    room.left.on(drawPeople),
    room.presenceChanged.on(({ fields }) => fields.includes('camera') && drawPeople()),
    () => clearTimeout(timer),
  ];
  void drawLand();
  return { canvas: minimap.canvas, close: () => subscriptions.forEach((stop) => stop()) };
}

export function installMinimap(page: Page): void {
  let open = readPreference(PREFERENCE).isShown === true ? openMinimap(page) : undefined;
  page.commands.add({
    id: 'minimap',
    label: 'Minimap',
    icon: MapIcon,
    shortcut: 'M',
    menu: 'view',
    checked: () => open !== undefined,
    run() {
      open?.close();
      open = open ? undefined : openMinimap(page);
      writePreference(PREFERENCE, { isShown: open !== undefined });
      page.refresh();
    },
  });
  page.slots.add({ slot: 'bottom-right', order: 80, render: () => open?.canvas ?? nothing });
}
