import { Pipette } from 'lucide';
import type { Gesture, GroundPoint, Guides } from '../../../editor/gesture.js';
import { EyedropperGesture } from '../../../editor/land/eyedropper.js';
import { button } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';

const STYLES = { strong: { color: '#ffd257', width: 2.5 }, faint: { color: '#ffffff', width: 1.5 } };

/** Draws a gesture's guides in the view. `name` keeps them apart from any others. */
export function guidesIn({ view }: Page, name: string): Guides {
  let shown = 0;
  return {
    show(guides) {
      const lines = guides.filter(({ points }) => points.length > 0);
      for (let index = 0; index < Math.max(shown, lines.length); index++) {
        const guide = lines.at(index);
        const points = guide?.points.map(({ x, z }) => ({ x, z })) ?? [];
        view.setLine(
          `${name}.${index}`,
          guide && { ...guide, ...STYLES[guide.emphasis], points, ...(guide.handles && { width: 0 }) },
        );
      }
      shown = lines.length;
    },
    screenOf({ x, z }) {
      const pixel = view.project({ x, y: view.heightAt(x, z) ?? 0, z });
      return pixel.onScreen ? pixel : undefined;
    },
  };
}

/** An eyedropper that Ctrl or Cmd calls up, and a button does where there is no keyboard. */
export function eyedropper(page: Page, label: string) {
  let isArmed = false;
  const arm = (armed: boolean) => {
    isArmed = armed;
    page.refresh();
  };
  return {
    button: () => button({ label, icon: Pipette, pressed: isArmed, onClick: () => arm(!isArmed) }),
    hint: (usual: string) => (isArmed ? `Click: ${label.toLowerCase()}` : usual),
    around: (tool: Gesture, take: (ground: GroundPoint) => void): Gesture =>
      new EyedropperGesture(tool, { isWanted: ({ mod }) => isArmed || mod, take, done: () => arm(false) }),
  };
}
