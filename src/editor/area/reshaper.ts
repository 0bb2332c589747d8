/** The logic behind the Reshape panel: one operation at a time, shown on the land until it is applied. */
import { contentToJson, type EditContent, piecesOf } from '../../doc/log/content.js';
import { MOST_PREVIEWED_PIECES } from '../../engine/previews.js';
import type { LiveWorld } from '../../engine/live-world.js';
import { isSceneryTool } from '../../objects/scenery.js';
import { toCentimetres } from '../../terrain/space.js';
import type { EditJson } from '../../terrain/tool.js';
import { screenMessageOf } from '../wording.js';
import { PrivatePreview } from './private-preview.js';
import type { AreaSelection } from './selection.js';

export interface Operation {
  /** The name of its edit. */
  readonly tool: string;
  /** Its edit without the area. */
  fields(): object;
  /** The parameter that is a height, which starts at the level of the ground. */
  readonly level?: string;
}

export interface ReshapeHost {
  /** Shows scatter edits that are not committed. */
  showForest(edits: readonly EditJson[]): void;
  changed(): void;
}

export type ReshapeState =
  { readonly type: 'shown' | 'too large to show' } | { readonly type: 'refused'; readonly reason: string };

export class Reshaper {
  operation: Operation | undefined;
  state: ReshapeState = { type: 'shown' };
  /** Metres. Undefined until it has been read from the ground, or typed. */
  level: number | undefined;
  private preview: PrivatePreview | undefined;

  constructor(
    private readonly world: LiveWorld,
    private readonly selection: AreaSelection,
    private readonly host: ReshapeHost,
  ) {
    selection.changed.on(() => this.setLevel(undefined));
  }

  get isDrawing(): boolean {
    return this.preview?.isDrawing ?? false;
  }

  /** Shows another operation, or none. */
  choose(operation: Operation | undefined): void {
    if (this.preview) this.host.showForest([]);
    this.preview?.close();
    this.operation = operation;
    this.preview =
      operation &&
      new PrivatePreview(
        this.world,
        () => this.previewOf(operation),
        () => {},
      );
    this.setLevel(undefined);
  }

  setLevel(metres: number | undefined): void {
    this.level = metres;
    void this.update();
  }

  /** Call it when the operation's fields have changed. Settles once that shows. */
  async update(): Promise<void> {
    const drawn = this.preview?.update();
    this.host.changed();
    await drawn;
    this.host.changed();
  }

  /** Commits the operation as one step. Rejects with an InputError, and changes nothing, if it cannot be done. */
  async apply(): Promise<void> {
    const { operation, preview } = this;
    if (!operation || !preview) return;
    const content = await this.contentOf(operation);
    // A second click, or Cancel, may have come meanwhile.
    if (preview !== this.preview) return;
    preview.stroke.commit(content);
    this.choose(undefined);
  }

  private async contentOf(operation: Operation): Promise<EditContent> {
    const { tool, level } = operation;
    const metres = level && (this.level ?? (await this.levelFor(tool)));
    const fields = { ...this.selection.fields, ...operation.fields(), ...(level && { [level]: metres }) };
    return this.world.completed({ tool, ...fields });
  }

  /** Flatten goes to the mean height. Scaling keeps the area's edge in place, or for the whole map the coast. */
  private async levelFor(tool: string): Promise<number> {
    const { world, selection } = this;
    const { area } = selection;
    let metres = world.doc.settings.sea ? world.doc.settings.seaLevel : 0;
    if (tool === 'flatten-area') {
      metres = ((await world.completed({ tool, ...selection.fields })).values as { height: number }).height;
    } else if (area?.outline && !area.invert) {
      const edge = await world.terrain.heightsAt(selection.rim.flat().map(({ x, z }) => [x, z]));
      const heights = edge.filter((height) => height !== null);
      if (heights.length > 0) metres = heights.reduce((sum, height) => sum + height) / heights.length;
    }
    const level = toCentimetres(metres);
    if (area === selection.area && tool === this.operation?.tool) this.level ??= level;
    return level;
  }

  private async previewOf(operation: Operation): Promise<EditJson | undefined> {
    const { preview } = this;
    const cell = this.world.doc.creation?.cell ?? 1;
    let [edit, forest]: [EditJson | undefined, EditJson[]] = [undefined, []];
    let state: ReshapeState;
    try {
      const content = await this.contentOf(operation);
      const pieces = piecesOf(content);
      const scatters = pieces.filter(({ kind }) => isSceneryTool(kind));
      const isQuick = (content.kind.land ? pieces : scatters).length <= MOST_PREVIEWED_PIECES;
      state = { type: isQuick ? 'shown' : 'too large to show' };
      if (isQuick && content.kind.land) edit = contentToJson(content, cell);
      else if (isQuick) forest = scatters.map((piece) => contentToJson(piece, cell));
    } catch (error) {
      state = { type: 'refused', reason: screenMessageOf(error) };
    }
    if (preview !== this.preview) return undefined;
    this.state = state;
    this.host.showForest(forest);
    return edit;
  }
}
