import { Pipette } from 'lucide';
import type { Gesture, GroundPoint } from '../../../editor/gesture.js';
import { EyedropperGesture } from '../../../editor/land/eyedropper.js';
import { button } from '../../../ui/kit/index.js';
import type { Page } from '../../context.js';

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
