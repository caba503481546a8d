import { expect, fixture, html } from '@open-wc/testing';
import '../../../elements/markdown/define.js';
import { lazyRich } from '../../../elements/markdown/lazy-rich.js';
import { refuse, until } from '../support/dom.js';

const RICH = [
  '| Name | Odds |\n|-|-|\n| Rain | $P(X|Y)$ |',
  '```js\nlet answer\n```',
  '> [!NOTE]\n> Careful',
  '<details>\n<summary>More</summary>\nInside\n</details>',
  'Claim[^1] [1][2] ![Chart](/chart.png)',
  '[^1]: Proof\n\n[1]: https://one.example\n[2]: https://two.example',
].join('\n\n');

const rootOf = (element) => element.shadowRoot.querySelector('.root');
const show = (text): any => fixture(html`<ghost-markdown .text=${text}></ghost-markdown>`);

after(() => refuse());

it('formats prose and shows all other text while the rich syntax is missing, and draws that when it comes', async () => {
  await refuse('markdown/rich\\.');
  const prose = await show('# Title\n\n- **Bold** `code` [link](/a)\n\n> Quote');
  expect(rootOf(prose).querySelectorAll('h1, li, strong, code, a, blockquote')).to.have.length(6);

  const element = await show(RICH);
  expect(lazyRich.failed).to.equal(true);
  for (const words of ['$P(X|Y)$', 'let answer', '[!NOTE]', 'Inside', '[1][2]', 'Chart', 'Proof', 'two.example'])
    expect(rootOf(element).textContent).to.contain(words);

  await refuse();
  await lazyRich.load();
  await until(() => rootOf(element).querySelector('math'));
  const fresh = await show(RICH);
  await element.updateComplete;
  expect(rootOf(element).innerHTML).to.equal(rootOf(fresh).innerHTML);
  expect(getComputedStyle(rootOf(element).querySelector('.table')).overflowX).to.equal('auto');
});
