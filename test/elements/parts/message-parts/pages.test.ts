import { expect, fixture, html } from '@open-wc/testing';
import '../../support/chat.js';
import { all, focused, frames, one, textIn, until } from '../../support/dom.js';
import { message, pending, tool } from '../../support/host.js';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const running = (index, more = {}) =>
  tool('read_file', 'running', { toolCallId: `call-${index}`, input: { path: `${index}.ts` }, ...more });
const thoughtOrText = (index) => ({ type: index % 2 ? 'text' : 'reasoning', text: `Part ${index}.` });

async function mount(parts, status = 'streaming') {
  const view: any = await fixture(html`<ghost-message-parts></ghost-message-parts>`);
  const show = async (parts, status = 'streaming') => {
    view.message = message('reply', 'assistant', parts, { status });
    await view.updateComplete;
    await frames();
  };
  await show(parts, status);
  return { view, show };
}

/** The distances between neighbours, each once. */
function gapsBetween(elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  return [...new Set(boxes.slice(1).map(({ top }, index) => Math.round(top - boxes[index].bottom)))];
}

describe('a message of many parts', () => {
  it('spaces them as a short one does', async () => {
    const { view, show } = await mount(times(32, running));
    await until(() => textIn(view).includes('31.ts'));
    all(view, 'ghost-tool')[25].scrollIntoView({ block: 'center' });
    await frames();
    expect(gapsBetween(all(view, 'ghost-tool'))).to.eql([0]);
    await show(times(32, thoughtOrText));
    one(view, '.page').scrollIntoView({ block: 'center' });
    await frames();
    expect(gapsBetween(all(view, 'ghost-reasoning, ghost-markdown'))).to.eql([12]);
  });

  it('shows a change of any of them', async () => {
    const parts = times(45, running);
    const { view, show } = await mount(parts);
    await show(parts.with(23, { ...parts[23], state: 'error', error: 'No' }));
    all(view, 'ghost-tool')[23].scrollIntoView();
    await until(() => /23\.ts.*Failed/.test(textIn(all(view, 'ghost-tool')[23])));
  });

  it('streams its last text, and ends it', async () => {
    const parts = times(44, thoughtOrText);
    const { view, show } = await mount(parts);
    const grown = parts.with(43, { type: 'text', text: 'Part 43 is **bold' });
    await show(grown);
    expect(textIn(all(view, 'ghost-markdown').at(-1))).to.equal('Part 43 is bold');
    await show(grown, 'complete');
    expect(all(view, 'ghost-markdown').at(-1).streaming).to.equal(false);
  });

  it('keeps each element, and the focus, when a request appears among them', async () => {
    const parts = times(45, running);
    const { view, show } = await mount(parts);
    const before = all(view, 'ghost-tool');
    before[29].focus();
    const button = focused();
    await show([
      ...parts.with(3, running(3, { messages: [message('sub', 'assistant', [pending('deploy')])] })),
      running(45),
    ]);
    await until(() => one(view, 'ghost-subagent-requests'));
    expect(before.filter((element) => !element.isConnected)).to.have.length(0);
    expect([button.localName, focused() === button]).to.eql(['button', true]);
  });

  it('lets the browser skip the pages of a run whose texts end their messages', async () => {
    const earlier = times(45, (index) =>
      message(`m${index}`, 'assistant', [index % 5 ? running(index) : thoughtOrText(1)]),
    );
    const { view } = await mount([]);
    view.message = { ...message('m0', 'assistant', [running(45)]), earlier };
    expect(getComputedStyle(await until(() => one(view, '.page'))).contentVisibility).to.equal('auto');
  });

  it('follows a new order', async () => {
    const parts = times(45, running);
    const { view, show } = await mount(parts);
    await show(parts.toReversed());
    expect(all(view, 'ghost-tool').map(({ tool }) => tool)).to.eql(parts.toReversed());
  });
});
