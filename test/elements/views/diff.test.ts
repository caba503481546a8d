import { expect } from '@open-wc/testing';
import '../../../elements/parts/diff/define.js';
import { all, buttonIn, focused, key, one, press, record, textIn, until } from '../support/dom.js';
import { drag, mount, numbered, pasted, settled } from './support.js';

const texts = (root, selector) => all(root, selector).map(({ textContent }) => textContent);
const change = { oldText: 'start\n\n  let a = 1;\nend\n', newText: 'start\n\n  let a = 2;\nend\n', path: 'a.ts' };

async function copyByDragging(from, to) {
  const [first, last] = [from, to].map((line) => line.getBoundingClientRect());
  const start = first.left + parseFloat(getComputedStyle(from).paddingLeft) + 1;
  await drag([start, first.top + 10], [last.right - 20, last.top + 10]);
  await key('Control+c');
  return (await pasted()).trimEnd();
}

describe('<ghost-diff>', () => {
  it('numbers lines, names their kind and marks changed words', async () => {
    const diff = await mount('ghost-diff', change);
    expect(all(diff, '.code').map(({ dataset }) => dataset.numbers)).to.eql(['1 1', '2 2', '3  ', '  3', '4 4']);
    expect(all(diff, '.sign').map(({ ariaLabel }) => ariaLabel)).to.eql(['Removed', 'Added']);
    expect(texts(diff, '.word')).to.eql(['1', '2']);
    expect(textIn(one(diff, '.bar'))).to.equal('a.ts +1 −1');
  });

  it('folds no line of a patch that is to be approved', async () => {
    const hidden = ['a', 'b', 'c', '*** Delete File: keys', 'd', 'e', 'f'].map((line) => ` ${line}\n`).join('');
    const diff = await mount('ghost-diff', { patch: `*** Update File: a\n-x\n+y\n${hidden}`, exact: true });
    await until(() => diff.readable);
    expect(textIn(diff)).to.include('Delete File: keys');
  });

  it('compares a line with the one that is most like it', async () => {
    const diff = await mount('ghost-diff', { oldText: 'return floor(a);\n', newText: 'check(a);\nreturn round(a);\n' });
    expect(texts(diff, '.word')).to.eql(['floor', 'round']);
  });

  it('copies a selection as clean code', async () => {
    const lines = all(await mount('ghost-diff', change), '.code');
    expect(await copyByDragging(lines[0], lines[4])).to.equal('start\n\n  let a = 1;\n  let a = 2;\nend');
  });

  it('goes side by side, where a selection keeps to one side, and back when narrow', async () => {
    const diff = await mount('ghost-diff', change);
    await press(diff, 'Show side by side');
    await until(() => one(diff, '.sides'));
    const lines = all(diff, '.new');
    expect(await copyByDragging(lines[0], lines[3])).to.equal('start\n\n  let a = 2;\nend');
    diff.parentElement.style.width = '360px';
    await until(() => !one(diff, '.sides'));
  });

  it('opens folded lines by keyboard, and keeps focus', async () => {
    const diff = await mount('ghost-diff', { oldText: numbered(20), newText: `${numbered(20)}more\n` });
    expect(all(diff, '.code')).to.have.length(4);
    buttonIn(diff, 'Show 17 unchanged lines').focus();
    await key('Enter');
    await until(() => focused().matches('.block') && all(diff, '.code').length === 21);
  });

  it('drops colours, but shows every hidden character when exact', async () => {
    const diff = await mount('ghost-diff', { patch: '@@ -0,0 +1 @@\n+\x1b[32mrm\u202e\x1b[m\n' });
    expect(texts(diff, '.added')).to.eql(['rm\u202e']);
    diff.exact = true;
    expect(texts(await settled(diff), '.added')).to.eql(['U+001B[32mrmU+202EU+001B[m']);
  });

  it('shows a change of line endings, and text that is no patch', async () => {
    expect(texts(await mount('ghost-diff', { oldText: 'a\n', newText: 'a\r\n' }), '.added')).to.eql(['aU+000D']);
    expect(texts(await mount('ghost-diff', { patch: 'Sorry,\n- no' }), '.note')).to.eql(['Sorry,', '- no']);
  });

  for (const [name, newText] of [
    ['many lines', numbered(900)],
    ['one huge line', 'x'.repeat(100_000)],
  ])
    it(`is readable only once all of ${name} is drawn`, async () => {
      const diff = await mount('ghost-diff', { newText: 'short', exact: true });
      const events = record(diff, 'ghost-readable');
      expect(diff.readable).to.equal(true);
      diff.newText = newText;
      expect(diff.readable).to.equal(false);
      expect((await settled(diff)).readable).to.equal(false);
      let drawn;
      diff.addEventListener('ghost-readable', () => (drawn = texts(diff, '.added').join('')));
      buttonIn(diff, 'Show all').click();
      await until(() => diff.readable);
      expect(drawn === newText.replaceAll('\n', '')).to.equal(true);
      expect(events).to.eql([{ readable: false }, { readable: true }]);
    });
});
