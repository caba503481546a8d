import { expect } from '@open-wc/testing';
import { exhibits } from '../../../demo/gallery/states/index.js';
import { all, one, until } from '../support/dom.js';
import { openPage } from './page.js';

/** Code, tables and formulas have two dimensions, and may scroll by themselves. */
const MAY_SCROLL = 'pre, .table, .display';
/** The source of an artifact scrolls with the panel. */
const PANEL_SOURCE = '.scroller .source';
const isInside = (element) => !!element.parentElement?.closest(`${MAY_SCROLL}, svg`);

function overflowing(stage) {
  const edge = stage.getBoundingClientRect();
  const sticksOut = (element) => {
    if (element.getRootNode().host?.matches(PANEL_SOURCE)) return false;
    const { left, right, width } = element.getBoundingClientRect();
    return width > 1 && (left < edge.left - 1 || right > edge.right + 1);
  };
  const hidesContent = (element) => {
    if (
      element.scrollWidth <= element.clientWidth + 1 ||
      element.matches(`${MAY_SCROLL}, .scroller:has(.source), .unseen, input`)
    )
      return false;
    const { overflowX, textOverflow } = getComputedStyle(element);
    return overflowX !== 'visible' && textOverflow !== 'ellipsis';
  };
  return all(stage, '*')
    .filter((element) => !isInside(element) && (sticksOut(element) || hidesContent(element)))
    .map((element) => `${stage.id}: ${element.localName}.${element.getAttribute('class')}`);
}

describe('at 320 px', () => {
  let page;

  before(async () => (page = await openPage('plain', 320)));
  after(() => page.close());

  // German has the longest words of the packs.
  for (const [lang, dir, script] of [
    ['de', 'ltr', /Nachricht/],
    ['ar', 'rtl', /\p{Script=Arabic}/u],
  ] as const) {
    describe(dir, () => {
      before(async () => {
        Object.assign(page.root, { lang, dir });
        const [stage] = await page.show('ghost-composer', [{ name: 'Language', shows: 'textarea' }]);
        await until(() => script.test(one(stage, 'textarea').ariaLabel), 'the language pack');
      });

      for (const { tag } of exhibits) {
        it(`no state of ${tag} overflows sideways`, async () => {
          for await (const stages of page.scenes(tag)) {
            expect(stages.flatMap(overflowing).join('\n')).to.equal('');
            expect(page.root.scrollWidth).to.be.at.most(page.root.clientWidth);
          }
        });
      }
    });
  }

  it('a long draft leaves room for the transcript in a window as low as one at 200% zoom', async () => {
    page.view.frameElement.height = 360;
    const streaming = exhibits[0].states.find(({ name }) => name === 'Streaming');
    const [stage] = await page.show('ghost-chat', [streaming]);
    const composer = one(stage, 'ghost-composer');
    composer.value = 'line\n'.repeat(20);
    await composer.updateComplete;
    await until(() => page.view.innerHeight === 360);
    expect(one(stage, '[part=viewport]').clientHeight).to.be.above(180);
  });

  it('would see an element that is too wide', async () => {
    const [stage] = await page.show('ghost-composer', [{ name: 'Wide', shows: 'textarea' }]);
    one(stage, '[part=composer]').style.width = '400px';
    expect(overflowing(stage)).not.to.be.empty;
  });
});
