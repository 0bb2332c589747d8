import { clamp } from '../../base/clamp.js';
import { hexLevels } from '../../doc/state/hex-levels.js';
import type { Stroke } from '../../doc/world-doc.js';
import { HexGrid, type Hexagon, hexesAround } from '../../terrain/hex/grid.js';
import { MAX_LEVEL, TERRACE_SHARE } from '../../terrain/hex/relief.js';
import { distanceBetween } from '../../terrain/tools/course.js';
import { MAX_HEX_CELLS } from '../../terrain/tools/hex.js';
import { type Mirror, type Position, withImages } from '../../terrain/tools/mirror.js';
import type { Editor } from '../editor.js';
import { type Gesture, type Guides, type PointerInput, scaled } from '../gesture.js';

export interface HexBrush {
  /** The level to set. If undefined, one above the first hexagon's. */
  readonly level: number | undefined;
  /** Makes that one below. Shift does the opposite. */
  readonly lowers?: boolean;
  /** Rings of hexagons around the one under the pointer. */
  readonly rings: number;
  /** In cells, about a hexagon's centre. */
  readonly mirror: Mirror;
}

/** Sets every hexagon that a click or a drag passes over to one level. */
export class HexGesture implements Gesture {
  /** The hexagon under the pointer, and its level. */
  hovered: { cell: Hexagon; level: number } | undefined;
  private readonly grid: HexGrid;
  private levels: { count: number; of: ReturnType<typeof hexLevels> } | undefined;
  private drag: { stroke: Stroke; level: number; last: Position; done: Set<string> } | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly guides: Guides,
    private readonly brush: () => HexBrush,
  ) {
    this.grid = new HexGrid(editor.doc.creation!);
  }

  /** `place` is in metres. */
  sceneAt(place: Position): number {
    const { log } = this.editor.doc;
    if (this.levels?.count !== log.edits.length)
      this.levels = { count: log.edits.length, of: hexLevels(log) };
    return this.levels.of(...this.cellAt(place)).level;
  }

  hover(input: PointerInput | undefined): void {
    const place = input?.ground;
    this.outline(place);
    const hovered = place && { cell: this.cellAt(place), level: this.sceneAt(place) };
    if (JSON.stringify(hovered) === JSON.stringify(this.hovered)) return;
    this.hovered = hovered;
    this.editor.changed.emit();
  }

  start(input: PointerInput): void {
    this.move(input);
  }

  move({ ground, shift }: PointerInput): void {
    if (!ground) return;
    const { doc, cell } = this.editor;
    const { stroke, level, last, done } = (this.drag ??= this.begin(ground, shift));
    const steps = Math.max(1, Math.ceil((2 * distanceBetween(last, ground)) / cell / this.grid.size));
    const cells: Hexagon[] = [];
    for (let step = 1; step <= steps; step++) {
      const place = {
        x: last.x + ((ground.x - last.x) * step) / steps,
        z: last.z + ((ground.z - last.z) * step) / steps,
      };
      for (const hexagon of this.cellsUnder(place)) {
        if (!done.has(hexagon.join())) cells.push(hexagon);
        done.add(hexagon.join());
      }
    }
    this.drag.last = ground;
    this.outline(ground);
    while (cells.length > 0)
      stroke.commit(doc.parse({ tool: 'hex', level, cells: cells.splice(0, MAX_HEX_CELLS) }));
  }

  finish(): void {
    this.drag = undefined;
  }

  cancel(): void {
    this.drag?.stroke.cancel();
    this.drag = undefined;
  }

  dispose(): void {
    this.guides.show([]);
  }

  private begin(place: Position, isInverted: boolean) {
    const { level: chosen, lowers = false } = this.brush();
    const wanted = chosen ?? this.sceneAt(place) + (lowers === isInverted ? 1 : -1);
    const level = clamp(wanted, -MAX_LEVEL, MAX_LEVEL);
    return { stroke: this.editor.doc.beginStroke(), level, last: place, done: new Set<string>() };
  }

  private cellAt({ x, z }: Position): Hexagon {
    return this.grid.cellAt(x / this.editor.cell, z / this.editor.cell);
  }

  private cellsUnder(place: Position): Hexagon[] {
    const { rings, mirror } = this.brush();
    const [q, r] = this.cellAt(place);
    const [centreQ, centreR] = mirror ? this.grid.cellAt(mirror.centre.x, mirror.centre.z) : [0, 0];
    // In half-widths and rows from the centre, the grid is as symmetric as the mirror, whatever bends it.
    const offset = { x: 2 * (q - centreQ) + r - centreR, z: r - centreR };
    return withImages([offset], mirror && { ...mirror, centre: { x: 0, z: 0, pressure: 1 } }).flatMap(
      ({ x, z }) => hexesAround([centreQ + (x - z) / 2, centreR + z], rings),
    );
  }

  private outline(place: Position | undefined): void {
    const outlineOf = ([q, r]: Hexagon) =>
      this.grid.outline(q, r, TERRACE_SHARE).map((corner) => scaled(corner, this.editor.cell));
    const cells = place ? this.cellsUnder(place) : [];
    this.guides.show(cells.map((cell) => ({ points: outlineOf(cell), emphasis: 'strong', closed: true })));
  }
}
