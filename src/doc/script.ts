/** Edit scripts: one edit a line, or a JSON array of them. */
import { InputError, messageOf } from '../base/input-error.js';

export interface Script {
  readonly edits: unknown[];
  /** Names an edit in a message. */
  readonly placeOf: (index: number) => string;
}

const isRemark = (line: string): boolean => /^(#|\/\/|$)/.test(line);

function parseJson(text: string, place: (problem: string) => string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const problem = messageOf(error);
    throw new InputError(`${place(problem)}: not valid JSON (${problem.replace(/\s+/g, ' ')}).`);
  }
}

/** Blank lines, comment lines (# or //) and a comma or semicolon at a line's end are ignored. */
export function parseScript(text: string): Script {
  const lines = text
    .split(/\r\n|\r|\n/)
    .map((line) => line.trim())
    .map((line) => (isRemark(line) ? '' : line));
  const first = lines.find((line) => line !== '');
  if (first?.startsWith('[') || first === '{') {
    const whole = lines.join('\n');
    const lineOf = (problem: string) => {
      const position = /position (\d+)/.exec(problem)?.[1];
      return position ? `line ${whole.slice(0, Number(position)).split('\n').length}` : 'the list of edits';
    };
    return { edits: [parseJson(whole, lineOf)].flat(), placeOf: (index) => `edit ${index + 1}` };
  }
  const numbers = lines.flatMap((line, index) => (line === '' ? [] : [index + 1]));
  const placeOf = (index: number) => `line ${numbers[index]}`;
  return {
    edits: numbers.map((number, index) =>
      parseJson(lines[number - 1].replace(/[,;]$/, ''), () => placeOf(index)),
    ),
    placeOf,
  };
}
