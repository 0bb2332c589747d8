import type { Icon } from '../kit/pictures.js';
import { matchesShortcut } from '../kit/shortcuts.js';
import { Registry } from './registry.js';
import { search } from './search.js';

export const MENUS = ['world', 'edit', 'view', 'help'] as const;

/** Something the user can do. Every command is in the command palette, and with a shortcut in the help. */
export interface Command {
  readonly id: string;
  readonly label: string;
  readonly icon?: Icon;
  /** As in `kit/shortcuts.ts`. Of several, the first is shown. */
  readonly shortcut?: string | readonly string[];
  /** The key press is left to the browser, which answers it with an event of its own, as it does Ctrl+V. */
  readonly isNative?: boolean;
  /** Its section of the main menu. */
  readonly menu?: (typeof MENUS)[number];
  /** Its heading in the help, where that is not its menu. */
  readonly section?: 'tools' | 'panels';
  readonly order?: number;
  /** More words that find it in the palette. */
  readonly keywords?: string;
  /** Whether holding the shortcut runs it again and again. */
  readonly repeats?: boolean;
  readonly enabled?: () => boolean;
  readonly checked?: () => boolean;
  readonly run: () => unknown;
}

export const isEnabled = (command: Command): boolean => command.enabled?.() ?? true;
export const shortcutsOf = ({ shortcut }: Command): string[] => [shortcut ?? []].flat();

export class Commands extends Registry<Command> {
  constructor(
    onChange: () => void,
    private readonly report: (error: unknown) => void,
  ) {
    super(onChange);
  }

  get(id: string): Command | undefined {
    return this.all.find((command) => command.id === id);
  }

  /** Never rejects: a failure is shown to the user. */
  async run(id: string): Promise<void> {
    const command = this.get(id);
    try {
      if (command && isEnabled(command)) await command.run();
    } catch (error) {
      this.report(error);
    }
    this.onChange();
  }

  /** A shortcut by position wins, because on AZERTY the key of `Digit6` also types `-`. */
  forKey(event: KeyboardEvent): Command | undefined {
    const matches = this.all.filter(
      (command) =>
        !command.isNative && shortcutsOf(command).some((shortcut) => matchesShortcut(shortcut, event)),
    );
    const byPosition = matches.filter((command) =>
      shortcutsOf(command).some((key) => key.endsWith(event.code)),
    );
    return [...byPosition, ...matches].find(isEnabled);
  }

  /** The enabled commands that `query` may mean, best first. */
  search(query: string): Command[] {
    return search(this.all.filter(isEnabled), query);
  }
}
