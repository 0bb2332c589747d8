import { clamp } from '../../base/clamp.js';
import { entryOf } from '../../base/collections.js';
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
  /** The level to set. If undefined, each hexagon goes one level up. */
  readonly level: number | undefined;
  /** Makes that one level down. Shift does the opposite. */
  readonly lowers?: boolean;
  /** Rings of hexagons around the one under the pointer. */
  readonly rings: number;
  /** In cells, about a hexagon's centre. */
  readonly mirror: Mirror;
}

interface Drag {
  readonly stroke: Stroke;
  /** The level that a hexagon gets. */
  readonly levelOf: (hexagon: Hexagon) => number;
  readonly done: Set<string>;
  last: Position;
}

/** Steps or sets every hexagon that a click or a drag passes over, each once a drag. */
export class HexGesture implements Gesture {
  /** The hexagon under the pointer, and its level. */
  hovered: { cell: Hexagon; level: number } | undefined;
  private readonly grid: HexGrid;
  private levels: { count: number; draft: string | undefined; of: ReturnType<typeof hexLevels> } | undefined;
  private drag: Drag | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly guides: Guides,
    private readonly brush: () => HexBrush,
  ) {
    this.grid = new HexGrid(editor.doc.creation!);
  }

  /** `place` is in metres. */
  levelAt(place: Position): number {
    return this.levelOf(this.cellAt(place));
  }

  hover(input: PointerInput | undefined): void {
    const place = input?.ground;
    this.outline(place);
    const hovered = place && { cell: this.cellAt(place), level: this.levelAt(place) };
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
    const { stroke, levelOf, last, done } = (this.drag ??= this.begin(ground, shift));
    const steps = Math.max(1, Math.ceil((2 * distanceBetween(last, ground)) / cell / this.grid.size));
    const byLevel = new Map<number, Hexagon[]>();
    for (let step = 1; step <= steps; step++) {
      const place = {
        x: last.x + ((ground.x - last.x) * step) / steps,
        z: last.z + ((ground.z - last.z) * step) / steps,
      };
      for (const hexagon of this.cellsUnder(place)) {
        if (!done.has(hexagon.join())) entryOf(byLevel, levelOf(hexagon), () => []).push(hexagon);
        done.add(hexagon.join());
      }
    }
    this.drag.last = ground;
    this.outline(ground);
    for (const [level, cells] of byLevel)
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

  private begin(place: Position, isInverted: boolean): Drag {
    const { level: chosen, lowers = false } = this.brush();
    const step = lowers === isInverted ? 1 : -1;
    const levelOf = (hexagon: Hexagon) =>
      clamp(chosen ?? this.levelOf(hexagon) + step, -MAX_LEVEL, MAX_LEVEL);
    return { stroke: this.editor.doc.beginStroke(), levelOf, last: place, done: new Set() };
  }

  private levelOf(hexagon: Hexagon): number {
    const { log } = this.editor.doc;
    if (this.levels?.count !== log.edits.length || this.levels.draft !== log.draft)
      this.levels = { count: log.edits.length, draft: log.draft, of: hexLevels(log) };
    return this.levels.of(...hexagon).level;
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
