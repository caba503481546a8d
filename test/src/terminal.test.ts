import { execFileSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cssOf } from '../../elements/parts/terminal/colors.js';
import { COLUMNS, Screen } from '../../elements/parts/terminal/screen.js';
import { NAMED_COLORS } from '../../elements/parts/terminal/text-style.js';
import { withoutEscapes } from '../../elements/parts/value/escapes.js';
import { formatValue } from '../../elements/parts/value/format.js';

function screenOf(...chunks) {
  const screen = new Screen();
  for (const chunk of chunks) screen.write(chunk);
  return screen;
}
const styleAfter = (codes) => screenOf(`${codes}x`).rows[0].spans[0].style;

describe('a terminal’s screen', () => {
  it('keeps no earlier version of a growing output in memory', () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const megabytes = () => (collect(), process.memoryUsage().heapUsed / 1e6);
    const screen = new Screen();
    let output = 'x'.repeat(2_000_000);
    const before = megabytes();
    for (let line = 0; line < 50; line++) {
      const { length } = output;
      output += `this is line ${line} of the output\n`;
      screen.write(output.slice(length));
    }
    expect(megabytes() - before).toBeLessThan(10);
    expect(screen.rows[49].text).toBe('this is line 49 of the output');
  });

  it.each([
    ['a progress bar', '10%\r55%\r100%\ndone', '100%\ndone'],
    ['a shorter line over a longer one', 'downloading\rok', 'okwnloading'],
    ['erase to the end', 'downloading\rok\x1b[K', 'ok'],
    ['erase to the start', 'abcdef\x1b[3G\x1b[1K', '   def'],
    ['npm’s spinner', '\x1b[1G\x1b[0K⠙\x1b[1G\x1b[0K⠹\x1b[1G\x1b[0K\nadded 1 package', '\nadded 1 package'],
    ['log-update', 'a 1\nb 1\n\x1b[2K\x1b[1A\x1b[2K\x1b[1A\x1b[2K\x1b[Ga 2\nb 2\n', 'a 2\nb 2\n'],
    ['docker pull', 'a: wait\nb: wait\n\x1b[2A\x1b[2K\ra: done\r\x1b[2Bend', 'a: done\nb: wait\nend'],
    ['erase below', 'keep\nx\ny\x1b[1F\x1b[Jz', 'keep\nz'],
    ['backspace', 'wait |\b/\b-\bok', 'wait ok'],
    ['CRLF', 'a\r\nb\r\r\n', 'a\nb\n'],
    ['a saved cursor', 'a \x1b7one\x1b8two', 'a two'],
    ['a title and a link', '\x1b]0;title\x07\x1b]8;;https://a.example\x1b\\link\x1b]8;;\x1b\\', 'link'],
    ['modes and character sets', '\x1b[?25l\x1b(B\x1b=a\x07\x1b[?25h', 'a'],
    ['a title that never ends', '\x1b]0;title\nnext', '\nnext'],
    ['clear', 'before\n\x1b[H\x1b[2J\x1b[3Jafter', 'before\nafter'],
    ['a full-screen redraw', 'before\n\x1b[H\x1b[Jone\ntwo\x1b[H\x1b[Jthree', 'before\nthree'],
    ['a cursor sent far away', 'a\x1b[999999999B\x1b[999999999A\x1b[999999999Db', 'b'],
    ['half of a character overwritten', '😀b\ra', 'a b'],
    ['a line of several rows', `${'x'.repeat(COLUMNS * 3)}\ny`, `${'x'.repeat(COLUMNS * 3)}\ny`],
  ])('plays %s', (_, output, text) => expect(screenOf(output).text).toBe(text));

  it.each([
    ['\x1b[1;31m', { foreground: NAMED_COLORS.red, decorations: ['bold'] }],
    ['\x1b[38;5;208;48;2;1;2;3m', { foreground: '#ff8700', background: '#010203', decorations: [] }],
    ['\x1b[38:2::1:2:3;4:3m', { foreground: '#010203', decorations: ['underline'] }],
    ['\x1b[1;31m\x1b[m', { decorations: [] }],
    ['\x1b[31;0m', { decorations: [] }],
    ['\x1b[1m\x1b[;32m', { foreground: NAMED_COLORS.green, decorations: [] }],
    ['\x1b[58;5;1m\x1b[38;5;999m', { decorations: [] }],
  ])('reads the style %j', (codes, style) => expect(styleAfter(codes)).toEqual(style));

  it('ends the same however the output was cut', () => {
    const pieces = [
      'ab',
      '😀',
      '\n',
      '\r',
      '\b',
      '\x1b',
      '\x1b[31m',
      '\x1b[m',
      '\x1b[2K',
      '\x1b[A',
      '[',
      'x'.repeat(499),
    ];
    const strings = ['\x1b]0;t\x07', '\x1b]8;;u\x1b\\', `\x1b]1337;${'A'.repeat(600)}\x07`, '\x1b]'];
    const outputs = fc.array(fc.constantFrom(...pieces, ...strings), { maxLength: 14 }).map((all) => all.join(''));
    const spansOf = (screen) => screen.rows.map((row) => row.spans);
    const property = fc.property(outputs, fc.integer({ min: 1, max: 9 }), (output, size) => {
      const chunks = output.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
      expect(spansOf(screenOf(...chunks))).toEqual(spansOf(screenOf(output)));
      expect(screenOf(output).text).not.toContain('\x1b');
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it('shows what Node prints in colour', () => {
    const env = { ...process.env, FORCE_COLOR: '1' };
    const output = execFileSync(process.execPath, ['-p', '({ a: 1, b: ["c", null] })'], { env, encoding: 'utf8' });
    expect(output).toContain('\x1b[');
    expect(screenOf(output).text).toBe(stripVTControlCharacters(output));
  });

  it('keeps text readable on a background of its own colour', () => {
    expect(cssOf(styleAfter('\x1b[38;2;0;0;0;48;2;0;0;0m'))).toBe('color:rgb(128,128,128);background:#000000;');
  });
});

describe('a tool’s value', () => {
  const red = '\x1b[31mFAIL\x1b[39m \x1b]8;;https://a.example\x1b\\a.ts\x1b]8;;\x07';
  const shown = (value, limit = 1000) => formatValue(value, limit, withoutEscapes).text;

  it.each([
    ['a string', (text) => text],
    ['nested values and keys', (text) => ({ runs: [{ [text]: text }] })],
    ['an error', (text) => new Error(text)],
    ['JSON in a string', (text) => ({ content: JSON.stringify({ out: text }) })],
    ['JSON in JSON', (text) => JSON.stringify([JSON.stringify({ out: text })])],
    ['JSON in a sentence', (text) => `Failed: ${JSON.stringify({ out: text })}`],
  ])('has no escape code in %s', (_, wrap) => expect(shown(wrap(red))).toBe(shown(wrap('FAIL a.ts'))));

  it('has none where it is cut', () => expect(shown('\x1b[31mabcdef\x1b[3', 6)).toBe('abcdef'));

  it('keeps source code that spells one', () => {
    const code = String.raw`const red = '\u001b[31m';`;
    expect(shown(code)).toBe(code);
  });

  it('keeps them all for an approval', () => expect(formatValue([red], 1000).text).toContain('\\u001b[31m'));
});
