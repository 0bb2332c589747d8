/** What OBJ and MTL files share: a statement a line, each a keyword and its values. */
import { decodeText } from '../../base/decode-text.js';
import { InputError } from '../../base/input-error.js';
import { linesOf } from '../read/text.js';

export interface Statement {
  /** Counted from 1. */
  readonly line: number;
  /** In lower case. */
  readonly keyword: string;
  /** All that follows the keyword. A name may hold spaces. */
  readonly rest: string;
}

export function* statementsOf(bytes: Uint8Array): Generator<Statement> {
  let begun = '';
  for (const { line, text } of linesOf(decodeText(bytes))) {
    const whole = `${begun}${text}`.trim();
    begun = whole.endsWith('\\') ? `${whole.slice(0, -1)} ` : '';
    if (begun) continue;
    const end = whole.search(/\s|$/);
    const keyword = whole.slice(0, end).toLowerCase();
    if (!/^[a-z][\w.-]*$/.test(keyword)) throw badLine({ line, keyword: whole, rest: '' }, 'is no statement');
    yield { line, keyword, rest: whole.slice(end).trim() };
  }
}

export const badLine = ({ line, keyword, rest }: Statement, fault: string): InputError =>
  new InputError(`line ${line}, ${JSON.stringify(`${keyword} ${rest}`.trim().slice(0, 40))}, ${fault}.`);

/** The values, without a comment after them. */
export const wordsOf = ({ rest }: Statement): string[] => rest.replace(/#.*/, '').match(/\S+/g) ?? [];

/** Some exporters write the decimal comma of their machine's language. */
export const numberOf = (word: string): number => Number(word.replace(/,(?=\d)/, '.'));

export function numbersOf(statement: Statement, least: number): number[] {
  const numbers = wordsOf(statement).map(numberOf);
  if (numbers.length >= least && numbers.every(Number.isFinite)) return numbers;
  throw badLine(statement, least === 1 ? 'needs a number' : `needs ${least} numbers`);
}
