import { expect, fixture, html } from '@open-wc/testing';
import { history } from '../support/chat.js';
import { loaded } from '../states/page.js';
import { buttonIn, focused, frames, key, one, press, until, wheel } from '../support/dom.js';
import { createHost, message } from '../support/host.js';
import { renderChatDialog } from './radix.bundle.js';

/** It reports Shift+Tab as an unidentified key, which Bootstrap takes for no key. */
const IS_WEBKIT_GTK = /Linux/.test(navigator.userAgent) && !/Chrome|Firefox/.test(navigator.userAgent);

async function openRadix(store) {
  const container = await fixture(html`<div></div>`);
  const close = renderChatDialog(container, store);
  await press(container, 'Ask');
  const dialog = await until(() => document.querySelector('[role=dialog]'));
  return { dialog, isOpen: () => dialog.isConnected, close };
}

async function openBootstrap(store) {
  const href = '/node_modules/bootstrap/dist/css/bootstrap.css';
  const styles = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
  await loaded(document.head.appendChild(styles));
  const script = Object.assign(document.createElement('script'), {
    src: '/node_modules/bootstrap/dist/js/bootstrap.bundle.js',
  });
  if (!window['bootstrap']) await loaded(document.head.appendChild(script));
  const page = await fixture('<div><button>Before</button><div></div><button>After</button></div>');
  page.children[1].innerHTML = await (await fetch(new URL('example-bootstrap.html', import.meta.url))).text();
  const dialog = page.querySelector('.modal');
  dialog.querySelector('ghost-chat').store = store;
  const modal = new window['bootstrap'].Modal(dialog);
  modal.show();
  return { dialog, isOpen: () => dialog.matches('.show'), close: () => (modal.hide(), styles.remove()) };
}

for (const [library, open] of Object.entries({ Radix: openRadix, Bootstrap: openBootstrap })) {
  describe(`in a ${library} dialog`, () => {
    let opened;
    afterEach(() => opened.close());

    async function mount(messages) {
      opened = await open(createHost({ messages }).store);
      await until(() => one(opened.dialog, 'ghost-message'));
      await frames(4);
      return opened;
    }

    for (const [name, order] of [
      ['Tab', ['textarea', 'Close', 'Assistant']],
      ['Shift+Tab', ['Close', 'textarea', 'Assistant']],
    ] as const) {
      it(`${name} goes round through the composer`, async function () {
        if (library === 'Bootstrap' && name === 'Shift+Tab' && IS_WEBKIT_GTK) this.skip();
        const { dialog } = await mount([message('a', 'assistant', 'Hi')]);
        dialog.querySelector('h2').focus();
        const stops = [];
        for (let presses = 0; presses < 30 && stops.length < 6; presses++) {
          await key(name);
          if (focused().localName === 'textarea') stops.push('textarea');
          else if (focused() === document.activeElement && !focused().matches('.modal'))
            stops.push(focused().textContent);
        }
        expect(stops).to.deep.equal([...order, ...order]);
      });
    }

    const cited = [
      { type: 'text', text: 'Yes.' },
      { type: 'citation', sourceId: 's' },
      { type: 'source', id: 's', title: 'Almanac' },
    ];
    const picture = {
      type: 'file',
      name: 'dot.svg',
      mediaType: 'image/svg+xml',
      url: 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"/>',
    };
    for (const [what, messages, opener, selector] of [
      ['the editor', [message('u', 'user', 'Hi')], 'Edit', '[part=editor]'],
      ['a citation', [message('a', 'assistant', cited)], 'Source 1: Almanac', ':popover-open'],
      [
        'a picture',
        [message('u', 'user', [picture])],
        (dialog) => one(dialog, '[part=file-image]').closest('button'),
        'dialog[open]',
      ],
    ] as const) {
      it(`Escape closes ${what} first, and the dialog next`, async () => {
        const { dialog, isOpen } = await mount(messages);
        (typeof opener === 'string' ? await until(() => buttonIn(dialog, opener)) : opener(dialog)).focus();
        await key('Enter');
        await until(() => one(dialog, selector));
        await frames();
        await key('Escape');
        await until(() => !one(dialog, selector));
        await frames();
        expect(isOpen()).to.equal(true);
        await key('Escape');
        await until(() => !isOpen());
      });
    }

    it('the wheel scrolls the transcript', async () => {
      const { dialog } = await mount(history(1, 20));
      const viewport = one(dialog, '[part=viewport]');
      const end = await until(() => viewport.scrollTop);
      await frames(10);
      // WebKitGTK's driver ignores a turn of the wheel that equals the last one.
      await wheel(viewport, library === 'Radix' ? -200 : -300);
      await until(() => viewport.scrollTop < end - 50);
    });
  });
}
