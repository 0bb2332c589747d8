import { Signal } from '../../base/signal.js';
import type { Editor, EditorTool } from '../../editor/editor.js';
import type { Icon } from '../kit/index.js';
import type { Commands } from '../shell/commands.js';
import { Registry } from '../shell/registry.js';

export const TOOL_GROUPS = ['look', 'inspect', 'world', 'sculpt', 'shape', 'paint', 'objects'] as const;

/** A tool as the toolbar shows it. */
export interface ToolEntry extends EditorTool {
  readonly label: string;
  readonly icon: Icon;
  readonly group: (typeof TOOL_GROUPS)[number];
  readonly order?: number;
  readonly shortcut?: string;
  /** One sentence. */
  readonly description: string;
  /** What the pointer and keys do now: `Drag: raise · Shift: lower`. */
  readonly hint: string | (() => string);
  /** Controls to show above its settings. */
  readonly header?: () => unknown;
  /** Controls to show below its settings. */
  readonly panel?: () => unknown;
  /** It never edits, so it stays in viewer mode. */
  readonly harmless?: boolean;
  /** Whether it suits this world. */
  readonly available?: () => boolean;
}

/** Each tool gets a place in the toolbar and a command. */
export class Tools extends Registry<ToolEntry> {
  /** A tool was asked for, even if it was the current one. */
  readonly picked = new Signal();

  constructor(
    onChange: () => void,
    private readonly editor: Editor,
    private readonly commands: Commands,
    private readonly mayEdit: () => boolean,
  ) {
    super(onChange);
  }

  get current(): ToolEntry | undefined {
    return this.all.find(({ id }) => id === this.editor.toolId);
  }

  get offered(): ToolEntry[] {
    return this.all.filter((tool) => (tool.harmless || this.mayEdit()) && (tool.available?.() ?? true));
  }

  override add(tool: ToolEntry): () => void {
    const { id, label, icon, shortcut, group, description } = tool;
    this.editor.addTool(tool);
    const ownSettings =
      tool.settings?.filter(({ shared, local }) => !shared && !local).map(({ label }) => label) ?? [];
    const removeCommand = this.commands.add({
      id: `tool.${id}`,
      label,
      icon,
      shortcut,
      section: 'tools',
      order: TOOL_GROUPS.indexOf(group),
      keywords: ['tool', group, description, ...ownSettings].join(' '),
      enabled: () => this.offered.includes(tool),
      run: () => this.select(id),
    });
    const remove = super.add(tool);
    return () => {
      removeCommand();
      remove();
    };
  }

  select(id: string): void {
    if (!this.offered.some((tool) => tool.id === id)) return;
    this.editor.select(id);
    this.picked.emit();
  }
}
