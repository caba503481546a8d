import { createPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareTexts } from '../../elements/parts/diff/compare-texts.js';
import { layOut } from '../../elements/parts/diff/layout.js';
import { readPatch } from '../../elements/parts/diff/read-patch.js';

function finish(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

function spell({ kind, text, name, oldName, change, isBinary, oldNumber = '', newNumber = '', hasNoNewline }) {
  if (kind === 'file') return ['file', oldName, name, change, isBinary && 'binary'].filter(Boolean).join(' ');
  const sign = { added: '+', removed: '-', context: '=' }[kind];
  return sign ? `${oldNumber},${newNumber}${sign}${text}${hasNoNewline ? '$' : ''}` : `${kind} ${text}`;
}
const linesOf = (patch) => finish(readPatch(patch, String));
const read = (...lines) => linesOf(`${lines.join('\n')}\n`).map(spell);
const sideOf = (lines, other) =>
  lines.flatMap(({ kind, text, hasNoNewline }) => (kind === other ? [] : text + (hasNoNewline ? '' : '\n'))).join('');
const numbered = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('');

describe('a patch', () => {
  it('has Git’s files, renames, modes, binaries and missing newlines', () => {
    const files = [
      ['diff --git a/a.ts b/a.ts', 'index 1a2b..3c4d 100644', '--- a/a.ts', '+++ b/a.ts', '@@ -7,2 +7,2 @@ f()'],
      [' keep', '-old', '\\ No newline at end of file', '+new'],
      ['diff --git a/b b/c d', 'similarity index 100%', 'rename from b', 'rename to c d'],
      ['diff --git a/run b/run', 'old mode 100644', 'new mode 100755'],
      [
        'diff --git a/i.png b/i.png',
        'new file mode 100644',
        'index 00..1f',
        'Binary files /dev/null and b/i.png differ',
      ],
      ['diff --git a/x b/x', 'deleted file mode 100644', '--- a/x', '+++ /dev/null', '@@ -1 +0,0 @@', '-gone'],
    ];
    expect(read(...files.flat())).toEqual([
      ...['file a.ts', 'hunk @@ -7,2 +7,2 @@ f()', '7,7=keep', '8,-old$', ',8+new', 'file b c d diffRenamed'],
      ...['file run', 'note old mode 100644', 'note new mode 100755', 'file i.png diffCreated binary'],
      ...['file x diffDeleted', 'hunk @@ -1 +0,0 @@', '1,-gone'],
    ]);
  });

  it('of a merge has a sign for each parent', () => {
    const lines = ['@@@ -1,2 -1,2 +1,3 @@@', '  same', '- ours', ' -theirs', ' +kept', '++both', '', '    Message'];
    expect(read(...lines).slice(1)).toEqual([
      ',=same',
      ',-ours',
      ',-theirs',
      ',+kept',
      ',+both',
      'note ',
      'note     Message',
    ]);
  });

  it('does not take what follows a rename for its lines', () => {
    const rename = ['diff --git a/b b/c', 'similarity index 100%', 'rename from b', 'rename to c'];
    expect(read(...rename, '-- ', '2.39.5')).toEqual(['file b c diffRenamed', 'note -- ', 'note 2.39.5']);
  });

  it('may have wrong counts, no counts and bare lines', () => {
    const lines = ['--- a', '+++ a', '@@ -1,1 +1,1 @@', '-x', '+y', '', '+z', '@@ -9,9 +9,9 @@', 'bare', '-v'];
    expect(read(...lines, '--- b', '+++ b', '@@ ... @@', '+w')).toEqual([
      ...['file a', 'hunk @@ -1,1 +1,1 @@', '1,-x', ',1+y', '2,2=', ',3+z', 'hunk @@ -9,9 +9,9 @@', '9,9=bare'],
      ...['10,-v', 'file b', 'hunk @@ ... @@', ',+w'],
    ]);
  });

  it('may be in the apply_patch format', () => {
    const update = ['*** Update File: a', '*** Move to: b', '@@ def f():', '--- x', '+++ y', '*** End of File'];
    expect(
      read('*** Begin Patch', '*** Add File: n', '+one', ...update, '*** Delete File: d', '*** End Patch'),
    ).toEqual([
      ...['file n diffCreated', ',1+one', 'file a b diffRenamed', 'hunk @@ def f():', ',--- x', ',+++ y'],
      'file d diffDeleted',
    ]);
  });

  it('keeps the text around it, and a header that names another file', () => {
    expect(
      read('Here:', 'diff --git a/secret b/secret', '--- a/x', '+++ b/x', '@@ -1 +1 @@', '-a', '+b', 'Ok?'),
    ).toEqual([
      ...['note Here:', 'file x', 'note diff --git a/secret b/secret', 'hunk @@ -1 +1 @@', '1,-a', ',1+b'],
      'note Ok?',
    ]);
  });

  it('loses no line, whatever it holds', () => {
    const starts = [
      '',
      ' ',
      '+',
      '-',
      '\\ ',
      '--- ',
      '+++ ',
      '@@ ',
      '@@ -1,2 +1,2 @@ ',
      'diff --git ',
      'Index: ',
      'index ',
    ];
    const more = ['*** Add File: ', '*** Update File: ', '*** Move to: ', 'rename from ', 'rename to ', '```'];
    const property = fc.property(fc.array(fc.constantFrom(...starts, ...more), { maxLength: 12 }), (lines) => {
      const shown = read(...lines.map((start, index) => `${start}w${index}w`)).join('\n');
      lines.forEach((_, index) => expect(shown).toContain(`w${index}w`));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('two texts', () => {
  const texts = fc.array(fc.constantFrom('a\n', 'b\n', '\n', '-- c\n', '++ d\n', '@@ e\n')).map((all) => all.join(''));

  it('can both be read back from their diff, and from their patch', () => {
    const property = fc.property(texts, texts, (before, after) => {
      const patch = linesOf(createPatch('f', before, after, '', '', { context: 99 })).filter(
        (line) => 'oldNumber' in line,
      );
      for (const lines of [finish(compareTexts(before, after, false)), ...(before === after ? [] : [patch])])
        expect([sideOf(lines, 'added'), sideOf(lines, 'removed')]).toEqual([before, after]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('differ by a last newline, which an excerpt mentions only then', () => {
    expect(finish(compareTexts('a', 'a\n', false)).map(spell)).toEqual(['1,-a$', ',1+a']);
    expect(finish(compareTexts('a', 'a\n', true)).map(spell)).toEqual([',-a$', ',+a']);
    expect(finish(compareTexts('a', 'a\nb', true)).map(spell)).toEqual([',=a', ',+b']);
  });

  it('have a line and its replacement in one row, side by side', () => {
    const lines = finish(compareTexts('let a = 1;\n', 'check();\nlet a = 2;\nend();\n', false));
    const [{ rows }] = finish(layOut(lines, true)).sections;
    expect(rows.map((row) => `${row.old?.text ?? ''}|${row.new.text}`)).toEqual([
      '|check();',
      'let a = 1;|let a = 2;',
      '|end();',
    ]);
  });

  it.each([
    ['every tenth line', numbered(10_000, 'line').replaceAll('0\n', '0!\n'), 1000],
    ['every line', numbered(10_000, 'other'), 10_000],
  ])('of 10,000 lines may differ in %s', (_, after, count) => {
    const before = numbered(10_000, 'line');
    const lines = finish(compareTexts(before, after, false));
    expect([sideOf(lines, 'added'), sideOf(lines, 'removed')]).toEqual([before, after]);
    const { added, removed, sections } = finish(layOut(lines, false));
    expect([added, removed]).toEqual([count, count]);
    expect(sections.filter(({ kind }) => kind === 'middle')).toHaveLength(1);
  });
});
