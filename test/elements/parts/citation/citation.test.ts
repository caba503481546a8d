import { expect, fixture, html } from '@open-wc/testing';
import '../../support/chat.js';
import { focused, key, one, until } from '../../support/dom.js';
import { createHost, message } from '../../support/host.js';

const parts = [
  { type: 'text', text: 'Trains run hourly.' },
  { type: 'citation', sourceId: 's' },
  { type: 'source', id: 's', url: 'https://example.com/', title: 'Timetable' },
];

describe('<ghost-citation>', () => {
  it('opens its source under the mark, where the browser can place it there', async function () {
    if (!CSS.supports('position-area: bottom')) this.skip();
    const view = await fixture(html`<ghost-message-parts .parts=${parts}></ghost-message-parts>`);
    const mark = await until(() => one(view, 'button[part=citation]'));
    mark.click();
    const { top } = one(view, '[part=popover]:popover-open').getBoundingClientRect();
    expect(top - mark.getBoundingClientRect().bottom).to.be.within(0, 10);
  });

  it('takes Escape on its link for itself, and leaves focus on the mark', async () => {
    const { store } = createHost({ messages: [message('a', 'assistant', parts)] });
    const launcher: any = await fixture(html`<ghost-launcher open .store=${store}></ghost-launcher>`);
    const mark = await until(() => one(launcher, 'button[part=citation]'));
    mark.focus();
    await key('Enter');
    await key('Tab');
    expect(focused().localName).to.equal('a');
    await key('Escape');
    expect([focused() === mark, !!one(launcher, '[part=popover]:popover-open'), launcher.open]).to.deep.equal([
      true,
      false,
      true,
    ]);
    await key('Escape');
    await until(() => !launcher.open);
  });
});
