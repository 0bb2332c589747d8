import { inEdit, InputError } from '../../base/input-error.js';
import { checkMask, type Mask, maskParameter } from '../../terrain/area/index.js';
import { isRecord, refuse, shown } from '../../terrain/parameters/index.js';
import { addedDefaults, type Tool, versionsOfTool } from '../../terrain/tool.js';
import { contentOf, type EditContent } from './content.js';

/** Starts the stored name of a tool whose edits a release that does not know them may ignore. */
const IGNORABLE_MARK = '~';

/** Starts the stored name of an edit that has a mask. A release without masks takes it for an unknown tool, and says so. */
const MASKED_MARK = 'masked-';

/** The name that the tool's edits carry in their bytes. */
export const storedNameOf = ({ name, ignorable }: Tool, isMasked = false): string =>
  (ignorable ? IGNORABLE_MARK : isMasked ? MASKED_MARK : '') + name;

function parseMask(json: unknown, cell: number): Mask | undefined {
  const mask = maskParameter.parse(json, cell);
  checkMask(mask);
  return (mask.inside ?? mask.outside?.length) ? mask : undefined;
}

/** What a registry can tell about an edit from its stored name and version. */
export interface Identified {
  /** Without the mark. */
  readonly name: string;
  /** Undefined if the registry lacks the tool, or this version of it. */
  readonly kind: Tool | undefined;
  readonly role: Tool['role'];
  readonly ignorable: boolean;
  /** Whether a mask comes before its parameters. */
  readonly isMasked?: boolean;
  /** The parameters that later versions added, at their defaults. Undefined if there are none. */
  readonly laterDefaults?: object;
}

/** The kinds of edit that a release knows. */
export class Registry {
  /** For each stored name, what is known about each version. */
  private readonly known = new Map<string, Identified[]>();
  private readonly newest: ReadonlyMap<string, Tool>;
  /** The newest version of each tool that a script may use, by name. */
  readonly scriptTools: ReadonlyMap<string, Tool>;

  /** `tools` has the newest version of each tool, which brings the earlier ones with it. */
  constructor(readonly tools: readonly Tool[]) {
    this.newest = new Map(tools.map((tool) => [tool.name, tool]));
    if (this.newest.size < tools.length) throw new Error('A registry lists each tool once.');
    this.scriptTools = new Map([...this.newest].filter(([, { role }]) => role !== 'internal'));
    for (const newest of tools) {
      for (const kind of versionsOfTool(newest)) {
        const { name, role, ignorable } = kind;
        const laterDefaults = kind === newest ? undefined : addedDefaults(kind, newest);
        for (const isMasked of kind.maskable ? [false, true] : [false]) {
          const versions = this.known.get(storedNameOf(kind, isMasked)) ?? [];
          versions[kind.version] = { name, kind, role, ignorable, laterDefaults, isMasked };
          this.known.set(storedNameOf(kind, isMasked), versions);
        }
      }
    }
  }

  /** An unknown version of a known tool has that tool's role. Any other unknown edit is work, unless it is ignorable. */
  identify(storedName: string, version: number): Identified {
    const known = this.known.get(storedName)?.[version];
    if (known) return known;
    const ignorable = storedName.startsWith(IGNORABLE_MARK);
    const name = ignorable ? storedName.slice(IGNORABLE_MARK.length) : storedName;
    const role = ignorable ? 'remark' : (this.newest.get(name)?.role ?? 'work');
    return { name, kind: undefined, role, ignorable };
  }

  /** Checks an edit as a script writes it. `cell` is the world's metres a cell. Throws an InputError. */
  parse(json: unknown, cell: number): EditContent {
    if (!isRecord(json)) refuse(json, 'an edit like {"tool":"raise", …}');
    const key = Object.keys(json).find((key) => key.toLowerCase() === 'tool') ?? 'tool';
    const { [key]: name, ...fields } = json;
    const kind = typeof name === 'string' ? this.scriptTools.get(name.toLowerCase()) : undefined;
    if (!kind) {
      const problem = name === undefined ? 'the edit names no tool' : `unknown tool ${shown(name)}`;
      throw new InputError(`${problem}. The tools are ${[...this.scriptTools.keys()].join(', ')}.`);
    }
    const maskKey = kind.maskable
      ? Object.keys(fields).find((key) => key.toLowerCase() === 'mask')
      : undefined;
    if (maskKey === undefined) return contentOf(kind, fields, cell);
    const { [maskKey]: given = {}, ...parameters } = fields;
    const mask = inEdit(kind.name, () => inEdit('mask', () => parseMask(given, cell)));
    return { ...contentOf(kind, parameters, cell), mask };
  }
}
