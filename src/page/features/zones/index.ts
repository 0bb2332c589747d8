/** Zones and paths: their tools, and what the outliner and F need of them. */
import { VectorSquare, Waypoints } from 'lucide';
import { OUTLINE_SHAPE, type OutlineShape } from '../../../editor/area/outline-gesture.js';
import { PathGesture } from '../../../editor/zones/path-gesture.js';
import { positionOfSpot, type ZoneHost } from '../../../editor/zones/reshaping.js';
import type { ZoneKind } from '../../../editor/zones/zone-editor.js';
import { ZoneGesture } from '../../../editor/zones/zone-gesture.js';
import { DEFAULT_ZONE_HEIGHT } from '../../../objects/zones/tools.js';
import { cornersOf } from '../../../objects/zones/types.js';
import { boundsOfCorners } from '../../../terrain/area/index.js';
import { button } from '../../../ui/kit/index.js';
import type { ToolEntry } from '../../../ui/tools/tools.js';
import { pathIntroduction } from '../../../ui/zones/panels.js';
import type { Page } from '../../context.js';
import { numberSetting } from '../../tool-fields.js';
import { guidesIn } from '../land/gesture-aids.js';
import { zoneDisplay } from './display.js';
import { pickedPanel } from './panels.js';

const PATH_HINTS: Record<PathGesture['state'], string> = {
  idle: 'Click: begin, or pick one',
  begun: 'Click: add the next point · Escape: stop',
  extending: 'Click: add a point, or the start to close the loop · Enter: finish',
  picked: 'Drag: move or add a point · Shift: move all · Click an end: extend',
};

const hostOf = (page: Page, tool: ZoneKind): ZoneHost => ({
  guides: guidesIn(page, `${tool} tool`),
  isHidden: ({ kind, id }) => page.hidden.has(kind, id),
  explain: (message) => page.toast(message, { id: tool, kind: 'warning' }),
});

function zoneEntry(page: Page): ToolEntry {
  const zones = zoneDisplay(page).editor;
  let gesture: ZoneGesture | undefined;
  return {
    id: 'zone',
    label: 'Zone',
    icon: VectorSquare,
    group: 'objects',
    shortcut: 'Shift+X',
    description: 'Marks out a trigger, a spawn area or any other volume for the game.',
    hint: () =>
      zones.picked
        ? 'Drag: move a corner, add one on a side, or move it all · Delete: remove'
        : (gesture?.outline.hint('draw a zone') ?? ''),
    settings: [
      OUTLINE_SHAPE,
      numberSetting('height', 'Height', [0.5, DEFAULT_ZONE_HEIGHT, 200], {
        ...{ unit: 'm', log: true, step: 0.1, visible: () => !zones.picked },
      }),
    ],
    panel: () => pickedPanel(page, () => zones.pick(undefined)),
    gesture: ({ values }) =>
      (gesture = new ZoneGesture(zones, {
        ...hostOf(page, 'zone'),
        shape: () => values.shape as OutlineShape,
        heading: () => page.view.camera.viewpoint.yaw,
        height: () => Number(values.height),
      })),
  };
}

function pathEntry(page: Page): ToolEntry {
  const zones = zoneDisplay(page).editor;
  let gesture: PathGesture | undefined;
  const finish = () => (gesture?.state === 'picked' ? zones.pick(undefined) : gesture?.stopDrawing());
  return {
    id: 'path',
    label: 'Path',
    icon: Waypoints,
    group: 'objects',
    shortcut: 'Shift+O',
    description: 'Draws a patrol route, or a fence, a wall or a row of lamps.',
    hint: () => PATH_HINTS[gesture?.state ?? 'idle'],
    panel: () => {
      if (zones.picked) return pickedPanel(page, finish);
      return gesture?.state === 'begun' ? button({ label: 'Stop', onClick: finish }) : pathIntroduction;
    },
    gesture: () => (gesture = new PathGesture(zones, hostOf(page, 'path'))),
  };
}

export function install(page: Page): void {
  const display = zoneDisplay(page);
  const zones = display.editor;
  for (const entry of [zoneEntry, pathEntry]) page.tools.add(entry(page));
  // For tests and the console.
  Object.assign(page, { zones: display });
  zones.changed.on(page.refreshAtRest);
  for (const kind of ['zone', 'path'] as const) {
    const picked = () => (zones.picked?.kind === kind ? zones.picked : undefined);
    page.selections.add({
      kind,
      id: () => picked()?.id,
      bounds() {
        const drawn = picked();
        return drawn && boundsOfCorners(cornersOf(drawn).map(positionOfSpot));
      },
      pick(id) {
        page.tools.select(kind);
        if (page.editor.toolId === kind) zones.pick({ kind, id });
      },
    });
  }
}
