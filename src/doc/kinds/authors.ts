import { color, optional, text } from '../../terrain/parameters/index.js';
import { defineTool } from '../../terrain/tool.js';
import type { Edit } from '../log/edit.js';
import type { EditLog } from '../log/log.js';

export const MAX_NAME_LENGTH = 60;

/** Handed out in this order. A search kept them far from each other and from the terrain, for colour-blind eyes too. */
export const AUTHOR_COLORS: readonly string[] = [
  '#e69f00',
  '#009eff',
  '#db5eb2',
  '#faff18',
  '#8600f0',
  '#89fff3',
  '#ff4200',
  '#008880',
  '#ffacad',
  '#00e966',
  '#bcb6ff',
  '#a83143',
];

export interface Author {
  readonly id: string;
  readonly name: string;
  readonly color: string;
  /** Their strokes and other changes to the land and its objects that are in force. Counted when first read. */
  readonly edits: number;
}

export const profile = defineTool({
  name: 'profile',
  description: "Sets its author's name or colour.",
  role: 'internal',
  parameters: {
    name: optional(text('A name.', { min: 1, max: MAX_NAME_LENGTH })),
    color: optional(color('A colour.')),
  },
});

/** The first colour that is not taken. Past the twelfth they are spread over all colours. */
export function firstFreeColor(taken: ReadonlySet<string>): string {
  for (let index = 0; ; index++) {
    const spread = (Math.imul(index, 0x9e3779b1) >>> 8) | 0x303030;
    const candidate = AUTHOR_COLORS[index] ?? `#${spread.toString(16)}`;
    if (!taken.has(candidate)) return candidate;
  }
}

/** For each author, how many of their strokes of work are among the edits. */
export function countWork(edits: readonly Edit[]): Map<string, number> {
  const counts = new Map<string, number>();
  const counted = new Set<string>();
  const isWork = (edit: Edit) => edit.kind?.role === 'work' && edit.isValid();
  for (const { stroke, author } of edits.filter(isWork)) {
    if (!counted.has(stroke)) counts.set(author, (counts.get(author) ?? 0) + 1);
    counted.add(stroke);
  }
  return counts;
}

/** Everyone with a profile or an edit beyond the creation, by first appearance. Whoever asked first keeps a colour. */
export function authorsOf(log: EditLog): Author[] {
  const names = new Map<string, string>();
  const wishes = new Map<string, string>();
  for (const { author, values } of log.ofKind(profile)) {
    if (values.name) names.set(author, values.name);
    if (values.color && values.color !== wishes.get(author)) {
      wishes.delete(author);
      wishes.set(author, values.color);
    }
  }
  const colors = new Map<string, string>();
  const taken = new Set<string>();
  const give = (author: string, color: string) => {
    colors.set(author, color);
    taken.add(color);
    return color;
  };
  for (const [author, wish] of wishes) if (!taken.has(wish)) give(author, wish);

  let counts: Map<string, number> | undefined;
  return log.authorIds().map((id) => ({
    id,
    name: names.get(id) ?? `Author ${id.slice(0, 4)}`,
    color: colors.get(id) ?? give(id, firstFreeColor(taken)),
    get edits() {
      return (counts ??= countWork(log.edits.filter((edit) => log.isInForce(edit)))).get(id) ?? 0;
    },
  }));
}
