/** Selecting an area, and all that can then be done with it. */
import { nothing } from 'lit';
import { CopyPlus, Lock, Scan, SquaresSubtract, Stamp, X } from 'lucide';
import { plural } from '../../../base/plural.js';
import { stampsOf } from '../../../doc/kinds/stamps.js';
import { saveAsStamp } from '../../../editor/area/held-clip.js';
import { lockArea } from '../../../editor/area/locking.js';
import { AreaMover } from '../../../editor/area/mover.js';
import { AreaSelection } from '../../../editor/area/selection.js';
import { boundsOfCorners } from '../../../terrain/area/index.js';
import { confinementToggle, floatingBar, selectionBar } from '../../../ui/area/overlay.js';
import type { Command } from '../../../ui/shell/commands.js';
import type { Page } from '../../context.js';
import { LOCKS } from '../locks.js';
import { showCarried } from './carried.js';
import { addClipboard } from './clipboard.js';
import { showOthersAreas, showOwnArea } from './display.js';
import { addReshapePanel, RESHAPE } from './reshape.js';
import { addAreaTool, AREA } from './tool.js';

const FLOATING_WORDS = { move: 'Moving the area', copy: 'Placing a copy', paste: 'Pasting an area' };

const nextFrame = () => new Promise(requestAnimationFrame);

/** Waits until the view has the land as it is now, so that previews never queue up in front of it. */
async function caughtUp({ view, editor }: Page): Promise<void> {
  while (editor.isBusy && !view.streamer.isSettled) await view.streamer.loaded.next();
  // The frame that shows it has enough to do.
  for (let frame = 0; frame < 2; frame++) await view.streamer.nextFrame?.();
}

/** The switch that keeps every tool inside the area. Deselecting turns it off, so it never holds unseen. */
function confinementOf(page: Page, selection: AreaSelection) {
  const { doc, editor } = page;
  const onInput = (isConfined: boolean) => {
    doc.brushArea = isConfined ? selection.area : undefined;
    page.refresh();
  };
  selection.changed.on(() => onInput(doc.brushArea !== undefined));
  const action = { label: 'Brush anywhere', run: () => onInput(false) };
  const explain = () => page.toast('Only the selected area can be changed now.', { id: AREA, action });
  doc.stopped.on(({ mask, stroke }) => !mask.outside && stroke?.piece === 0 && explain());
  // A stroke that ends without ever having come near the area did nothing, and should say why.
  let hasReached: boolean | undefined;
  editor.previewChanged.on((preview) => {
    const place = editor.pointer?.plane;
    if (preview && place && doc.brushArea) hasReached ||= selection.weightAt(place) > 0;
    if (preview) return;
    if (hasReached === false) explain();
    hasReached = undefined;
  });
  return () => ({ value: doc.brushArea !== undefined, onInput });
}

function commandsOf(page: Page, selection: AreaSelection, mover: AreaMover): Command[] {
  const { doc, editor } = page;
  const isFree = () => page.mayEdit && !editor.isBusy && !editor.isSuspended;
  const hasArea = () => isFree() && (selection.area !== undefined || mover.isFloating);
  /** A floating area is put down first, where it is. */
  const afterPlacing = (work: () => unknown) => async () => (await mover.place()) && work();
  return [
    {
      id: 'area.all',
      label: 'Select all the land',
      icon: Scan,
      shortcut: 'Mod+A',
      enabled: () => isFree() && editor.toolId !== 'select',
      run: afterPlacing(() => {
        page.tools.select(AREA);
        selection.selectAll();
      }),
    },
    {
      id: 'area.invert',
      label: 'Invert the area',
      icon: SquaresSubtract,
      shortcut: 'Shift+I',
      enabled: hasArea,
      run: afterPlacing(() => selection.invert()),
    },
    {
      id: 'area.deselect',
      label: 'Deselect the area',
      icon: X,
      enabled: hasArea,
      run: afterPlacing(() => selection.set(undefined)),
    },
    {
      id: 'area.duplicate',
      label: 'Duplicate the area',
      icon: CopyPlus,
      enabled: () => isFree() && editor.toolId === AREA && mover.middle !== undefined,
      run: afterPlacing(() => mover.duplicate()),
    },
    {
      id: 'area.stamp',
      label: 'Save the area as a stamp',
      icon: Stamp,
      enabled: hasArea,
      run: afterPlacing(async () => {
        const name = `Area ${stampsOf(doc.log).length + 1}`;
        const { radius, height } = await saveAsStamp(page.world, selection.area!, name);
        editor.setSetting('stamp', 'radius', radius);
        editor.setSetting('stamp', 'height', Math.abs(height));
        page.toast(`Saved as “${name}” among the stamps.`, {
          id: AREA,
          kind: 'success',
          action: { label: 'Use it', run: () => page.tools.select('stamp') },
        });
      }),
    },
    {
      id: 'area.lock',
      label: 'Lock the area',
      icon: Lock,
      enabled: hasArea,
      run: afterPlacing(() => {
        lockArea(doc, { ...selection.area!, feather: 0 });
        selection.set(undefined);
        page.panels.open(LOCKS);
      }),
    },
  ];
}

export function install(page: Page): void {
  const { editor, panels, world } = page;
  const selection = new AreaSelection(page.doc);
  const mover = new AreaMover(world, selection, {
    report: page.report,
    caughtUp: () => caughtUp(page),
    askForBlocks: (count) =>
      page.confirm({
        title: 'Add blocks?',
        message: `The area reaches past the edge of the land, and needs ${plural(count, 'more block')}.`,
        action: `Add ${plural(count, 'block')}`,
        refusal: 'Keep moving',
      }),
  });
  // For tests and the console.
  Object.assign(page, { area: { selection, mover } });

  const confinement = confinementOf(page, selection);
  addAreaTool(page, selection, mover, () => confinementToggle(confinement()));
  addClipboard(page, selection, mover);
  const reshaper = addReshapePanel(page, selection, () => {
    page.tools.select(AREA);
    void mover.place();
  });
  for (const command of commandsOf(page, selection, mover))
    page.commands.add({ section: 'tools', ...command });
  page.selections.add({
    kind: AREA,
    order: 90,
    bounds: () => (mover.rim.length > 0 ? boundsOfCorners(mover.rim.flat()) : undefined),
  });
  showOwnArea(page, selection, mover, () => reshaper.operation !== undefined);
  showOthersAreas(page);
  showCarried(page, mover);

  // The outline and the objects follow a drag in every frame, and the land as often as that leaves time for.
  const pace = () =>
    (page.view.streamer.nextFrame = mover.isFloating && editor.isBusy ? nextFrame : undefined);
  editor.changed.on(pace);

  let wasFloating = false;
  selection.changed.on(page.refresh);
  mover.changed.on(() => {
    const { isFloating } = mover;
    pace();
    editor.takeBackUnfinished = isFloating ? () => mover.cancel() : undefined;
    if (isFloating && panels.current === RESHAPE) panels.close();
    if (isFloating !== wasFloating || !editor.isBusy) page.refresh();
    wasFloating = isFloating;
  });

  let { toolId } = editor;
  editor.changed.on(() => {
    const hasLeft = toolId === AREA && editor.toolId !== AREA;
    ({ toolId } = editor);
    const isAway = editor.isSuspended || !page.mayEdit;
    if ((hasLeft || isAway) && panels.current === RESHAPE) panels.close();
    if (isAway) mover.cancel();
    // Taking another tool keeps the work. If the area cannot be placed, it stays in hand.
    else if (hasLeft) void mover.place().then((isPlaced) => isPlaced || page.tools.select(AREA));
    if (toolId === AREA) selection.setFeather(Number(editor.settings(AREA).feather));
  });

  page.slots.add({
    slot: 'bottom-center',
    order: 70,
    render() {
      if (!page.mayEdit || editor.isSuspended) return nothing;
      if (mover.kind) {
        const text = FLOATING_WORDS[mover.kind];
        return floatingBar({ text, onPlace: () => mover.place(), onCancel: () => mover.cancel() });
      }
      if (!selection.area || editor.toolId === AREA) return nothing;
      return selectionBar(confinement(), () => selection.set(undefined));
    },
  });
}
