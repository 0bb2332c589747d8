import { printable } from './terminal.js';

/** Columns as wide as their widest cell. Numbers stand to the right, and text is made safe to print. */
export function table(head: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const textOf = (cell: string | number) =>
    typeof cell === 'number' ? Math.round(cell).toLocaleString('en') : printable(cell);
  const lines = [head, ...rows].map((row) => row.map(textOf));
  const widths = head.map((_, column) =>
    lines.reduce((most, line) => Math.max(most, line[column].length), 0),
  );
  const pad = (text: string, column: number) =>
    typeof rows[0]?.[column] === 'number' ? text.padStart(widths[column]) : text.padEnd(widths[column]);
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n');
}
