/** Shows the world's water, and adds the Lake tool. */
import { lakesOf, waterLookOf } from '../../../doc/kinds/water.js';
import { type Basin, LakeGesture } from '../../../editor/land/lake-gesture.js';
import { MAX_OBJECT_NAME_LENGTH } from '../../../objects/parameters.js';
import { around } from '../../../render/geometry.js';
import { MAX_HEIGHT_METRES } from '../../../terrain/space.js';
import { droughtMessage, isFlood, type Lake } from '../../../terrain/water/lake.js';
import { hasOwnLook, isSameLook, lookOver } from '../../../terrain/water/look.js';
import { lakePanel, type LakePanel, lakesPanel, type LookFields } from '../../../ui/land/water.js';
import { LakeIcon } from '../../../ui/tools/icons.js';
import type { Page } from '../../context.js';
import { reportSpills } from './spills.js';

const WATER_TOOLS = new Set(['water', 'lake', 'river', 'settings', 'retract']);
const SPILL_VIEW_CELLS = 50;
const COLORS = { lake: '#bfe3ff', picked: '#ffd257', spill: '#ff8a5c', brim: '#ffffff' };

const metres = (value: number) => `${Number(value.toFixed(2))} m`;
const spills = ({ level }: Lake, basin: Basin | undefined) => level > (basin?.spill?.level ?? Infinity);

function showWater({ doc, view, shownFilter }: Page): void {
  const show = () => {
    view.setEnvironment({ water: waterLookOf(doc.log, shownFilter.value) });
    view.refreshWater();
  };
  doc.changed.on(({ added }) => added.some(({ tool }) => WATER_TOOLS.has(tool)) && show());
  shownFilter.changed.on(show);
  show();
}

/** Says once that a lake has run dry, whoever's edit did it. */
function reportDroughts(page: Page): void {
  const { view, world, doc } = page;
  const dismissals = new Map<string, () => void>();
  let isWaiting = false;
  const dry = () =>
    view.water.waters.lakes.flatMap((lake) =>
      isFlood(lake.water) ? [] : [{ ...lake, drought: lake.water }],
    );
  async function report(): Promise<void> {
    if (isWaiting || dry().length + dismissals.size === 0) return;
    isWaiting = true;
    // A lake may arrive before the basin that was dug for it.
    await world.settled();
    await view.water.settled();
    isWaiting = false;
    if (page.shownFilter.value) return;
    const shared = lakesOf(doc.log);
    const lakes = dry().filter((lake) =>
      shared.some(({ id, level }) => id === lake.id && level === lake.level),
    );
    for (const [id, dismiss] of dismissals) {
      if (lakes.some((lake) => lake.id === id)) continue;
      dismissals.delete(id);
      dismiss();
    }
    for (const lake of lakes.filter(({ id }) => !dismissals.has(id)))
      dismissals.set(
        lake.id,
        page.toast(droughtMessage(lake, lake.drought), { kind: 'warning', id: 'drought' }),
      );
  }
  view.water.changed.on(() => void report().catch(page.report));
}

function worldLook(page: Page): LookFields {
  const { doc, view } = page;
  const value = view.environment.settings.water;
  return {
    value,
    onTry(fields) {
      view.setEnvironment({ water: lookOver(value, fields) });
      page.refresh();
    },
    onChange(fields) {
      const before = waterLookOf(doc.log);
      if (!isSameLook(lookOver(before, fields), before))
        doc.commit([doc.parse({ tool: 'water', ...fields })]);
    },
  };
}

function statusOf({ view }: Page, lake: Lake, basin: Basin | undefined): LakePanel['status'] {
  const filled = view.water.waters.lakes.find(({ id }) => id === lake.id);
  if (!filled) return undefined;
  if (!isFlood(filled.water)) return { tone: 'warning', text: droughtMessage(filled, filled.water) };
  const covers = `It covers ${Math.round(filled.water.area).toLocaleString('en')} m²`;
  const { spill } = basin ?? {};
  if (!spill) return { tone: 'info', text: `${covers}.` };
  const rim = metres(spill.level).replace(' ', '\u00a0');
  if (!spills(lake, basin)) return { tone: 'info', text: `${covers}, and would spill above ${rim}.` };
  const how = spill.isEdge ? 'It reaches the land’s edge' : 'It spills out of its basin';
  return { tone: 'warning', text: `${how} at the marked place, above ${rim}. ${covers}.` };
}

function panelOf(page: Page, gesture: LakeGesture): unknown {
  const { shown, picked, basin, lakes } = gesture;
  if (!shown) return lakesPanel({ lakes, onPick: (id) => gesture.pick(id), look: worldLook(page) });
  // The slider's range follows the shared level, so that it holds still during a drag.
  const { level } = picked ?? shown;
  const floor = Math.min(basin?.ground ?? level, level);
  const spill = basin?.spill;
  const top = Math.max(spill?.level ?? level, level);
  const room = Math.max(0.3 * (top - floor), page.editor.cell);
  return lakePanel({
    ...{ id: shown.id, name: shown.name, maxNameLength: MAX_OBJECT_NAME_LENGTH },
    onRename: (name) => gesture.change({ name: name.trim() || shown.name }),
    level: {
      ...{
        value: Number(shown.level.toFixed(3)),
        min: -MAX_HEIGHT_METRES,
        max: MAX_HEIGHT_METRES,
        step: 0.01,
      },
      slides: { min: Math.floor(floor), max: Math.min(MAX_HEIGHT_METRES, Math.ceil(top + room)) },
      onInput: (level) => gesture.try({ level }),
      onChange: (level) => gesture.change({ level }),
    },
    status: statusOf(page, shown, basin),
    onShowSpill:
      spill && spills(shown, basin)
        ? () => page.view.frame(around(spill.x, spill.z, SPILL_VIEW_CELLS * page.editor.cell))
        : undefined,
    look: {
      value: lookOver(page.view.environment.settings.water, shown),
      onTry: (fields) => gesture.try(fields),
      onChange: (fields) => gesture.change(fields),
      onReset: picked && hasOwnLook(picked) ? () => gesture.useWorldLook() : undefined,
    },
    onFinish: () => gesture.pick(undefined),
    onDelete: () => gesture.remove(),
  });
}

/** On the water, or on the ground if the lake is dry. */
const handleOf = ({ view }: Page, { at: [x, z], level }: Lake) => ({
  x,
  y: Math.max(level, view.heightAt(x, z) ?? level),
  z,
});

/** A tag and a handle for each lake, and for the place where the picked one spills. */
function marksOf(page: Page, { lakes, shown, basin }: LakeGesture) {
  const marks = [...lakes.filter(({ id }) => id !== shown?.id), ...(shown ? [shown] : [])].map((lake) => {
    const [isShown, at] = [lake === shown, handleOf(page, lake)];
    return {
      name: isShown ? `${lake.name} · ${metres(lake.level)}` : lake.name,
      color: isShown ? COLORS.picked : COLORS.lake,
      at,
    };
  });
  if (!shown || !basin?.spill) return marks;
  const { x, z, level } = basin.spill;
  const [words, color] = spills(shown, basin) ? ['Spills here', COLORS.spill] : ['Would spill', COLORS.brim];
  return [...marks, { name: `${words}: ${metres(level)}`, color, at: { x, y: level, z } }];
}

function addLakeTool(page: Page): void {
  const { view, editor } = page;
  let gesture: LakeGesture | undefined;
  const current = () => (editor.toolId === 'lake' ? gesture : undefined);
  const marks = () => (gesture && current() ? marksOf(page, gesture) : []);
  const showHandles = () => {
    const points = marks().map(({ at }) => at);
    view.setLine(
      'lakes',
      points.length > 0 ? { points, color: COLORS.picked, width: 0, handles: true } : undefined,
    );
  };
  page.labels.add(marks);
  page.selections.add({
    kind: 'lake',
    id: () => current()?.picked?.id,
    pick(id) {
      page.tools.select('lake');
      current()?.pick(id);
    },
  });
  editor.changed.on(showHandles);
  view.water.changed.on(() => current() && page.refresh());
  page.tools.add({
    id: 'lake',
    label: 'Lake',
    icon: LakeIcon,
    group: 'shape',
    shortcut: 'Shift+L',
    description: 'Fills a basin with water, which follows later sculpting.',
    hint: () =>
      gesture?.picked
        ? 'Drag the lake up or down: its level · Delete: remove it'
        : 'Click: fill a basin, or pick a lake · Drag up or down: its level',
    panel: () => gesture && panelOf(page, gesture),
    gesture: () =>
      (gesture = new LakeGesture(editor, {
        screenOf(lake) {
          const pixel = view.project(handleOf(page, lake));
          return pixel.onScreen ? pixel : undefined;
        },
        waters: () => view.water.waters,
        tryLake: (lake) => view.water.tryLake(lake),
        explain: (message) => page.toast(message, { id: 'lake' }),
        changed() {
          showHandles();
          page.labels.draw();
          page.refresh();
        },
      })),
  });
}

export function addWater(page: Page): void {
  for (const add of [showWater, reportDroughts, reportSpills, addLakeTool]) add(page);
}
