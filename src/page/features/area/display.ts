/** Draws the selected area on the land, and each teammate's in their colour. */
import type { AreaMover } from '../../../editor/area/mover.js';
import type { AreaSelection } from '../../../editor/area/selection.js';
import type { Drape } from '../../../render/view.js';
import { MAX_AREA_LINES, MAX_AREA_LINE_POINTS } from '../../../room/presence.js';
import type { Peer } from '../../../room/room.js';
import { channelsOf } from '../../../terrain/paint/layers.js';
import { grow, toCentimetres } from '../../../terrain/space.js';
import type { Position } from '../../../terrain/tools/mirror.js';
import type { Page } from '../../context.js';
import { AREA } from './tool.js';

type Lines = readonly (readonly Position[])[];

const TINT_SIDE = 128;
const TINT_OPACITY = 0.2;

const ownColor = ({ doc }: Page): string =>
  doc.authors().find(({ id }) => id === doc.author)?.color ?? '#ffffff';

/** A named set of lines in the view, which each call of the result replaces. */
export function linesIn(
  { editor, view }: Page,
  name: string,
): (lines: Lines, color: string, width?: number) => void {
  let shown = 0;
  return (lines, color, width) => {
    for (let index = 0; index < Math.max(shown, lines.length); index++) {
      const points = lines.at(index)?.map(({ x, z }) => ({ x, z }));
      view.setLine(
        `${name}.${index}`,
        points && { points, color, width, coarse: editor.isBusy && editor.toolId === AREA },
      );
    }
    shown = lines.length;
  };
}

/** A picture of how strongly the area acts, so that its inside and its feather can be seen. */
function tintOf(selection: AreaSelection, cell: number, color: string): Drape | undefined {
  const { area, bounds: inner } = selection;
  if (!area || !inner) return undefined;
  const bounds = grow(inner, (area.feather + 2) * cell);
  const rgb = channelsOf(color);
  const data = new Uint8Array(4 * TINT_SIDE * TINT_SIDE);
  for (let pixel = 0; pixel < TINT_SIDE * TINT_SIDE; pixel++) {
    const x = bounds.minX + (((pixel % TINT_SIDE) + 0.5) / TINT_SIDE) * (bounds.maxX - bounds.minX);
    const z = bounds.minZ + ((Math.floor(pixel / TINT_SIDE) + 0.5) / TINT_SIDE) * (bounds.maxZ - bounds.minZ);
    data.set(rgb, 4 * pixel);
    data[4 * pixel + 3] = 255 * selection.weightAt({ x, z });
  }
  return { bounds, image: { width: TINT_SIDE, height: TINT_SIDE, data }, opacity: TINT_OPACITY };
}

/** Tells teammates where the area's edge is. Of a very detailed one they get fewer corners. */
function shareRim({ room }: Page, lines: Lines): void {
  const rim = lines.slice(0, MAX_AREA_LINES).map((line) => {
    const stride = Math.ceil(line.length / (MAX_AREA_LINE_POINTS - 1));
    return line
      .filter((_, index) => index % stride === 0 || index === line.length - 1)
      .map(({ x, z }) => ({ x: toCentimetres(x), z: toCentimetres(z) }));
  });
  room.setPresence({ area: rim.length > 0 ? { rim } : undefined });
}

/** The tint shows only with the area tool, and gives way while `isPreviewing`, so that the land's own colours show. */
export function showOwnArea(
  page: Page,
  selection: AreaSelection,
  mover: AreaMover,
  isPreviewing: () => boolean,
): void {
  const { editor, view } = page;
  const drawRim = linesIn(page, 'own area');
  let color = '';
  let tinted: AreaSelection['area'];

  function showRim(): void {
    const rim = page.mayEdit && !editor.isSuspended ? mover.rim : [];
    drawRim(rim, color, 3);
    shareRim(page, rim);
  }

  function showTint(): void {
    const isShown = editor.toolId === AREA && !editor.isSuspended && !mover.isFloating && !isPreviewing();
    const wanted = isShown ? selection.area : undefined;
    if (wanted === tinted) return;
    tinted = wanted;
    page.attempt(() => view.setDrape(AREA, wanted && tintOf(selection, editor.cell, color)));
  }

  function showAll(): void {
    if (selection.area || mover.isFloating) color = ownColor(page);
    showRim();
    showTint();
  }
  selection.changed.on(showAll);
  editor.changed.on(showAll);
  mover.changed.on(() => (editor.isBusy ? showRim() : showAll()));
  view.beforeFrame.on(showTint);
}

export function showOthersAreas(page: Page): void {
  const { room, view } = page;
  const drawers = new Map<string, ReturnType<typeof linesIn>>();
  function show({ id, presence: { area, profile } }: Peer): void {
    if (!drawers.has(id)) drawers.set(id, linesIn(page, `area of ${id}`));
    drawers.get(id)!(area && profile ? area.rim : [], profile?.color ?? '');
  }
  room.presenceChanged.on(
    ({ peer, fields }) => fields.some((name) => name === 'area' || name === 'profile') && show(peer),
  );
  room.joined.on(show);
  room.peers.forEach(show);
  room.left.on(({ id }) => {
    drawers.get(id)?.([], '');
    drawers.delete(id);
  });
  page.labels.add(() =>
    room.peers.flatMap(({ presence: { area, profile } }) => {
      const at = area?.rim[0]?.[0];
      if (!at || !profile) return [];
      return {
        name: `${profile.name}’s area`,
        color: profile.color,
        at: { ...at, y: view.heightAt(at.x, at.z) ?? 0 },
      };
    }),
  );
}
