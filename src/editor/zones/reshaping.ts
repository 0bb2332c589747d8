/** Finds the corner or the side of a zone or a path under the pointer, and drags it. */
import { clamp } from '../../base/clamp.js';
import { InputError } from '../../base/input-error.js';
import { mix } from '../../base/interpolation.js';
import type { Spot } from '../../objects/parameters.js';
import { cornersOf, isClosed, type Zone, type ZoneOrPath } from '../../objects/zones/types.js';
import { AreaShape } from '../../terrain/area/index.js';
import { toCentimetres } from '../../terrain/space.js';
import type { Position } from '../../terrain/tools/mirror.js';
import { CLICK_PIXELS, type Guides, type Pixel, pixelsBetween, type PointerInput } from '../gesture.js';
import { screenMessageOf } from '../wording.js';
import { shapeField, zoneChangeOf, type ZoneEditor, type ZoneKind } from './zone-editor.js';

/** Wide enough for a finger. */
const GRAB_PIXELS = { corner: 14, side: 10 };
/** A side follows the ground, so on the screen it is taken as this many straight pieces. */
const SIDE_PIECES = 8;

export interface ZoneHost {
  readonly guides: Guides;
  isHidden(drawn: ZoneOrPath): boolean;
  /** Says why a change was refused. */
  explain(message: string): void;
}

export const spotOf = ({ x, z }: Position): Spot => [toCentimetres(x), toCentimetres(z)];
export const positionOfSpot = ([x, z]: Spot): Position => ({ x, z });

/** Says whether the change was made. */
export function attempt(host: ZoneHost, change: () => void): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    host.explain(screenMessageOf(error));
    return false;
  }
}

export function isUnder(guides: Guides, corner: Spot, pixel: Pixel): boolean {
  const seen = guides.screenOf(positionOfSpot(corner));
  return seen !== undefined && pixelsBetween(seen, pixel) <= GRAB_PIXELS.corner;
}

/** The index of the nearest corner within reach. */
function cornerUnder(guides: Guides, corners: readonly Spot[], pixel: Pixel): number | undefined {
  const away = (index: number) => pixelsBetween(guides.screenOf(positionOfSpot(corners[index]))!, pixel);
  return [...corners.keys()]
    .filter((index) => isUnder(guides, corners[index], pixel))
    .sort((a, b) => away(a) - away(b))
    .at(0);
}

/** The nearest side within reach: the index of its first corner, and the place on it. */
export function sideUnder(guides: Guides, drawn: ZoneOrPath, pixel: Pixel) {
  const corners = cornersOf(drawn);
  let nearest: { index: number; place: Position; pixels: number } | undefined;
  for (const [index, from] of corners.slice(0, isClosed(drawn) ? undefined : -1).entries()) {
    const to = corners[(index + 1) % corners.length];
    const at = (piece: number) => ({
      x: mix(from[0], to[0], piece / SIDE_PIECES),
      z: mix(from[1], to[1], piece / SIDE_PIECES),
    });
    const ends = Array.from({ length: SIDE_PIECES + 1 }, (_, piece) => guides.screenOf(at(piece)));
    for (let piece = 0; piece < SIDE_PIECES; piece++) {
      const [a, b] = [ends[piece], ends[piece + 1]];
      if (!a || !b) continue;
      const along = (pixel.x - a.x) * (b.x - a.x) + (pixel.y - a.y) * (b.y - a.y);
      const share = clamp(along / (pixelsBetween(a, b) ** 2 || 1), 0, 1);
      const pixels = pixelsBetween({ x: mix(a.x, b.x, share), y: mix(a.y, b.y, share) }, pixel);
      if (pixels <= (nearest?.pixels ?? GRAB_PIXELS.side))
        nearest = { index, place: at(piece + share), pixels };
    }
  }
  return nearest;
}

export function isInside({ outline }: Zone, place: Position | undefined): boolean {
  const corners = outline.map(([x, z]) => ({ x, z, pressure: 1 }));
  return place !== undefined && new AreaShape({ outline: corners, feather: 0 }).contains(place.x, place.z);
}

/** The one of this kind whose line is nearest to the pointer, within reach. */
export function lineUnder(zones: ZoneEditor, host: ZoneHost, kind: ZoneKind, pixel: Pixel) {
  return [...zones.byId(kind).values()]
    .filter((drawn) => !host.isHidden(drawn))
    .flatMap((drawn) => {
      const side = sideUnder(host.guides, drawn, pixel);
      return side ? { drawn, pixels: side.pixels } : [];
    })
    .sort((a, b) => a.pixels - b.pixels)
    .at(0)?.drawn;
}

/** One press on the picked zone or path. It moves a corner, adds one, or moves them all. */
export class Reshaping {
  private hasMoved = false;
  private corners: readonly Spot[];

  /** With no `point`, the drag moves the whole shape. `first` may have one corner more than `drawn`. */
  constructor(
    private readonly zones: ZoneEditor,
    private readonly host: ZoneHost,
    readonly drawn: ZoneOrPath,
    private readonly pressed: PointerInput,
    readonly point?: number,
    private readonly first = cornersOf(drawn),
  ) {
    this.corners = first;
    if (this.isChange) this.show();
  }

  /** Takes hold of the corner or the side of the picked one that is under a press. Shift takes the whole shape. */
  static at(zones: ZoneEditor, host: ZoneHost, input: PointerInput, { addsPoints = true } = {}) {
    const { picked } = zones;
    if (!picked || host.isHidden(picked)) return undefined;
    const corners = cornersOf(picked);
    const corner = cornerUnder(host.guides, corners, input.screen);
    const side = corner === undefined && addsPoints && sideUnder(host.guides, picked, input.screen);
    if (corner === undefined && !side) return undefined;
    if (input.shift) return new Reshaping(zones, host, picked, input);
    if (!side) return new Reshaping(zones, host, picked, input, corner);
    const added = side.index + 1;
    return new Reshaping(zones, host, picked, input, added, corners.toSpliced(added, 0, spotOf(side.place)));
  }

  /** False for a plain click on what was there. */
  get isChange(): boolean {
    return this.hasMoved || this.first !== cornersOf(this.drawn);
  }

  move({ plane, screen }: PointerInput): void {
    this.hasMoved ||= pixelsBetween(screen, this.pressed.screen) > CLICK_PIXELS;
    if (!this.hasMoved || !plane) return;
    const from = this.pressed.plane ?? plane;
    this.corners =
      this.point === undefined
        ? this.first.map(([x, z]) => spotOf({ x: x + plane.x - from.x, z: z + plane.z - from.z }))
        : this.first.with(this.point, spotOf(plane));
    this.show();
  }

  /** Commits the change, if there is one, and picks the point that was held. */
  finish(): void {
    const { zones, drawn } = this;
    const isKept = !this.isChange || attempt(this.host, () => zones.commit(this.edit));
    this.cancel();
    zones.pick({ kind: drawn.kind, id: drawn.id, point: isKept ? this.point : undefined });
  }

  cancel(): void {
    this.zones.try(undefined);
    this.host.guides.show([]);
  }

  private get edit() {
    return zoneChangeOf(this.drawn, shapeField(this.drawn.kind, this.corners));
  }

  /** A shape that would be refused shows as a bare line. */
  private show(): void {
    const points = this.zones.try(this.edit) ? [] : this.corners.map(positionOfSpot);
    this.host.guides.show([{ points, emphasis: 'faint', closed: isClosed(this.drawn) }]);
  }
}

/** Enter and Escape let go of the picked one. Delete removes its picked point, or else all of it. */
export function keyOnPicked(zones: ZoneEditor, host: ZoneHost, key: string): boolean {
  if (!zones.picked) return false;
  if (key === 'Enter' || key === 'Escape') zones.pick(undefined);
  else if (key !== 'Delete' && key !== 'Backspace') return false;
  else attempt(host, () => (zones.pickedPoint === undefined ? zones.delete() : zones.removePoint()));
  return true;
}
