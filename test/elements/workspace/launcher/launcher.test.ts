import { expect, fixture, html } from '@open-wc/testing';
import '../../../../elements/workspace/launcher/define.js';
import '../../../../elements/chat/provider/define.js';
import { audit } from '../../shared/i18n/audit.js';
import {
  all,
  buttonIn,
  centreOf,
  focused,
  frames,
  key,
  one,
  press,
  record,
  textIn,
  type,
  until,
} from '../../support/dom.js';
import { createHost, message } from '../../support/host.js';

async function open(launcher) {
  await press(launcher, 'Chat');
  await until(() => focused().localName === 'textarea');
}

describe('<ghost-launcher>', () => {
  it('loads and creates the chat only when first opened', async () => {
    const host = createHost();
    const launcher = await fixture(
      html`<ghost-launcher .store=${host.store} options='{"greeting":"Hello there"}'></ghost-launcher>`,
    );
    await audit(launcher);
    expect([customElements.get('ghost-chat'), one(launcher, 'ghost-chat')]).to.deep.equal([undefined, undefined]);
    await open(launcher);
    expect(textIn(launcher)).to.include('Hello there');
    await audit(launcher);
    await type('Hi');
    await key('Enter');
    expect(host.calls[0]).to.include({ name: 'send', text: 'Hi' });
  });

  it('closes on Escape or Close, gives focus back, and keeps the draft out of reach until reopened', async () => {
    const launcher: any = await fixture(html`<ghost-launcher .store=${createHost().store}></ghost-launcher>`);
    const toggles = record(launcher, 'ghost-toggle');
    await open(launcher);
    await type('Draft');
    await key('Escape');
    one(launcher, 'textarea').focus();
    expect([focused().ariaLabel, focused().ariaExpanded]).to.deep.equal(['Chat', 'false']);
    await open(launcher);
    expect(focused().value).to.equal('Draft');
    await press(launcher, 'Close');
    expect(focused().ariaLabel).to.equal('Chat');
    expect(toggles.map(({ open }) => open)).to.deep.equal([true, false, true, false]);
  });

  it('leaves Escape to an open citation', async () => {
    const parts = [
      { type: 'text', text: 'Yes.' },
      { type: 'citation', sourceId: 's' },
      { type: 'source', id: 's', title: 'Almanac' },
    ];
    const { store } = createHost({ messages: [message('a', 'assistant', parts)] });
    const launcher: any = await fixture(html`<ghost-launcher .store=${store}></ghost-launcher>`);
    await open(launcher);
    await press(launcher, 'Source 1: Almanac');
    await until(() => one(launcher, ':popover-open:not(.layer)'));
    await key('Escape');
    expect([!!one(launcher, ':popover-open:not(.layer)'), launcher.open]).to.deep.equal([false, true]);
  });

  it('takes the store of a provider, and no focus when the page opens it', async () => {
    const { store } = createHost({ messages: [message('a', 'assistant', 'Welcome back')] });
    const page = await fixture(
      html`<ghost-provider .store=${store}><ghost-launcher open></ghost-launcher></ghost-provider>`,
    );
    await until(() => textIn(page).includes('Welcome back'));
    expect(focused().localName).to.equal('body');
  });

  it('stamps a template once, in place of the default chat', async () => {
    const launcher = await fixture(
      '<ghost-launcher><template><ghost-chat greeting="Mine"></ghost-chat></template></ghost-launcher>',
    );
    expect(all(launcher, 'ghost-chat')).to.be.empty;
    await open(launcher);
    await key('Escape');
    await open(launcher);
    expect(all(launcher, 'ghost-chat').map(({ greeting }) => greeting)).to.deep.equal(['Mine']);
    expect(one(launcher, 'ghost-chat').offsetHeight).to.be.above(300);
  });

  describe('on a page with layers of its own', () => {
    const isOnTop = (element, owner = element) => document.elementFromPoint(...centreOf(element)) === owner;

    async function openIn(markup) {
      const page: any = await fixture(`<div><ghost-launcher></ghost-launcher>${markup}</div>`);
      const [launcher, cover] = page.children;
      await open(launcher);
      return { launcher, cover, close: buttonIn(launcher, 'Close') };
    }

    it('is above any z-index, and stays at the place that the page gave the button', async () => {
      const { launcher, cover, close } = await openIn('<header></header>');
      cover.style.cssText = 'position: fixed; inset: 0; z-index: 2147483647';
      expect(isOnTop(close, launcher)).to.equal(true);
      await press(launcher, 'Close');
      cover.remove();
      launcher.style.right = '60px';
      await open(launcher);
      const [panel, button] = ['panel', 'launcher'].map((part) =>
        one(launcher, `[part=${part}]`).getBoundingClientRect(),
      );
      expect([panel.right, panel.bottom]).to.deep.equal([button.right, button.top - 12]);
    });

    const FILL = 'position: fixed; inset: 0; width: 100%; height: 100%; max-width: none; max-height: none';

    it('stays under a modal dialog, also when it opens later than the dialog', async () => {
      const { launcher, cover, close } = await openIn(`<dialog style="${FILL}"><button>OK</button></dialog>`);
      launcher.open = false;
      await launcher.updateComplete;
      cover.showModal();
      launcher.open = true;
      await launcher.updateComplete;
      expect([!!one(launcher, ':popover-open'), focused().textContent]).to.deep.equal([false, 'OK']);
      cover.close();
      await until(() => one(launcher, ':popover-open') && isOnTop(close, launcher));
    });

    it("gives way to a library's dialog while focus is in that", async () => {
      const { launcher, cover } = await openIn(
        `<div role="dialog" tabindex="-1" hidden style="${FILL}; z-index: 1050"></div>`,
      );
      cover.hidden = false;
      cover.focus();
      await until(() => document.elementFromPoint(...centreOf(buttonIn(launcher, 'Close'))) === cover);
      one(launcher, 'textarea').focus();
      await until(() => isOnTop(buttonIn(launcher, 'Close'), launcher));
    });
  });

  it('can be vetoed, and sits at the end of the line', async () => {
    const launcher: any = await fixture(html`<ghost-launcher dir="rtl" label="Help"></ghost-launcher>`);
    launcher.addEventListener('ghost-toggle', (event) => event.preventDefault());
    await press(launcher, 'Help');
    await frames();
    expect([launcher.open, buttonIn(launcher, 'Help').getBoundingClientRect().left]).to.deep.equal([false, 20]);
  });
});
