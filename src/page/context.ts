import { Signal } from '../base/signal.js';
import type { LogFilter } from '../doc/log/filter.js';
import type { WorldDoc } from '../doc/world-doc.js';
import { Editor, LOOK } from '../editor/editor.js';
import { Hidden } from '../editor/outliner/hidden.js';
import type { LiveWorld } from '../engine/live-world.js';
import type { TerrainView } from '../render/view.js';
import type { Room } from '../room/room.js';
import type { AnyRoom } from '../room/watch/watch-room.js';
import type { WorldStore } from '../storage/world-store.js';
import type { Person } from '../ui/people/people.js';
import { Registry } from '../ui/shell/registry.js';
import { Shell } from '../ui/shell/shell.js';
import { Tools } from '../ui/tools/tools.js';
import { Departure } from './departure.js';
import { firstView } from './first-view.js';
import type { Host } from './host.js';
import { Labels } from './labels.js';
import { storeWorld } from './opening.js';
import { readPreference } from './preferences.js';
import { Selections } from './selections.js';

/** What the page is made of, once a world is open. */
export interface Parts {
  /** The address that the page was loaded with, before the room's link took its place. */
  readonly address: URL;
  readonly host: Host;
  readonly world: LiveWorld;
  readonly storage: WorldStore;
  readonly room: AnyRoom;
  readonly canvas: HTMLCanvasElement;
  readonly view: TerrainView;
  /** Gives the cause if the engine ever dies, which may be before any feature listens. */
  readonly engineFailure: Promise<string>;
}

/** What every feature is given: the open world, and the shell to add to. */
export class Page extends Shell implements Parts {
  readonly address: URL;
  readonly host: Host;
  readonly world: LiveWorld;
  readonly doc: WorldDoc;
  readonly storage: WorldStore;
  readonly room: AnyRoom;
  readonly canvas: HTMLCanvasElement;
  readonly view: TerrainView;
  readonly engineFailure: Promise<string>;
  readonly editor: Editor;
  readonly tools: Tools;
  readonly labels: Labels;
  /** Controls for each row of the people list. */
  readonly personActions = new Registry<{ order?: number; render: (person: Person) => unknown }>(
    this.refresh,
  );
  /** Each tool that selects something says here what that is. */
  readonly selections = new Selections(this.refresh);
  /** What the outliner hides from this view. Whatever draws or picks a kind that it lists asks here. */
  readonly hidden = new Hidden();
  readonly departure: Departure;
  /** Settles once the world's creation is here and in the terrain. A joiner may wait long for that. */
  readonly ready: Promise<void>;
  /** Settles once it is on the screen too. Chores wait for this. */
  readonly shown: Promise<void>;
  /** The private preview that the view shows in place of the world, for whatever else draws from the log. */
  readonly shownFilter = { value: undefined as LogFilter | undefined, changed: new Signal() };
  /** Whether the tools that edit are put away. */
  viewer = false;

  constructor(root: HTMLElement, parts: Parts) {
    super(root);
    ({ host: this.host, world: this.world, storage: this.storage, room: this.room } = parts);
    ({ address: this.address, canvas: this.canvas, view: this.view } = parts);
    this.engineFailure = parts.engineFailure;
    this.doc = this.world.doc;
    this.editor = new Editor(this.world, readPreference('tool-settings'));
    this.tools = new Tools(this.refresh, this.editor, this.commands, () => this.mayEdit);
    this.labels = new Labels(this);
    this.departure = new Departure(this);
    this.ready = this.room.loaded.then(() => this.world.settled());
    this.shown = this.ready.then(() => firstView(this.view, this.room));
    this.editor.changed.on(this.refresh);
    this.doc.changed.on(this.refreshAtRest);
  }

  /** Like `refresh`, for news that can wait until a gesture ends, which refreshes anyway. */
  readonly refreshAtRest = (): void => {
    if (!this.editor.isBusy) this.refresh();
  };

  /** The room, for what only editors can do. Undefined on a watcher's page. */
  get editRoom(): Room | undefined {
    return 'addLink' in this.room ? this.room : undefined;
  }

  /** False for a watcher, in viewer mode, and while a joiner waits for the world. */
  get mayEdit(): boolean {
    return !this.viewer && !this.doc.isWatched && this.doc.creation !== undefined;
  }

  setViewer(isViewer: boolean): void {
    this.viewer = isViewer;
    if (isViewer && !this.tools.current?.harmless) this.tools.select(LOOK);
    this.refresh();
  }

  /** Goes to another world, which is stored on this device, merged with any stored copy, only if the user leaves. */
  openWorld(doc: WorldDoc): Promise<boolean> {
    return this.departure.leave({ prepare: () => storeWorld(doc) });
  }

  /** Loads another address, if this world may be left. */
  goTo(url: string): Promise<boolean> {
    return this.departure.leave({ url });
  }
}
