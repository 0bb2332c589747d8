import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { decodeText } from '../../src/base/decode-text.js';
import { asText } from '../../src/formats/read/text.js';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const UNICODE = {
  'UTF-8': (text) => Buffer.from(text),
  'marked UTF-8': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': utf16,
  'marked UTF-16': (text) => utf16(`\uFEFF${text}`),
  'big-endian UTF-16': (text) => utf16(text).swap16(),
  'marked big-endian UTF-16': (text) => utf16(`\uFEFF${text}`).swap16(),
};
const WESTERN = ['plain', 'é', 'Café', 'CAFÉ', 'Höhe', 'Åsa', 'Ñandú', 'Île-de-Ré', 'ß', '½ m²', 'naïve'];
const OTHERS = ['山', 'Гора', 'Łódź', '🙂', 'Ada’s “hill” – 5 €'];

/** A one-line script, a grid that is nearly all digits, and a long script with its only accent at the end. */
const textsWith = (word: string) => [
  `{"tool":"settings","name":"${word}"}`,
  `${word}\n${'12.5;13.25;14\n'.repeat(500)}`,
  `${'# A remark\n'.repeat(30_000)}{"tool":"chat","text":"${word}"}`,
];

function assertReads(words: string[], encode) {
  for (const word of words)
    for (const text of textsWith(word)) assert.ok(decodeText(encode(text)) === text, word);
}

describe('decodeText', () => {
  for (const [name, encode] of Object.entries(UNICODE))
    it(`reads ${name}`, () => assertReads([...WESTERN, ...OTHERS], encode));
  it('reads Latin-1', () => assertReads(WESTERN, (text) => Buffer.from(text, 'latin1')));
  it("reads Windows' additions to Latin-1", () =>
    assert.equal(decodeText(Buffer.from('Ada\x92s \x96 5 \x80', 'latin1')), 'Ada’s – 5 €'));
  it('reads no bytes as no text', () => assert.equal(decodeText(new Uint8Array()), ''));
});

describe('asText', () => {
  it('takes no 16-bit ground for UTF-16, at any height', () => {
    for (let lowest = 0; lowest < 65_000; lowest += lowest < 300 ? 11 : 397) {
      const heights = Uint16Array.from({ length: 65 * 65 }, (_, i) => lowest + 300 * Math.sin(i / 200) ** 4);
      const bytes = Buffer.from(heights.buffer);
      assert.ok(asText(bytes) === undefined && asText(bytes.swap16()) === undefined, `from ${lowest} up`);
    }
  });
});
