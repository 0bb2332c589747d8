import { layAgain } from '../../doc/kinds/lay-again.js';
import { contentToJson } from '../../doc/log/content.js';
import { isSculptedOver, splinesOf, type StandingSpline } from '../../doc/state/curves.js';
import type { EditJson, Tool } from '../../terrain/tool.js';
import { courseThrough, distanceBetween } from '../../terrain/tools/course.js';
import type { Position } from '../../terrain/tools/mirror.js';
import type { Spline } from '../../terrain/tools/paths.js';
import type { Editor } from '../editor.js';
import {
  CLICK_PIXELS,
  type Gesture,
  type Guide,
  type Guides,
  pixelsBetween,
  type PointerInput,
} from '../gesture.js';
import type { FieldValue, SettingValues } from '../settings.js';
import { fieldsOfKnots, type Knot, knotsIn, type KnotSize, resized, withKnot } from './knots.js';

export interface SplineTool {
  readonly kind: Tool<Spline>;
  /** The settings that a new spline takes, and that show and change the picked one. */
  settings(): SettingValues;
  setSetting(name: string, value: FieldValue): void;
  /** What else a new spline has, but for its points. */
  fields(): object;
}

const GRAB_PIXELS = 14;
const GUIDE_SPACING_CELLS = 4;

/** One control point of a spline, or with no stroke the first point of a new one. */
interface Pick {
  readonly stroke?: string;
  readonly index: number;
  /** Whether a click on the ground adds a point beyond this one, if it is an end. */
  readonly extends?: boolean;
}

interface Drag extends Pick {
  readonly knots: Knot[];
  readonly screen: PointerInput['screen'];
  isChanged: boolean;
  /** The point of another spline under the press. A click joins that point, and a drag takes hold of it instead. */
  readonly beneath?: Drag;
}

/**
 * Draws and edits roads or rivers. A click adds a point after the picked end, a press on a curve adds one there, and
 * any point can be dragged. An end that was only moved is not extended. Each change is one amendment, which keeps the spline's place in the order.
 */
export class SplineGesture implements Gesture {
  /** Whether the picked spline lies under later sculpting, which `layAgain` mends. */
  isSculptedOver = false;
  private picked: Pick | undefined;
  private firstKnot: Knot | undefined;
  private drag: Drag | undefined;
  private splines: StandingSpline<Spline>[] = [];
  /** The settings as they stood when they last agreed with the picked spline. */
  private agreed: SettingValues = {};
  private readonly stopFollowing: () => void;

  constructor(
    private readonly editor: Editor,
    private readonly guides: Guides,
    private readonly tool: SplineTool,
  ) {
    this.stopFollowing = editor.doc.changed.on(() => this.follow());
    this.follow();
  }

  get state(): 'idle' | 'begun' | 'extending' | 'picked' {
    if (!this.picked) return 'idle';
    if (!this.picked.stroke) return 'begun';
    return this.picked.extends && this.isEnd(this.picked) ? 'extending' : 'picked';
  }

  /** The stroke that made the picked spline. */
  get pickedStroke(): string | undefined {
    return this.picked?.stroke;
  }

  /** The picked spline as a script would write it, and which of its points is picked. */
  get pickedPoint(): { edit: EditJson; index: number } | undefined {
    const edit = this.editOf(this.picked?.stroke);
    return edit && this.picked && { edit, index: this.picked.index };
  }

  hover(input: PointerInput | undefined): void {
    const next = input && this.dragFrom(input);
    this.show(next?.isChanged ? next : undefined);
  }

  start(input: PointerInput): void {
    this.drag = this.dragFrom(input);
    this.show(this.drag);
  }

  move({ ground, screen }: PointerInput): void {
    if (!this.drag || !ground) return;
    const hasLeft = pixelsBetween(screen, this.drag.screen) > CLICK_PIXELS;
    const drag = (this.drag = (hasLeft && this.drag.beneath) || this.drag);
    if (!drag.isChanged && !hasLeft) return;
    drag.isChanged = true;
    drag.knots[drag.index] = { ...drag.knots[drag.index], x: ground.x, z: ground.z };
    this.show(drag);
  }

  finish(input: PointerInput | undefined): void {
    if (input) this.move(input);
    const { drag, picked } = this;
    this.drag = undefined;
    if (!drag) return;
    this.applySettings();
    const { stroke, knots, isChanged } = drag;
    // A click on a curve only picks it, at an inner point if it has one.
    const count = this.knotsOf(drag).length;
    const isNew = knots.length > count;
    const index = !isChanged && isNew ? Math.max(1, Math.min(drag.index, count - 2)) : drag.index;
    // A second click on the picked point ends the work on its spline, so a double click does too.
    const isAgain = !isChanged && picked?.stroke === stroke && picked?.index === index;
    if (isAgain && (picked.extends || isNew)) return this.pick(undefined);
    if (knots.length === 1) this.firstKnot = knots[0];
    const written = isChanged && knots.length > 1 ? this.write(stroke, knots) : stroke;
    const [wasAdded, wasClicked] = [isChanged && isNew, !isChanged && !isNew];
    this.pick({ stroke: written, index, extends: wasAdded || wasClicked });
  }

  cancel(): void {
    this.drag = undefined;
  }

  key(key: string): boolean {
    if (!this.picked || this.drag) return false;
    if (key === 'Enter' || key === 'Escape') this.pick(undefined);
    else if (key === 'Delete' || key === 'Backspace') this.removePoint();
    else return false;
    return true;
  }

  pick(pick: Pick | undefined): void {
    this.applySettings();
    const shown = pick?.stroke === this.picked?.stroke ? this.editOf(pick?.stroke) : undefined;
    this.picked = pick;
    this.showPicked(shown);
  }

  /** Gives the picked spline the settings that have changed. Whatever lets go of the spline does this first. */
  applySettings(): void {
    const [settings, before] = [this.tool.settings(), this.agreed];
    const changed = Object.entries(settings).filter(([name, value]) => value !== before[name]);
    this.agreed = settings;
    if (changed.length > 0) this.amend(Object.fromEntries(changed));
  }

  /** Changes fields of the picked spline. */
  amend(fields: object): void {
    const edit = this.pickedPoint?.edit;
    if (edit) this.write(this.picked?.stroke, resized(knotsIn(edit), edit, fields, this.editor.cell), fields);
  }

  /** Gives the picked point of a river its own width or depth, in metres. */
  resizePoint(size: KnotSize, metres: number): void {
    this.applySettings();
    if (!this.pickedPoint) return;
    const { edit, index } = this.pickedPoint;
    const knots = knotsIn(edit).map((knot) => ({ ...knot, [size]: knot[size] ?? edit[size] }));
    if (knots[index][size] !== metres)
      this.write(this.picked?.stroke, knots.with(index, { ...knots[index], [size]: metres }));
  }

  layAgain(): void {
    this.applySettings();
    const { doc } = this.editor;
    if (this.picked?.stroke) doc.commit([doc.content(layAgain, { curve: this.picked.stroke })]);
  }

  removePoint(): void {
    const { picked } = this;
    if (!picked) return;
    const knots = this.knotsOf(picked).toSpliced(picked.index, 1);
    if (knots.length < 2) return this.removeSpline();
    const wasExtending = this.state === 'extending';
    this.write(picked.stroke, knots);
    this.pick({ ...picked, index: Math.min(picked.index, knots.length - 1), extends: wasExtending });
  }

  removeSpline(): void {
    this.amend({ removed: true });
    this.pick(undefined);
  }

  dispose(): void {
    this.stopFollowing();
    this.applySettings();
    this.picked = undefined;
    this.guides.show([]);
  }

  /** Undo, or a teammate, may change or take away the picked spline. */
  private follow(): void {
    const { picked } = this;
    const wasLast = picked && picked.index > 0 && this.isEnd(picked);
    const shown = this.editOf(picked?.stroke);
    this.splines = splinesOf(this.editor.doc.log, this.tool.kind);
    if (picked?.stroke) {
      const last = this.knotsOf(picked).length - 1;
      this.picked =
        last < 0 ? undefined : { ...picked, index: wasLast ? last : Math.min(picked.index, last) };
    }
    this.showPicked(shown);
  }

  /** Only values that differ from those `shown` are set, so a teammate's edit leaves a slider in mid-drag alone. */
  private showPicked(shown: EditJson | undefined): void {
    const stroke = this.picked?.stroke;
    const edit = this.editOf(stroke);
    for (const name of Object.keys(this.tool.settings())) {
      if (!edit || edit[name] === shown?.[name]) continue;
      this.tool.setSetting(name, edit[name] as FieldValue);
      this.agreed = { ...this.agreed, [name]: this.tool.settings()[name] };
    }
    this.isSculptedOver = stroke !== undefined && isSculptedOver(this.editor.doc.log, stroke);
    this.show(this.drag);
  }

  private isEnd(pick: Pick): boolean {
    return pick.index === 0 || pick.index === this.knotsOf(pick).length - 1;
  }

  private valuesOf(stroke: string | undefined): Spline | undefined {
    return this.splines.find((spline) => spline.stroke === stroke)?.values;
  }

  private editOf(stroke: string | undefined): EditJson | undefined {
    const values = this.valuesOf(stroke);
    return values && contentToJson({ kind: this.tool.kind, values }, this.editor.cell);
  }

  private knotsOf({ stroke }: Pick): Knot[] {
    if (!stroke) return this.firstKnot ? [this.firstKnot] : [];
    return knotsIn(this.editOf(stroke));
  }

  private curveOf(knots: readonly Knot[]) {
    return courseThrough(knots, GUIDE_SPACING_CELLS * this.editor.cell);
  }

  /** What a press here takes hold of: a point, a new point on a curve or past the picked end, or a new spline. */
  private dragFrom({ ground, screen }: PointerInput): Drag | undefined {
    const begun: Pick[] = this.state === 'begun' ? [{ index: 0 }] : [];
    const all = [...begun, ...this.splines.map(({ stroke }) => ({ stroke, index: 0 }))];
    const isDrawing = this.state === 'begun' || this.state === 'extending';
    // While one is being drawn, the others take no clicks, so that it can join them.
    const reachable = all.filter(({ stroke }) => !isDrawing || stroke === this.picked?.stroke);
    const pixelsTo = (place: Position) =>
      pixelsBetween(this.guides.screenOf(place) ?? { x: Infinity, y: 0 }, screen);
    const pointAmong = (picks: readonly Pick[]): Drag | undefined => {
      const [nearest] = picks
        .flatMap((pick) =>
          this.knotsOf(pick).map((knot, index) => ({ ...pick, index, pixels: pixelsTo(knot) })),
        )
        .sort((a, b) => a.pixels - b.pixels);
      return nearest?.pixels <= GRAB_PIXELS
        ? { ...nearest, knots: this.knotsOf(nearest), screen, isChanged: false }
        : undefined;
    };
    const grabbed = pointAmong(reachable);
    if (grabbed) return grabbed;
    if (!ground) return undefined;

    const inserted = (pick: Pick, index: number, isChanged: boolean): Drag => ({
      stroke: pick.stroke,
      index,
      knots: withKnot(this.knotsOf(pick), index, ground),
      screen,
      isChanged,
    });
    for (const pick of reachable.filter(({ stroke }) => stroke)) {
      const halfWidth =
        (Math.max(GUIDE_SPACING_CELLS, this.valuesOf(pick.stroke)!.width) * this.editor.cell) / 2;
      const on = this.curveOf(this.knotsOf(pick)).find(
        (station) => distanceBetween(station, ground) <= halfWidth,
      );
      if (on) return inserted(pick, Math.max(1, Math.ceil(on.progress)), false);
    }
    if (!this.picked || !isDrawing)
      return { index: 0, knots: [{ x: ground.x, z: ground.z }], screen, isChanged: true };
    const isAtStart = this.picked.index === 0 && this.picked.stroke;
    return {
      ...inserted(this.picked, isAtStart ? 0 : this.picked.index + 1, true),
      beneath: pointAmong(all),
    };
  }

  /** Returns the spline's stroke. */
  private write(stroke: string | undefined, knots: readonly Knot[], fields: object = {}): string {
    const { doc } = this.editor;
    const base = this.editOf(stroke) ?? {
      tool: this.tool.kind.name,
      ...this.tool.settings(),
      ...this.tool.fields(),
    };
    const content = doc.parse({ ...base, ...fieldsOfKnots(knots), ...fields, amends: stroke });
    const [edit] = doc.commit([doc.preparedForGesture(content)]);
    return stroke ?? edit.stroke;
  }

  /** `changed` stands in for its spline. */
  private show(changed?: Drag): void {
    const others = this.splines.filter(({ stroke }) => stroke !== changed?.stroke);
    const guides = others.flatMap(({ stroke }) =>
      this.guidesOf(this.knotsOf({ stroke, index: 0 }), stroke === this.picked?.stroke ? 'strong' : 'faint'),
    );
    const current = changed?.knots ?? (this.state === 'begun' ? this.knotsOf({ index: 0 }) : []);
    this.guides.show([...guides, ...(current.length > 0 ? this.guidesOf(current, 'strong') : [])]);
  }

  private guidesOf(knots: readonly Knot[], emphasis: Guide['emphasis']): Guide[] {
    return [
      { points: this.curveOf(knots), emphasis },
      { points: knots, emphasis, handles: true },
    ];
  }
}
