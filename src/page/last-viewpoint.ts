/** A reload leaves the camera where it was. */
import type { Page } from './context.js';
import { readPreference, writePreference } from './preferences.js';

const PREFERENCE = 'viewpoint';

export function keepViewpoint({ doc, view: { camera } }: Pick<Page, 'doc' | 'view'>): void {
  const { world, ...stored } = readPreference(PREFERENCE);
  const isWhole = Object.keys(camera.viewpoint).every((name) => Number.isFinite(stored[name]));
  if (world === doc.id && isWhole) camera.viewpoint = { ...camera.viewpoint, ...stored };

  let isMoved = false;
  camera.moved.on(({ byUser }) => (isMoved ||= byUser));
  document.addEventListener('visibilitychange', () => {
    if (isMoved) writePreference(PREFERENCE, { world: doc.id, ...camera.viewpoint });
  });
}
