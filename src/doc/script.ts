/** Edit scripts: one edit a line, or a JSON array of them. */
import { InputError, messageOf } from '../base/input-error.js';

export interface Script {
  readonly edits: unknown[];
  /** Names an edit in a message. */
  readonly placeOf: (index: number) => string;
}

const isRemark = (line: string): boolean => /^(#|\/\/|$)/.test(line);

/** A string, whose commas are text; or a comma that a bracket follows. */
const STRING_OR_TRAILING_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"?|,(?=\s*[}\]])/g;

/** A space takes each one's place, so that messages give the positions of the text as it was written. */
const withoutTrailingCommas = (text: string): string =>
  text.replace(STRING_OR_TRAILING_COMMA, (match) => (match === ',' ? ' ' : match)).replace(/[,;]$/, '');

function parseJson(text: string, place: (problem: string) => string): unknown {
  try {
    return JSON.parse(withoutTrailingCommas(text.trimEnd()));
  } catch (error) {
    const problem = messageOf(error);
    throw new InputError(`${place(problem)}: not valid JSON (${problem.replace(/\s+/g, ' ')}).`);
  }
}

/** Blank lines, comment lines (# or //), trailing commas and a semicolon at a line's end are ignored. */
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
    edits: numbers.map((number, index) => parseJson(lines[number - 1], () => placeOf(index))),
    placeOf,
  };
}
