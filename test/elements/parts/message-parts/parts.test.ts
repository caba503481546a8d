import { expect, fixture, html } from '@open-wc/testing';
import { mountChat } from '../../support/chat.js';
import { all, buttonIn, click, frames, key, one, press, textIn, until } from '../../support/dom.js';
import { message, pending, tool } from '../../support/host.js';

const text = (text) => ({ type: 'text', text });
const cite = (sourceId) => ({ type: 'citation', sourceId });
const source = (id, more = {}) => ({
  type: 'source',
  id,
  url: `https://${id}.example/page`,
  title: `About ${id}`,
  ...more,
});
const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';

async function draw(parts) {
  const view: any = await fixture(html`<ghost-message-parts .parts=${parts}></ghost-message-parts>`);
  await frames(2);
  return view;
}

async function redraw(view, parts) {
  view.parts = parts;
  await frames(2);
}

describe('<ghost-message-parts>', () => {
  it('draws every type in transcript order, and never prints an unknown part', async () => {
    const view = await draw([
      { type: 'reasoning', text: 'folded' },
      text('First'),
      tool('search', 'running'),
      { type: 'unknown', raw: { secret: 'hidden' } },
      { type: 'activity', label: 'Indexing', state: 'error' },
      { type: 'file', name: 'notes.PDF', mediaType: 'application/pdf', size: 2500 },
      { type: 'data', name: 'chart', data: {} },
      source('a'),
      { type: 'error', message: '<b>Broke</b>' },
      text('Last'),
    ]);
    expect(textIn(view)).to.equal(
      'Reasoning First Search Running Indexing Failed notes.PDF PDF · 2.5 kB chart 1 source 1 About a a.example <b>Broke</b> Last',
    );
  });

  it('keeps citations inside the list that they interrupt, numbered by source', async () => {
    const view = await draw([
      text('- **Bold'),
      source('a'),
      cite('a'),
      text(' on**\n- Two'),
      cite('b'),
      cite('a'),
      source('b'),
    ]);
    expect(all(view, 'ul')).to.have.length(1);
    expect(all(view, 'li').map((item) => textIn(item).replaceAll(' ', ''))).to.deep.equal(['Bold1on', 'Two21']);
    expect(textIn(one(view, 'strong'))).to.match(/^Bold.*on$/);
  });

  it("opens a citation's source in a popover that Escape closes", async () => {
    const view = await draw([text('Fact.'), cite('a'), source('a', { snippet: 'The evidence.' })]);
    await press(view, 'Source 1: About a');
    const popover = one(view, ':popover-open');
    expect(textIn(popover)).to.include('The evidence.');
    expect(one(popover, 'a').rel).to.include('noreferrer');
    await key('Escape');
    await until(() => !one(view, ':popover-open'));
  });

  it('links only to safe addresses', async () => {
    const urls = ['javascript:void 0', ' JaVa\nScript:void 0', 'file:///notes'];
    const view = await draw(
      urls.flatMap((url, index) => [source(`s${index}`, { url }), { type: 'file', url, mediaType: 'image/png' }]),
    );
    expect(all(view, 'a, img')).to.deep.equal([]);
  });

  it('shows a local picture at once, and a remote one when the reader or the policy allows it', async () => {
    const remote = `http://localhost:${location.port}/demo/public/ghost.svg`;
    const view = await draw([PIXEL, remote].map((url) => ({ type: 'file', url, mediaType: 'IMAGE/GIF' })));
    expect(all(view, 'img').map(({ src }) => src)).to.deep.equal([PIXEL]);
    expect(textIn(view)).to.include(`Load image from localhost:${location.port}`);
    const file = all(view, 'ghost-file')[1];
    one(file, 'button').click();
    await file.updateComplete;
    expect(one(file, 'img').src).to.equal(remote);

    const allowed: any = await fixture(
      html`<ghost-file .file=${{ url: remote, mediaType: 'image/png' }} .allowImage=${() => true}></ghost-file>`,
    );
    expect(one(allowed, 'img').referrerPolicy).to.equal('no-referrer');
  });

  for (const [name, part] of [
    ['reasoning', (live) => ({ type: 'reasoning', text: 'inside', streaming: live })],
    [
      'activity',
      (live) => ({
        type: 'activity',
        label: 'Work',
        state: live ? 'running' : 'complete',
        steps: [{ label: 'inside', state: 'complete' }],
      }),
    ],
  ] as const) {
    it(`opens ${name} while live and folds it when done, but never against the reader`, async () => {
      const view = await draw([part(true)]);
      expect(textIn(view)).to.include('inside');
      await redraw(view, [part(false)]);
      expect(textIn(view)).not.to.include('inside');
      await click(one(view, 'button'));
      await redraw(view, [text('Inserted'), part(true)]);
      await redraw(view, [text('Inserted'), part(false)]);
      expect(textIn(view)).to.include('inside');
    });
  }

  it('folds a run of finished calls into a line, and leaves the others in sight', async () => {
    const view = await draw([
      tool('a', 'output'),
      tool('b', 'error'),
      tool('c', 'output'),
      tool('d', 'output'),
      pending('e'),
      text('Then'),
      tool('f', 'output'),
    ]);
    expect(textIn(view)).to.match(/^6 steps B Failed Allow e to run\?.* Then F Done$/);
    await press(view, '6 steps');
    expect(textIn(view)).to.match(/^6 steps A Done B Failed C Done D Done Allow e/);
  });

  it("keeps a selection in a tool's input while that streams", async () => {
    const writing = (text) => [tool('write', 'input-streaming', { input: { text } })];
    const view = await draw(writing('quick brown'));
    one(view, '[part="summary"]').click();
    const { firstChild } = await until(() => one(view, 'pre > span'));
    const start = firstChild.data.indexOf('quick');
    getSelection().setBaseAndExtent(firstChild, start, firstChild, start + 5);
    await redraw(view, writing('quick brown fox'));
    expect([textIn(view).includes('brown fox'), getSelection().toString()]).to.deep.equal([true, 'quick']);
  });

  it('folds a huge or cyclic value', async () => {
    const cyclic: any = { count: 10n };
    cyclic.self = cyclic;
    let shared: any = 'leaf';
    for (let depth = 0; depth < 60; depth++) shared = [shared, shared];
    const view = await draw([
      tool('a', 'output', { input: cyclic, output: 'x'.repeat(1_000_000) }),
      tool('b', 'output', { input: shared }),
    ]);
    for (const line of all(view, '[part="summary"]')) line.click();
    await frames();
    expect(textIn(view)).to.include('"count": "10", "self": "[circular]"');
    expect(all(view, 'pre').map(({ textContent }) => textContent.length > 20_001)).to.deep.equal([false, false, false]);
    buttonIn(view, 'Show more').click();
    await frames();
    expect(all(view, 'pre')[1].textContent).to.have.length(100_001);
  });
});

describe('malformed data', () => {
  it('shows an error in place of each bad part, and draws the rest', async () => {
    const bad = [
      null,
      7,
      {},
      { type: 'video' },
      { type: 'text' },
      tool('a', 'exploded'),
      { ...pending('b'), toolCallId: '' },
      { type: 'activity', label: 'x', state: 'running', steps: [null] },
    ];
    const view = await draw([text('Before'), ...bad, text('After')]);
    expect(all(view, '[part="notice"]')).to.have.length(bad.length);
    expect(textIn(view)).to.match(/^Before .*unknown type "video".* After$/);
    expect(buttonIn(view, 'Approve')).to.equal(undefined);
  });

  it('loses neither of two messages or parts with one ID', async () => {
    const twins = [
      { ...text('One'), id: 'x' },
      { ...text('Two'), id: 'x' },
    ];
    const { chat } = await mountChat({
      messages: [message('a', 'assistant', twins), message('a', 'assistant', 'Three')],
    });
    expect(textIn(chat)).to.include('One Two').and.to.include('Three');
  });

  it('shows an error in place of a bad message or date, and draws the rest', async () => {
    const messages = [
      null,
      { id: 'b', actor: 'assistant', parts: null },
      message('c', 'robot', 'Fine', { createdAt: 'someday' }),
    ];
    const { chat } = await mountChat({ messages });
    expect(all(chat, '[part="notice"]')).to.have.length(2);
    expect(textIn(chat)).to.include('Fine').and.to.include('Invalid date');
  });
});
