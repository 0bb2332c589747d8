/** Import and export. Only these registrations load with the page. */
import { Download, FolderSync, ImageDown, Upload } from 'lucide';
import { oneAtATime } from '../../../base/one-at-a-time.js';
import { pickFiles } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';
import { loadLink, openTabChannel } from './stored-link.js';

/** The link's code loads only if this device has a link, or when another tab makes one. */
async function resumeLink(page: Page): Promise<void> {
  const resume = async () => {
    tabs.close();
    // The link replays the world again, which would slow the first view.
    await page.ready;
    await page.world.verified();
    (await import('./link.js')).folderLinkOf(page);
  };
  const tabs = openTabChannel(page.doc.id);
  tabs.onmessage = resume;
  if (await loadLink(page.doc.id)) await resume();
}

export function install(page: Page): void {
  const hasLand = () => page.doc.creation !== undefined;
  const openImport = async (files: File[], at?: { x: number; z: number; height: number }) => {
    if (files.length > 0) (await import('./import.js')).openImportDialog(page, files, at);
  };
  page.commands.add({
    id: 'import',
    label: 'Import heightmap…',
    icon: Upload,
    shortcut: 'Mod+I',
    menu: 'world',
    keywords: 'png raw geotiff dem srtm exr splat stamp',
    run: async () => openImport(await pickFiles({ multiple: true })),
  });
  page.commands.add({
    id: 'export',
    label: 'Export for an engine…',
    icon: Download,
    shortcut: 'Mod+E',
    menu: 'world',
    keywords: 'unity unreal godot gltf glb obj raw png',
    enabled: hasLand,
    run: oneAtATime(async () => void (await import('./export.js')).openExportDialog(page)),
  });
  page.commands.add({
    id: 'link-folder',
    label: 'Link a project folder…',
    icon: FolderSync,
    menu: 'world',
    keywords: 'live export godot unity game git backup sync directory',
    enabled: hasLand,
    run: oneAtATime(async () => (await import('./link.js')).openLinkDialog(page)),
  });
  resumeLink(page).catch(page.report);
  page.commands.add({
    id: 'download-heightmap',
    label: 'Download heightmap',
    icon: ImageDown,
    menu: 'world',
    keywords: 'png export',
    enabled: hasLand,
    run: async () => (await import('./export.js')).downloadHeightmap(page),
  });
  // The format is told from the bytes, so this takes whatever no other handler wants.
  page.drops.add({ label: 'heightmap', order: 1000, accepts: () => true, open: openImport });
}
