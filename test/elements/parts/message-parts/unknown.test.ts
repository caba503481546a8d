import { expect, fixture, html } from '@open-wc/testing';
import '../../../../src/server.js';
import { frames, textIn, until } from '../../support/dom.js';
import { message } from '../../support/host.js';

const NOTICE = 'This reply is in a format that cannot be shown here.';
const unknown = { type: 'unknown', raw: 'Raw' };
const text = (text) => ({ type: 'text', text });
const reply = (parts, fields = {}) => message('a', 'assistant', parts, fields);

async function draw(shown, renderers?, lang = 'en') {
  const view: any = await fixture(
    html`<ghost-message-parts lang=${lang} .message=${shown} .renderers=${renderers}></ghost-message-parts>`,
  );
  await frames(2);
  return view;
}

describe('a reply with only unknown parts', () => {
  it('says so once it is complete', async () => {
    const parts = [unknown, text('\n'), unknown];
    const view = await draw(reply(parts, { status: 'streaming' }));
    expect(textIn(view)).to.equal('');
    view.message = reply(parts, { status: 'complete' });
    await until(() => textIn(view) === NOTICE);
  });

  it("says so in the reader's language", async () => {
    const view = await draw(reply([unknown]), undefined, 'de');
    await until(() => textIn(view).startsWith('Diese Antwort hat ein Format'));
  });

  it('says nothing beside other content or an ending, or if a renderer draws or hides them', async () => {
    expect(textIn(await draw(reply([unknown]), { unknown: () => undefined }))).to.equal(NOTICE);
    expect(textIn(await draw(reply([unknown, text('Hi')])))).to.equal('Hi');
    expect(textIn(await draw(reply([unknown], { ending: 'filtered' })))).to.equal('');
    expect(textIn(await draw(reply([unknown]), { unknown: ({ part }) => part.raw }))).to.equal('Raw');
    expect(textIn(await draw(reply([unknown]), { unknown: null }))).to.equal('');
  });
});
