import { expect } from '@open-wc/testing';
import { exhibits } from '../../../demo/gallery/states/index.js';
import { all } from '../support/dom.js';
import { loaded, openPage } from './page.js';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
const CONTRAST = ['color-contrast', 'link-in-text-block'];
const THEMES = ['paper', 'terminal'];

describe('axe', () => {
  let page;

  before(async () => {
    page = await openPage('plain');
    const axe = Object.assign(page.view.document.createElement('script'), { src: '/node_modules/axe-core/axe.min.js' });
    await loaded(page.view.document.head.appendChild(axe));
  });
  after(() => page.close());

  async function findings(scheme, runOnly) {
    page.root.style.colorScheme = scheme;
    // Message actions are transparent until hovered, and axe would skip them.
    for (const actions of all(page.root, '[part=actions]')) actions.style.cssText = 'opacity: 1; transition: none';
    const { violations } = await page.view.axe.run({ runOnly, resultTypes: ['violations'], preload: false });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${scheme} ${id}: ${target.flat().join(' ')}: ${failureSummary}`),
    );
  }

  for (const { tag } of exhibits) {
    it(`finds nothing in any state of ${tag}, light or dark`, async () => {
      const found = [];
      for await (const stages of page.scenes(tag)) {
        expect(stages).not.to.be.empty;
        // Only colours differ between the schemes.
        found.push(...(await findings('light', WCAG_22_AA)), ...(await findings('dark', CONTRAST)));
      }
      expect(found.join('\n')).to.equal('');
    });
  }

  it('finds enough contrast in the example themes', async () => {
    const [{ tag, states }] = exhibits;
    await page.show(
      tag,
      states.filter(({ box }) => box === 'tall'),
    );
    const found = [];
    for (const theme of THEMES) {
      page.view.document.body.className = theme;
      found.push(...(await findings('light', CONTRAST)), ...(await findings('dark', CONTRAST)));
    }
    page.view.document.body.className = '';
    expect(found.join('\n')).to.equal('');
  });

  it('would see faint text and small targets inside the elements', async () => {
    const [stage] = await page.show('ghost-feedback', [{ name: 'Small', shows: '[part=down]' }]);
    for (const button of all(stage, 'button')) button.style.cssText = 'width: 20px; min-height: 20px';
    expect((await findings('light', WCAG_22_AA)).join()).to.contain('target-size');
    const [text] = await page.show('ghost-markdown', [{ name: 'Faint', shows: 'p', properties: { text: 'Faint' } }]);
    text.style.setProperty('--ghost-text', '#555');
    expect((await findings('dark', CONTRAST)).join()).to.contain('color-contrast');
  });
});
