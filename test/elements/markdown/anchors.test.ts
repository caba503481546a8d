import { expect } from '@open-wc/testing';
import { itInOneEngine } from '../support/engine.js';
import { all, generate, outline, seeded, set, show, snapshot, stream } from './support.js';

/** Draws text in which `§` marks the anchors. */
async function anchored(marked) {
  const anchors = [...marked.matchAll(/§/g)].map(({ index }, count) => ({ offset: index - count, slot: `${count}` }));
  return outline(await show(marked.replaceAll('§', ''), { anchors }));
}

describe('anchors', () => {
  const PLACES = {
    'One§, two.§§ Three': '<p>One{0}, two.{1}{2} Three</p>',
    '**a§ b§**§': '<p><strong>a{0} b{1}</strong>{2}</p>',
    '§a': '<p>{0}a</p>',
    '§': '{0}',
    'a\n\n§b': '<p>a{0}</p><p>b</p>',
    'a\r\nb\r\nc§d': '<p>a<br>b<br>c{0}d</p>',
    '## a§ b ##': '<h2>a{0} b</h2>',
    '1. 1§\n2. b\n   c§d': '<ol><li>1{0}</li><li>b<br>c{1}d</li></ol>',
    '> - a\n>   b§c': '<blockquote><ul><li>a<br>b{0}c</li></ul></blockquote>',
    '| a | a§ |\n|-|-|\n| b§b | c |§':
      '<table><tr><th>a</th><th>a{0}</th></tr><tr><td>b{1}b</td><td>c{2}</td></tr></table>',
    '```js\nlet§ a\nb\n```§\n\nc': '<pre><code>let{0} a\nb{1}</code></pre><p>c</p>',
    '[a§](/b§c) `d§e`': '<p><a>a</a>{0}{1} <code>de</code>{2}</p>',
    '\ud83d§\ude00': '<p>😀{0}</p>',
  };
  for (const [marked, html] of Object.entries(PLACES)) {
    it(`stand in place in ${JSON.stringify(marked)}`, async () => expect(await anchored(marked)).to.equal(html));
  }

  it('stand in place all through long blocks', async () => {
    const rows = (make) => Array.from({ length: 150 }, (_, index) => make(`word ${index}§ more`)).join('\n');
    for (const text of [
      rows((row) => `- ${row}`),
      `|a|\n|-|\n${rows((row) => `|${row}|`)}`,
      `\`\`\`\n${rows(String)}`,
      rows((row) => `> ${row}`),
    ]) {
      expect((await anchored(text)).match(/word (\d+)\{\1\} more/g)).to.have.length(150);
    }
  });

  itInOneEngine('change nothing else and appear once each, at any offset and with any chunking', async () => {
    for (let seed = 1; seed <= 20; seed++) {
      const text = generate(seed);
      const { int } = seeded(seed);
      const anchors = Array.from({ length: 12 }, (_, index) => ({ offset: int(0, text.length), slot: `s${index}` }));
      const whole = await show(text, { anchors });
      expect(
        all(whole, 'slot').map((slot) => slot.name),
        `seed ${seed}`,
      ).to.have.members(anchors.map(({ slot }) => slot));
      expect(outline(whole).replace(/\{s\d+\}/g, ''), `seed ${seed}`).to.equal(outline(await show(text)));

      const streamed = await show('');
      stream(
        streamed,
        text,
        [61],
        (sent) => (streamed.anchors = anchors.filter(({ offset }) => offset <= sent.length)),
      );
      await set(streamed, { streaming: false });
      expect(snapshot(streamed), `seed ${seed}`).to.equal(snapshot(whole));
    }
  });

  it('show what is slotted, and keep their slot while text arrives', async () => {
    const element = await show('Fact.', { streaming: true, anchors: [{ offset: 5, slot: 'a' }] });
    const citation = element.appendChild(Object.assign(document.createElement('sup'), { slot: 'a' }));
    const slot = citation.assignedSlot;
    stream(element, `Fact. ${'More of it.\n\n'.repeat(99)}`, [9], () => (element.anchors = [{ offset: 5, slot: 'a' }]));
    expect(slot.isConnected && citation.assignedSlot === slot).to.equal(true);
  });

  it('cannot be made by the text', async () => {
    expect(all(await show('<slot name="a"></slot> \0 \ufffc \ue000'), 'slot')).to.eql([]);
  });
});
