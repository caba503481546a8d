import { expect } from '@open-wc/testing';
import { controls } from '../../../../demo/gallery/states/controls.js';
import { openPage } from '../../states/page.js';
import { buttonIn, centreOf, frames, key, one, type, until, wheel } from '../../support/dom.js';

const openState = controls.find(({ tag }) => tag === 'ghost-launcher').states.find(({ name }) => name === 'Open');

describe('<ghost-launcher> on a small screen', () => {
  let page, launcher, panel;
  const focused = () => {
    let element = page.view.document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element;
  };

  function addToPage(tag, cssText) {
    const element = page.view.document.body.appendChild(page.view.document.createElement(tag));
    element.style.cssText = cssText;
    return element;
  }

  beforeEach(async () => {
    page = await openPage('plain', 375);
    page.view.focus();
    launcher = (await page.show('ghost-launcher', [openState]))[0].firstElementChild;
    panel = one(launcher, '[part=panel]');
    await until(() => focused().localName === 'textarea');
  });
  afterEach(() => page.close());

  it("is whole, and above the page's fixed header, even from inside a contained box", () => {
    launcher.parentElement.style.cssText = 'contain: layout; width: 300px; height: 300px';
    addToPage('header', 'position: fixed; inset: 0 0 auto; height: 80px; z-index: 1030');
    for (const control of [buttonIn(launcher, 'Close'), one(launcher, 'textarea')]) {
      expect(page.view.document.elementFromPoint(...centreOf(control)) === launcher).to.equal(true);
    }
    const { x, y, height } = panel.getBoundingClientRect();
    expect([x, y, height]).to.deep.equal([0, 0, page.view.innerHeight]);
  });

  it('keeps focus and scrolling inside, and closes on Escape', async () => {
    const behind = addToPage('button', 'display: block; height: 3000px');
    behind.focus();
    expect(focused().localName).to.equal('textarea');
    // WebKitGTK's driver scrolls by the difference from the last turn of the wheel, so each turn is larger.
    for (const [index, part] of ['panel-header', 'viewport', 'composer'].entries()) {
      await wheel(one(launcher, `[part=${part}]`), 200 * (index + 1));
    }
    buttonIn(launcher, 'Close').focus();
    await key('PageDown');
    await frames(20);
    expect(page.view.scrollY).to.equal(0);
    await key('Escape');
    await until(() => focused().matches('[part=launcher]'));
    behind.focus({ preventScroll: true });
    expect([launcher.open, focused() === behind]).to.deep.equal([false, true]);
    await wheel(page.view.frameElement, 800);
    await until(() => page.view.scrollY > 0);
  });

  it('frees the page when the screen grows, with focus and the draft kept', async () => {
    await type('Draft');
    page.view.frameElement.width = 760;
    await until(() => !panel.matches(':modal'));
    expect([launcher.open, panel.offsetWidth, focused().value]).to.deep.equal([true, 400, 'Draft']);
    page.view.frameElement.width = 375;
    await until(() => panel.matches(':modal'));
    expect(focused().value).to.equal('Draft');
  });

  it('stays open when closing is vetoed', async () => {
    launcher.addEventListener('ghost-toggle', (event) => event.preventDefault());
    await key('Escape');
    panel.close();
    await until(() => panel.matches(':modal'));
    expect(launcher.open).to.equal(true);
  });

  it('does not block a page that has hidden it', async () => {
    launcher.open = false;
    await launcher.updateComplete;
    launcher.style.display = 'none';
    launcher.open = true;
    await launcher.updateComplete;
    expect(panel.matches(':modal')).to.equal(false);
  });

  it("draws the Close icon in the header's colour", () => {
    addToPage('style', '').textContent = 'ghost-launcher::part(panel-header) { background: navy; color: white }';
    expect(page.view.getComputedStyle(buttonIn(launcher, 'Close')).color).to.equal('rgb(255, 255, 255)');
  });
});
