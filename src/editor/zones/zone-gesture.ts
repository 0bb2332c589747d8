import type { Zone } from '../../objects/zones/types.js';
import { boundsOfCorners } from '../../terrain/area/index.js';
import { OutlineGesture, type OutlineHost } from '../area/outline-gesture.js';
import type { Gesture, PointerInput } from '../gesture.js';
import {
  isInside,
  keyOnPicked,
  lineUnder,
  positionOfSpot,
  Reshaping,
  spotOf,
  type ZoneHost,
} from './reshaping.js';
import type { ZoneEditor } from './zone-editor.js';

export interface ZoneToolHost extends ZoneHost, Pick<OutlineHost, 'shape' | 'heading'> {
  /** Of a new zone. */
  height(): number;
}

function breadthOf({ outline }: Zone): number {
  const { minX, minZ, maxX, maxZ } = boundsOfCorners(outline.map(positionOfSpot));
  return (maxX - minX) * (maxZ - minZ);
}

/**
 * Draws and edits zones. A press on the picked one moves a corner, adds one on a side, or moves it all from inside.
 * Anywhere else it draws an outline, or with a click picks a zone.
 */
export class ZoneGesture implements Gesture {
  readonly outline: OutlineGesture;
  /** What the present press does. */
  private press: Reshaping | 'draws' | undefined;

  constructor(
    private readonly zones: ZoneEditor,
    private readonly host: ZoneToolHost,
  ) {
    this.outline = new OutlineGesture(host.guides, {
      ...host,
      drawn: (corners) =>
        this.pick(zones.add('zone', { outline: corners.map(spotOf), height: host.height() })),
      clicked: (input) => this.pick(this.zoneUnder(input)?.id),
    });
  }

  hover(input: PointerInput | undefined): void {
    this.outline.hover(input);
  }

  start(input: PointerInput): void {
    const { zones, host, outline } = this;
    if (!outline.isDrawing) {
      const { picked } = zones;
      this.press = Reshaping.at(zones, host, input);
      if (!this.press && picked?.kind === 'zone' && !host.isHidden(picked) && isInside(picked, input.plane))
        this.press = new Reshaping(zones, host, picked, input);
      if (this.press) return;
      // A click begins a polygon, also inside another zone, so there only a zone's line picks it.
      const touched = host.shape() === 'polygon' ? lineUnder(zones, host, 'zone', input.screen) : undefined;
      this.pick(touched?.id);
      if (touched) return;
    }
    this.press = 'draws';
    outline.start(input);
  }

  move(input: PointerInput): void {
    (this.press === 'draws' ? this.outline : this.press)?.move(input);
  }

  finish(input: PointerInput | undefined): void {
    const { press } = this;
    this.press = undefined;
    if (press === 'draws') return this.outline.finish(input);
    if (input) press?.move(input);
    press?.finish();
    // A click inside the picked zone reaches one that lies within it.
    if (press && input && !press.isChange && press.point === undefined)
      this.pick((this.zoneUnder(input) ?? press.drawn).id);
  }

  cancel(): void {
    (this.press === 'draws' ? this.outline : this.press)?.cancel();
    this.press = undefined;
  }

  key(key: string): boolean {
    return !this.press && (this.outline.key(key) || keyOnPicked(this.zones, this.host, key));
  }

  dispose(): void {
    this.outline.dispose();
    this.pick(undefined);
  }

  private pick(id: string | undefined): void {
    this.zones.pick(id === undefined ? undefined : { kind: 'zone', id });
  }

  /** The one whose line is under the pointer, or else the smallest that it is in. */
  private zoneUnder({ screen, plane }: PointerInput) {
    const { zones, host } = this;
    const around = [...zones.byId('zone').values()].filter(
      (drawn): drawn is Zone => drawn.kind === 'zone' && !host.isHidden(drawn) && isInside(drawn, plane),
    );
    return lineUnder(zones, host, 'zone', screen) ?? around.sort((a, b) => breadthOf(a) - breadthOf(b)).at(0);
  }
}
