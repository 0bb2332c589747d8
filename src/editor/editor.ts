import { InputError } from '../base/input-error.js';
import { Signal } from '../base/signal.js';
import { locksOf } from '../doc/kinds/locks.js';
import { contentToJson } from '../doc/log/content.js';
import type { WorldDoc } from '../doc/world-doc.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { Preview } from '../engine/previews.js';
import type { EditJson } from '../terrain/tool.js';
import type { Gesture, PointerInput } from './gesture.js';
import { ToolSettings, type Field, type FieldValue, type SettingValues } from './settings.js';

export interface ToolContext {
  readonly editor: Editor;
  /** The tool's settings, always current. */
  readonly values: SettingValues;
}

export interface EditorTool {
  readonly id: string;
  readonly settings?: readonly Field[];
  /** Called each time the tool is selected. */
  readonly gesture: (context: ToolContext) => Gesture;
}

/** A brush's rings, in metres. */
export interface Cursor {
  readonly x: number;
  readonly z: number;
  readonly inner: number;
  readonly outer: number;
}

/** The tool that leaves the pointer to the camera. */
export const LOOK = 'look';
const OWN_PREVIEW = 'self';

/** Holds the selected tool, and feeds the pointer to its gesture. */
export class Editor {
  /** The tool or a setting changed, or a gesture began or ended. */
  readonly changed = new Signal();
  readonly pointerMoved = new Signal<PointerInput | undefined>();
  readonly cursorChanged = new Signal<Cursor | undefined>();
  readonly previewChanged = new Signal<Preview | undefined>();
  readonly doc: WorldDoc;
  readonly allSettings: ToolSettings;
  toolId = LOOK;
  /** Undefined while the pointer is not over the view. */
  pointer: PointerInput | undefined;
  /** Whether a gesture is under way. */
  isBusy = false;
  /** Set while a tool holds work that is not committed yet. Undo then calls it, and leaves the log alone. */
  takeBackUnfinished: (() => void) | undefined;
  private readonly tools = new Map<string, EditorTool>();
  private gesture: Gesture = {};
  private suspensions = 0;

  constructor(
    readonly world: LiveWorld,
    chosenSettings?: Record<string, unknown>,
  ) {
    this.doc = world.doc;
    this.allSettings = new ToolSettings(() => this.cell, chosenSettings);
  }

  /** Metres along a cell's side. */
  get cell(): number {
    return this.doc.creation?.cell ?? 1;
  }

  get isSuspended(): boolean {
    return this.suspensions > 0;
  }

  addTool(tool: EditorTool): void {
    this.tools.set(tool.id, tool);
  }

  select(id: string): void {
    const tool = this.tool(id);
    if (id === this.toolId) return;
    this.release();
    this.gesture.dispose?.();
    this.setCursor(undefined);
    this.toolId = id;
    this.gesture = tool.gesture({ editor: this, values: this.settings(id) });
    this.announce();
  }

  settings(id: string): SettingValues {
    return this.allSettings.of(this.tool(id));
  }

  setSetting(id: string, name: string, value: FieldValue): void {
    this.allSettings.set(this.tool(id), name, value);
    this.announce();
  }

  /** Keeps all input from the tool until the returned function is called. */
  suspend(): () => void {
    this.release();
    this.suspensions++;
    this.announce();
    let isResumed = false;
    return () => {
      if (isResumed) return;
      isResumed = true;
      this.suspensions--;
      this.announce();
    };
  }

  setCursor(cursor: Cursor | undefined): void {
    this.cursorChanged.emit(cursor);
  }

  setPreview(given: Preview | undefined): void {
    const preview = given && { ...given, edit: this.asCommitted(given.edit) };
    this.world.setPreview(OWN_PREVIEW, preview);
    this.previewChanged.emit(preview);
  }

  press(input: PointerInput): void {
    if (this.isBusy || this.isSuspended || !this.doc.creation) return;
    this.pointer = input;
    this.isBusy = true;
    this.changed.emit();
    this.guarded(() => this.gesture.start?.(input));
  }

  /** With no input: the pointer left the view. */
  point(input: PointerInput | undefined): void {
    this.pointer = input;
    if (!this.isBusy) this.hover();
    else if (input) this.guarded(() => this.gesture.move?.(input));
    this.pointerMoved.emit(input);
  }

  tick(timeMs: number): void {
    if (this.isBusy) this.guarded(() => this.gesture.tick?.(timeMs));
  }

  /** Ends the gesture and keeps its work. With no input: the focus or the pointer was lost. */
  release(input?: PointerInput): void {
    this.end(() => this.gesture.finish?.(input));
  }

  /** Ends the gesture and takes its work back. */
  cancel(): void {
    this.end(() => this.gesture.cancel?.());
  }

  /** Says whether the tool used the key. */
  key(key: string): boolean {
    if (key === 'Escape' && this.isBusy) {
      this.cancel();
      return true;
    }
    const isUsed = !this.isSuspended && (this.gesture.key?.(key) ?? false);
    if (isUsed) this.changed.emit();
    return isUsed;
  }

  /** A previewed edit with the mask that it will get, so that teammates see the same. An invalid one stays as it is. */
  private asCommitted(edit: EditJson): EditJson {
    const { doc } = this;
    const isFitted = doc.log.registry.scriptTools.get(edit.tool)?.fitted !== undefined;
    if (!isFitted && !doc.brushArea && locksOf(doc.log).length === 0) return edit;
    try {
      return contentToJson(doc.preparedForGesture(doc.parse(edit)), this.cell);
    } catch (error) {
      if (error instanceof InputError) return edit;
      throw error;
    }
  }

  private tool(id: string): EditorTool {
    const tool = this.tools.get(id);
    if (!tool) throw new Error(`There is no tool ${id}.`);
    return tool;
  }

  private hover(): void {
    this.gesture.hover?.(this.isSuspended ? undefined : this.pointer);
  }

  private announce(): void {
    if (!this.isBusy) this.hover();
    this.changed.emit();
  }

  private end(last: () => void): void {
    if (!this.isBusy) return;
    this.isBusy = false;
    try {
      last();
    } finally {
      this.announce();
    }
  }

  /** A gesture that throws is over, so that it fails once and not at every move. */
  private guarded(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.cancel();
      throw error;
    }
  }
}
