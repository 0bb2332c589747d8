/** Links that carry a viewpoint, and viewer mode. */
import { nothing } from 'lit';
import { Eye, Link } from 'lucide';
import { formatViewpoint, parseViewpoint } from '../../../editor/talk/viewpoints.js';
import { formatLink } from '../../../room/link.js';
import { copyText } from '../../../ui/kit/index.js';
import { viewingBar, watchingBar } from '../../../ui/shell/bars.js';
import type { Page } from '../../context.js';
import { loadHost } from '../../host.js';
import { currentLink } from '../../room-address.js';

async function copyLink(page: Page, more: Record<string, string>): Promise<void> {
  const { room, view } = page;
  const [{ invitationsTo }, host] = await Promise.all([import('../share/invitations.js'), loadHost()]);
  const [{ url }] = invitationsTo(currentLink(page), room.signaling, host);
  const extras = Object.entries({ view: formatViewpoint(view.camera.viewpoint), ...more });
  const link = url + extras.map(([name, value]) => `&${name}=${value}`).join('');
  const grant = page.editRoom ? 'can also edit the world' : 'can only watch';
  if (await copyText(link)) page.toast(`The link is copied. Whoever has it ${grant}.`, { kind: 'success' });
  else
    page.toast(`The browser would not copy the link. Here it is: ${link}`, { kind: 'warning', sticky: true });
}

export function installLinks(page: Page): void {
  const { view, mode } = page.room.link.extras ?? {};
  const viewpoint = view === undefined ? undefined : parseViewpoint(view);
  if (viewpoint) page.view.camera.viewpoint = viewpoint;
  else if (view !== undefined)
    page.toast('The link\'s "view" is not six numbers, so all the land shows instead.', { kind: 'warning' });

  /** The address keeps the mode, so that a reload does too. */
  function setViewer(isViewer: boolean): void {
    page.setViewer(isViewer);
    const extras = isViewer ? { mode: 'viewer' } : undefined;
    history.replaceState(null, '', formatLink(location.href, { ...currentLink(page), extras }));
  }
  if (view !== undefined || mode !== undefined) setViewer(mode === 'viewer');

  const shared = { icon: Link, keywords: 'share viewpoint camera' } as const;
  page.commands.add({
    id: 'link.view',
    label: 'Copy a link to this view',
    menu: 'view',
    ...shared,
    run: () => copyLink(page, {}),
  });
  if (!page.editRoom) return void page.slots.add({ slot: 'top-center', render: watchingBar });
  page.commands.add({
    id: 'link.viewer',
    label: 'Copy a link in viewer mode',
    ...shared,
    run: () => copyLink(page, { mode: 'viewer' }),
  });
  page.commands.add({
    id: 'viewer',
    label: 'Viewer mode',
    icon: Eye,
    menu: 'view',
    checked: () => page.viewer,
    run: () => setViewer(!page.viewer),
  });
  page.slots.add({
    slot: 'top-center',
    render: () => (page.viewer ? viewingBar(() => setViewer(false)) : nothing),
  });
}
