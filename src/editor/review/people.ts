import type { WorldDoc } from '../../doc/world-doc.js';

export interface Who {
  readonly name: string;
  readonly color: string;
}

export type WhoIs = (author: string) => Who;

/** Whoever has not said who they are. */
export const STRANGER: Who = { name: 'Someone', color: '#999999' };

/** The authors' names and colours as they are now. */
export function whoIsIn(doc: WorldDoc): WhoIs {
  const authors = new Map<string, Who>(doc.authors().map(({ id, name, color }) => [id, { name, color }]));
  return (id) => authors.get(id) ?? STRANGER;
}
