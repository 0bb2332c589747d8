import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { builtInKinds } from '../../src/doc/kinds/index.js';
import { versionsOfTool } from '../../src/terrain/tool.js';

const everyVersion = builtInKinds.tools.flatMap(versionsOfTool);
const manual = readFileSync(new URL('../../docs/format.md', import.meta.url), 'utf8');

/** The lines of each kind and group in the manual, by heading, without comments. */
const entries = new Map(
  [...manual.matchAll(/```kinds\n([^`]*)```/g)]
    .flatMap(([, block]) => block.trim().split('\n\n'))
    .map((entry) => entry.split('\n').map((line) => line.replace(/#.*/, '').trim().replace(/ +/g, ' ')))
    .map(([heading, ...lines]) => [heading, lines]),
);

/** An entry's parameters, with its groups written out. */
const specified = (heading: string): string[] =>
  (entries.get(heading) ?? assert.fail(`docs/format.md lacks "${heading}"`)).flatMap((line) => {
    const group = `group ${line.split(' ').at(-1)}`;
    if (line.startsWith('+')) return specified(group);
    if (entries.has(group)) return line.replace(/\S+$/, `{${specified(group)}}`);
    // A parameter's description of itself has no step, and calls a spot a point.
    return line.replace(/\/\d+/, '').replace(/spot$/, 'point').replace(/1e11/g, String(1e11));
  });

const MANUAL_NAMES = { block: 'pair', hexagon: 'pair', hex: 'author' };

function typeOf({ type, min, max, options, of, fields }): string {
  if (fields) return `{${declared(fields)}}`;
  if (type === 'choice') return `choice(${options.join(' ')})`;
  if (of) return `list[${min}..${max}] ${typeOf(of)}`;
  const range = min === undefined || type === 'height' ? '' : ` ${min}..${max}`;
  return (MANUAL_NAMES[type] ?? type) + range;
}

const declared = (fields): string[] =>
  Object.entries(fields).map(([name, info]) => `${name} ${info.optional ? 'optional ' : ''}${typeOf(info)}`);

describe('docs/format.md', () => {
  it("gives every kind's parameters in order, with their types, ranges and options", () => {
    for (const { name, version, codec } of everyVersion) {
      const parameters = declared(codec.info.fields);
      // A retraction packs its list in a way of its own.
      if (name === 'retract') parameters.push(parameters.pop().replace(/list\[(.*)\] stroke/, 'strokes $1'));
      assert.deepEqual(specified(`${name} ${version}`), parameters);
    }
  });

  it('specifies no kind that does not exist', () => {
    const kinds = [...entries.keys()].filter((heading) => !/^group \D/.test(heading));
    assert.deepEqual(kinds.sort(), everyVersion.map(({ name, version }) => `${name} ${version}`).sort());
  });
});
