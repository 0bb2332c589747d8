/** The room as the user sees it: the indicator, its panel, and a joiner's wait. */
import { ArrowUpDown } from 'lucide';
import { syncIndicator } from '../../../ui/connection/indicator.js';
import { syncPanel } from '../../../ui/connection/panel.js';
import { waitingCard } from '../../../ui/connection/waiting.js';
import type { Page } from '../../context.js';
import { saveWorldFile } from '../../world-file.js';
import { guardLeaving } from './leaving.js';
import { watchMailbox } from './mailbox.js';
import { assetsOf, reportOf } from './report.js';
import { absentTeammatesOf } from './teammates.js';

const PANEL = 'connection';

export function install(page: Page): void {
  const { room, storage, doc, panels, commands, view, editor } = page;
  const changeServer = () => commands.run('share');
  const waysOut = {
    changeServer,
    openFile: () => commands.run('open'),
    showWorlds: () => commands.run('home'),
  };
  for (const signal of [room.statusChanged, storage.changed, doc.assets.added]) signal.on(page.refreshAtRest);
  const absent = absentTeammatesOf(page);
  const report = () => ({ ...reportOf(page), absent: absent() });

  page.slots.add({
    slot: 'top-right',
    order: 10,
    render: () => syncIndicator(report(), panels.current === PANEL, () => panels.toggle(PANEL)),
  });
  page.slots.add({ slot: 'overlay', render: () => waitingCard(reportOf(page), waysOut) });

  const assets = assetsOf(doc);
  panels.add({
    id: PANEL,
    label: 'Connection and assets',
    icon: ArrowUpDown,
    button: false,
    render: () =>
      syncPanel({
        report: report(),
        assets: assets(),
        saveFile: () => saveWorldFile(doc),
        changeServer,
      }),
  });

  const focusOnView = () => {
    const { x, z } = view.camera.viewpoint;
    room.focus = page.world.focus = [x / editor.cell, z / editor.cell];
  };
  focusOnView();
  view.camera.moved.on(focusOnView);
  guardLeaving(page);
  watchMailbox(page);
}
