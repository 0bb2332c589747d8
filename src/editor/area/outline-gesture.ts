import { cosDegrees, sinDegrees } from '../../base/angles.js';
import { InputError } from '../../base/input-error.js';
import { toCentimetres } from '../../terrain/space.js';
import type { Position } from '../../terrain/tools/mirror.js';
import {
  CLICK_PIXELS,
  type Gesture,
  type Guides,
  type HeldKeys,
  type Pixel,
  pixelsBetween,
  type PointerInput,
} from '../gesture.js';
import type { ChoiceField } from '../settings.js';
import { screenMessageOf } from '../wording.js';
import { lassoOutline } from './lasso.js';

export type OutlineShape = 'box' | 'lasso' | 'polygon';

/** The setting that chooses the shape, for a tool's panel. */
export const OUTLINE_SHAPE: ChoiceField = {
  type: 'choice',
  name: 'shape',
  label: 'Shape',
  local: true,
  value: 'box',
  options: ['Box', 'Lasso', 'Polygon'].map((label) => ({ value: label.toLowerCase(), label })),
};

/** The tool that an outline is drawn for. */
export interface OutlineHost {
  shape(): OutlineShape;
  /** Where the view faces, in degrees clockwise from north. Without it a box always runs north and east. */
  heading?(): number;
  /** Takes the corners in metres, with the keys held at the first press. It refuses them by throwing an InputError. */
  drawn(corners: Position[], keys: HeldKeys): void;
  /** A press with a box or a lasso that never became a drag. */
  clicked?(input: PointerInput): void;
  /** Says why an outline was refused. */
  explain(message: string): void;
}

/** The most corners that a drawn outline has. */
export const MAX_DRAWN_CORNERS = 128;
/** A click this close to a polygon's first or last corner closes it. It is wide enough for a finger. */
const CLOSE_PIXELS = 14;
/** A box follows the view, so that it holds what was dragged over. Within this many degrees it takes the grid or a diagonal. */
const GRID_PULL = 5;

const rounded = ({ x, z }: Position): Position => ({ x: toCentimetres(x), z: toCentimetres(z) });
const withoutRepeats = (corners: readonly Position[]): Position[] =>
  corners.filter(({ x, z }, index) => {
    const next = corners[(index + 1) % corners.length];
    return corners.length === 1 || x !== next.x || z !== next.z;
  });

function boxBetween(a: Position, b: Position, heading: number): Position[] {
  const nearest = 45 * Math.round(heading / 45);
  const degrees = Math.abs(heading - nearest) <= GRID_PULL ? nearest : heading;
  const [x, z] = [cosDegrees(degrees), sinDegrees(degrees)];
  const width = (b.x - a.x) * x + (b.z - a.z) * z;
  return [a, { x: a.x + width * x, z: a.z + width * z }, b, { x: b.x - width * x, z: b.z - width * z }];
}

interface Drawing {
  readonly shape: OutlineShape;
  readonly keys: HeldKeys;
  readonly from: Pixel;
  /** A box's two corners, a lasso's trail, or a polygon's corners. */
  points: Position[];
  isDrag: boolean;
}

/** Draws a closed outline on the land: a box or a lasso with one drag, or a polygon with a click a corner. */
export class OutlineGesture implements Gesture {
  private drawing: Drawing | undefined;

  constructor(
    private readonly guides: Guides,
    private readonly host: OutlineHost,
  ) {}

  /** Whether an outline is begun. A polygon stays so between its clicks. */
  get isDrawing(): boolean {
    return this.drawing !== undefined;
  }

  /** For the hint line. `verb` says what the outline is for. */
  hint(verb: string): string {
    const shape = this.host.shape();
    if (shape !== 'polygon') return `Drag: ${verb} ${shape === 'box' ? 'with a box' : 'with a lasso'}`;
    if (!this.drawing) return `Click: ${verb}, corner by corner`;
    return 'Click: next corner, or the first to close · Enter: close · Backspace: take one back';
  }

  hover(input: PointerInput | undefined): void {
    if (this.drawing && this.drawing.shape !== this.host.shape()) this.cancel();
    this.show(input?.plane);
  }

  start(input: PointerInput): void {
    const shape = this.host.shape();
    const points = shape !== 'polygon' && input.plane ? [input.plane] : [];
    this.drawing ??= { shape, keys: input, from: input.screen, points, isDrag: false };
    this.show(input.plane);
  }

  move({ plane, screen }: PointerInput): void {
    const { drawing } = this;
    if (!drawing || !plane) return;
    drawing.isDrag ||= pixelsBetween(screen, drawing.from) > CLICK_PIXELS;
    if (drawing.shape === 'box') drawing.points = [drawing.points[0] ?? plane, plane];
    else if (drawing.shape === 'lasso') drawing.points.push(plane);
    this.show(plane);
  }

  finish(input: PointerInput | undefined): void {
    if (input) this.move(input);
    const { drawing } = this;
    if (drawing?.shape === 'polygon') return this.addCorner(drawing, input);
    if (drawing?.isDrag) this.close();
    this.cancel();
    if (drawing && !drawing.isDrag && input) this.host.clicked?.(input);
  }

  cancel(): void {
    this.drawing = undefined;
    this.guides.show([]);
  }

  key(key: string): boolean {
    const { drawing } = this;
    if (drawing?.shape !== 'polygon') return false;
    if (key === 'Enter') this.close();
    else if (key === 'Escape') this.cancel();
    else if (key !== 'Backspace' && key !== 'Delete') return false;
    else if (drawing.points.pop() && drawing.points.length > 0) this.show(undefined);
    else this.cancel();
    return true;
  }

  dispose(): void {
    this.cancel();
  }

  /** Hands the outline over. A polygon that is refused stays, so that a corner can be taken back. */
  close(): void {
    const { drawing } = this;
    if (!drawing) return;
    const { shape, points, keys } = drawing;
    const corners = shape === 'lasso' ? lassoOutline(points, MAX_DRAWN_CORNERS) : this.cornersOf(drawing);
    try {
      this.host.drawn(withoutRepeats(corners.map(rounded)), keys);
      this.cancel();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.host.explain(screenMessageOf(error));
    }
  }

  private addCorner({ points }: Drawing, input: PointerInput | undefined): void {
    const isNear = (corner: Position | undefined) => {
      const pixel = corner && this.guides.screenOf(corner);
      return pixel && input && pixelsBetween(pixel, input.screen) <= CLOSE_PIXELS;
    };
    if (isNear(points[0]) || isNear(points.at(-1))) {
      // The second click of a double click on the first corner is not an attempt to close.
      if (points.length > 1) this.close();
    } else if (points.length === MAX_DRAWN_CORNERS) {
      this.host.explain(`An outline has at most ${MAX_DRAWN_CORNERS} corners. Click the first to close it.`);
    } else if (input?.plane) points.push(input.plane);
    if (points.length === 0) this.cancel();
    this.show(undefined);
  }

  private cornersOf({ shape, points }: Drawing): Position[] {
    return shape === 'box' && points.length === 2
      ? boxBetween(points[0], points[1], this.host.heading?.() ?? 0)
      : points;
  }

  private show(pointer: Position | undefined): void {
    const { drawing } = this;
    if (!drawing) return;
    const points = this.cornersOf(drawing);
    if (drawing.shape === 'box') return this.guides.show([{ points, emphasis: 'strong', closed: true }]);
    const isPolygon = drawing.shape === 'polygon';
    const closing = [...points.slice(-1), ...(pointer && isPolygon ? [pointer] : []), ...points.slice(0, 1)];
    this.guides.show([
      { points: closing, emphasis: 'faint' },
      { points, emphasis: 'strong' },
      { points: isPolygon ? points : [], emphasis: 'strong', handles: true },
    ]);
  }
}
