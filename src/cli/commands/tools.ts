import type { Command } from 'commander';
import { builtInKinds, describeTools, type ToolDescription } from '../../doc/kinds/index.js';
import type { ParameterInfo } from '../../terrain/parameters/index.js';
import { withExample } from '../terminal.js';

function describeParameter([name, info]: [string, ParameterInfo]): string {
  const range =
    info.options?.join(' | ') ??
    (info.max !== undefined && `${info.min} to ${info.max}${info.unit ? ` ${info.unit}` : ''}`);
  const absent =
    info.default === undefined ? info.optional && 'optional' : `default ${JSON.stringify(info.default)}`;
  return `  ${name.padEnd(12)} ${info.description} (${[info.type, range, absent].filter(Boolean).join('; ')})`;
}

type Listed = Omit<ToolDescription, 'example'> & Partial<ToolDescription>;

/** The tools that have no example: settings, remarks, and those that need something that the world already has. */
const otherTools = (): Listed[] =>
  [...builtInKinds.scriptTools.values()].flatMap(({ name, description, codec, example }) =>
    example ? [] : [{ name, description, parameters: codec.info.fields ?? {} }],
  );

const asText = ({ name, description, parameters, example }: Listed): string =>
  [
    `${name}: ${description}`,
    ...Object.entries(parameters).map(describeParameter),
    ...(example ? [`  ${JSON.stringify(example)}`] : []),
  ].join('\n');

export default function define(command: Command): void {
  command
    .description('list the tools that a script can use')
    .option('--all', 'describe the tools that have no example too: settings, remarks and the like')
    .option('--json', 'print JSON')
    .addHelpText('after', withExample('tools --json'))
    .action(({ all, json }: { all?: boolean; json?: boolean }) => {
      const others = otherTools();
      const tools = [...describeTools(), ...(all ? others : [])];
      if (json) return console.log(JSON.stringify(tools));
      console.log(tools.map(asText).join('\n\n'));
      console.log(
        `\nAn edit of the land or of objects also takes "mask":{"inside":{"outline":[[x,z],…],"feather":8}}.`,
      );
      if (!all) console.log(`\n--all also describes: ${others.map(({ name }) => name).join(', ')}.`);
    });
}
