import type { Spot } from '../../objects/parameters.js';
import type { Path } from '../../objects/zones/types.js';
import { CLICK_PIXELS, type Gesture, pixelsBetween, type PointerInput } from '../gesture.js';
import {
  attempt,
  isUnder,
  keyOnPicked,
  lineUnder,
  positionOfSpot,
  Reshaping,
  spotOf,
  type ZoneHost,
} from './reshaping.js';
import type { ZoneEditor } from './zone-editor.js';

/**
 * Draws and edits paths. Each click adds a point beyond the end that was last added or clicked, and a click on the other
 * end closes the loop. A press on the picked path moves a point or adds one. Each change is one edit.
 */
export class PathGesture implements Gesture {
  /** The start of a path that has no second point yet. */
  private first: Spot | undefined;
  /** The id of the path that a click on the ground extends, if its picked point is an end. */
  private extended: string | undefined;
  /** What the present press does: reshape the picked path, or set one of a new path's first two points. */
  private press: Reshaping | PointerInput | undefined;

  constructor(
    private readonly zones: ZoneEditor,
    private readonly host: ZoneHost,
  ) {}

  get state(): 'idle' | 'begun' | 'extending' | 'picked' {
    if (!this.path) return this.first ? 'begun' : 'idle';
    return this.openEnd === undefined ? 'picked' : 'extending';
  }

  hover(input: PointerInput | undefined): void {
    const { path, openEnd } = this;
    if (path) this.first = undefined;
    const from = path && openEnd !== undefined ? path.points[openEnd] : this.first;
    const points = from ? [positionOfSpot(from)] : [];
    this.host.guides.show([
      { points: from && input?.ground ? [...points, input.ground] : [], emphasis: 'faint' },
      { points: path ? [] : points, emphasis: 'strong', handles: true },
    ]);
  }

  start(input: PointerInput): void {
    const { zones, host, path, openEnd } = this;
    this.press = Reshaping.at(zones, host, input, { addsPoints: openEnd === undefined });
    if (this.press) return;
    if (path && openEnd !== undefined) {
      if (!input.ground) return;
      const added = openEnd === 0 ? 0 : openEnd + 1;
      const points = path.points.toSpliced(added, 0, spotOf(input.ground));
      this.press = new Reshaping(zones, host, path, input, added, points);
      return;
    }
    // While one is begun the others take no clicks, so that it can join them.
    const touched = this.first ? undefined : lineUnder(zones, host, 'path', input.screen);
    this.extended = undefined;
    zones.pick(touched && { kind: 'path', id: touched.id });
    if (!touched && input.ground) this.press = input;
  }

  move(input: PointerInput): void {
    const { press } = this;
    if (press instanceof Reshaping) return press.move(input);
    const from = this.first ? positionOfSpot(this.first) : press?.ground;
    if (press && from && input.ground)
      this.host.guides.show([{ points: [from, input.ground], emphasis: 'strong' }]);
  }

  finish(input: PointerInput | undefined): void {
    const { press } = this;
    this.press = undefined;
    if (press instanceof Reshaping) this.finishReshaping(press, input);
    else if (press) this.begin(press, input?.ground ? input : press);
  }

  cancel(): void {
    if (this.press instanceof Reshaping) this.press.cancel();
    this.press = undefined;
  }

  key(key: string): boolean {
    if (this.press) return false;
    const isDrawing = this.state === 'begun' || this.state === 'extending';
    const stops = key === 'Enter' || key === 'Escape' || (this.first && /^(Delete|Backspace)$/.test(key));
    if (isDrawing && stops) this.stopDrawing();
    else if (!keyOnPicked(this.zones, this.host, key)) return false;
    this.hover(undefined);
    return true;
  }

  /** The path stays picked, since its name and its model are next. */
  stopDrawing(): void {
    const { path } = this;
    this.first = this.extended = undefined;
    this.zones.pick(path && { kind: 'path', id: path.id });
    this.hover(undefined);
  }

  dispose(): void {
    this.host.guides.show([]);
    this.zones.pick(undefined);
  }

  private get path(): Path | undefined {
    const { picked } = this.zones;
    return picked?.kind === 'path' ? picked : undefined;
  }

  /** The index of the end that a click extends. If undo takes the last point away, the one before it is that end. */
  private get openEnd(): number | undefined {
    const [{ path }, { pickedPoint }] = [this, this.zones];
    if (!path || path.closed || path.id !== this.extended) return undefined;
    const last = path.points.length - 1;
    return pickedPoint === undefined || pickedPoint === last ? last : pickedPoint === 0 ? 0 : undefined;
  }

  /** A click sets the first point or the second. A drag from nothing sets both. */
  private begin(pressed: PointerInput, released: PointerInput): void {
    const { zones, host } = this;
    const isDrag = pixelsBetween(pressed.screen, released.screen) > CLICK_PIXELS;
    const from = this.first ?? (isDrag ? spotOf(pressed.ground!) : undefined);
    const to = spotOf(released.ground!);
    this.first = from ?? to;
    if (!from || isUnder(host.guides, from, released.screen)) return;
    attempt(host, () => {
      this.extended = zones.add('path', { points: [from, to] });
      this.first = undefined;
      zones.pick({ kind: 'path', id: this.extended, point: 1 });
    });
  }

  private finishReshaping(reshaping: Reshaping, input: PointerInput | undefined): void {
    const { path, openEnd, zones } = this;
    if (input) reshaping.move(input);
    reshaping.finish();
    if (!path || reshaping.isChange) return;
    const isAtEnd = reshaping.point === 0 || reshaping.point === path.points.length - 1;
    if (openEnd === undefined || !isAtEnd) {
      this.extended = isAtEnd ? path.id : undefined;
      return;
    }
    // A second click on the open end finishes the path, so a double click does too.
    if (reshaping.point !== openEnd && path.points.length > 2)
      attempt(this.host, () => zones.change({ closed: true }));
    this.stopDrawing();
  }
}
