import { NOBODY } from '../doc/log/ids.js';
import type { WorldDoc } from '../doc/world-doc.js';

export interface Who {
  readonly name: string;
  readonly color: string;
}

export type WhoIs = (author: string) => Who;

/** Whoever has not said who they are. */
export const STRANGER: Who = { name: 'Someone', color: '#999999' };

/** The authors' names and colours as they are now. What the app did by itself, such as naming a copy, is "Terrajam". */
export function whoIsIn(doc: WorldDoc): WhoIs {
  const authors = new Map<string, Who>(doc.authors().map(({ id, name, color }) => [id, { name, color }]));
  authors.set(NOBODY, { ...STRANGER, name: 'Terrajam' });
  return (id) => authors.get(id) ?? STRANGER;
}

const ADJECTIVES =
  'Amber Bold Brisk Calm Clever Dusty Eager Frosty Gentle Hazy Jolly Keen Lucky Misty Mossy Nimble Plucky Quiet Rocky Sandy Snowy Sunny Swift Windy';
const ANIMALS =
  'Badger Beaver Bison Condor Crane Dingo Falcon Ferret Gecko Heron Zebra Koala Lemur Lynx Marmot Mole Newt Otter Panda Puffin Raven Tapir Wombat Yak';

/** The name that an author has until they choose one. The same id always gives the same name. */
export function defaultName(author: string): string {
  const pick = (list: string, digits: string) => {
    const words = list.split(' ');
    return words[parseInt(digits, 16) % words.length];
  };
  return `${pick(ADJECTIVES, author.slice(0, 4))} ${pick(ANIMALS, author.slice(4, 8))}`;
}
