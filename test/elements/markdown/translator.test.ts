import { expect } from '@open-wc/testing';
import { rootOf, set, show, snapshot, stream, textOf } from './support.js';

function textNodesOf(element) {
  const walker = document.createTreeWalker(rootOf(element), NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

const TRANSLATORS = {
  'swaps text nodes': (node) =>
    node.replaceWith(Object.assign(document.createElement('font'), { textContent: node.data.toUpperCase() })),
  'rewrites text nodes': (node) => (node.data = `${node.data.toUpperCase()}!`),
};

for (const [name, translate] of Object.entries(TRANSLATORS)) {
  describe(`a translator that ${name}`, () => {
    for (const start of ['some', 'some **bo', '- an item', '|a|\n|-|\n|a cell']) {
      it(`lets ${JSON.stringify(start)} go on`, async () => {
        const element = await show(start, { streaming: true });
        textNodesOf(element).forEach(translate);
        stream(element, `${start}ld** and the rest`, [3]);
        await set(element, { streaming: false });
        expect(textOf(element)).to.match(/[a-z]ld(\*\*)? and the rest$/);
      });
    }

    it('keeps its translation of finished blocks', async () => {
      const element = await show('first\n\nsecond', { streaming: true });
      textNodesOf(element).forEach(translate);
      stream(element, 'first\n\nsecond part', [2]);
      const [first, second] = rootOf(element).children;
      expect(first.textContent).to.contain('FIRST');
      expect(snapshot(second)).to.equal(snapshot(rootOf(await show('first\n\nsecond part')).lastChild));
    });
  });
}
