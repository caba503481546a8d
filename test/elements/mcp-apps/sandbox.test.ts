import { expect } from '@open-wc/testing';
import { buttonIn, until } from '../support/dom.js';
import { finishedCall, openApp, SANDBOXES } from './support.js';

const file = (name) => `${location.origin}/backend/files/${name}`;
const requested = async () => (await fetch('/backend/requests')).json();

for (const [where, sandboxUrl] of Object.entries(SANDBOXES)) {
  describe(`an MCP App in a sandbox on ${where}`, () => {
    beforeEach(requested);

    it('reaches neither the page, the proxy, any storage nor the network', async () => {
      const { app } = await openApp({ sandboxUrl });
      for (const action of [
        ['readPage'],
        ['readProxy'],
        ['readStorage'],
        ['fetch', file('fetch')],
        ['load', 'img', file('picture.svg')],
        ['load', 'script', file('script')],
        ['popUp', file('window')],
      ]) {
        expect(await app(...action), action[0]).to.have.property('failed');
      }
      // Engines differ in whether these throw.
      for (const action of ['navigateTop', 'navigateProxy', 'embed']) await app(action, file(action));
      history.pushState('before', '');
      history.pushState('chat', '');
      await app('back');
      expect(history.state).to.equal('chat');
      await app('replaceSelf', `<img src="${file('replaced')}">`);
      expect(await app('read', 'ui://counter')).to.contain('<button>');
      expect(await requested()).to.deep.equal([]);
    });

    it('reaches the hosts that its resource declares, and a declaration cannot widen the policy', async () => {
      const { app } = await openApp({ sandboxUrl }, finishedCall('ui://online'));
      expect(await app('fetch', file('declared'))).to.equal('fetched');
      expect(await app('load', 'img', file(`declared.svg?${encodeURIComponent(where)}`))).to.equal('loaded');
      expect(await app('fetch', file('other'))).to.have.property('failed');
      expect(await app('load', 'img', file('other.svg'))).to.have.property('failed');
      expect(await requested()).to.deep.equal(['declared', 'declared.svg']);
    });

    it('cannot navigate or submit to the network, and is closed when it leaves its page', async () => {
      for (const action of ['submit', 'navigate']) {
        const { app, frame, chat } = await openApp({ sandboxUrl });
        await app(action, file(action));
        // An engine either shows an error page, or keeps the app, which then leaves for a page that needs no request.
        void app('navigate', 'about:blank');
        await until(() => !frame() && buttonIn(chat, 'Open app'), action);
      }
      expect(await requested()).to.deep.equal([]);
    });
  });
}
