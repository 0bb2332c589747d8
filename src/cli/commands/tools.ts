import type { Command } from 'commander';
import { describeTools } from '../../doc/kinds/index.js';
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

export default function define(command: Command): void {
  command
    .description('list the tools that a script can use')
    .option('--json', 'print JSON')
    .addHelpText('after', withExample('tools --json'))
    .action(({ json }: { json?: boolean }) => {
      const tools = describeTools();
      const asText = tools.map(({ name, description, parameters, example }) =>
        [
          `${name}: ${description}`,
          ...Object.entries(parameters).map(describeParameter),
          `  ${JSON.stringify(example)}`,
        ].join('\n'),
      );
      console.log(json ? JSON.stringify(tools) : asText.join('\n\n'));
    });
}
