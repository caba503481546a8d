import { expect, fixture, html } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { mountChat, viewOf } from '../../support/chat.js';
import { all, click, focused, key, mouseDownAt, one, type, until } from '../../support/dom.js';
import { createHost, message } from '../../support/host.js';
import { aidsLoaded, shows } from '../composer/support.js';

const messages = [
  message('q', 'user', 'How do I get there?'),
  message('a', 'assistant', [
    { type: 'text', text: 'Take the **early** train.\n\nIt is quick.' },
    { type: 'activity', label: 'Looked it up', state: 'complete' },
    { type: 'text', text: 'Book ahead.' },
  ]),
];

const offer = (root) => one(root, '[part="quote"]:popover-open');
const paragraphs = (root) =>
  until(() => all(root, '[part="paragraph"]').length === 3 && all(root, '[part="paragraph"]'));

function edgeOf(element, side): [number, number] {
  const range = new Range();
  range.selectNodeContents(element);
  const box = range.getBoundingClientRect();
  return [Math.round(side === 'left' ? box.left + 1 : box.right - 1), Math.round(box.top + box.height / 2)];
}

async function dragOver(first, last = first) {
  await mouseDownAt(edgeOf(first, 'left'));
  await sendMouse({ type: 'move', position: edgeOf(first, 'right') });
  await sendMouse({ type: 'move', position: edgeOf(last, 'right') });
  await sendMouse({ type: 'up' });
}

/** As keys or the handles of a touch screen do, this selects with no press of a mouse. */
function select(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT, ({ nodeValue }) => (nodeValue ? 1 : 3));
  const node = walker.nextNode() as Text;
  getSelection().setBaseAndExtent(node, 0, node, node.length);
}

async function mount() {
  const { chat, host } = await mountChat({ messages });
  await aidsLoaded(chat);
  return { chat, host, input: one(chat.composer, 'textarea'), lines: await paragraphs(chat) };
}

describe('a passage that is selected in a reply', () => {
  afterEach(() => getSelection().removeAllRanges());

  it('is quoted after the draft by a click', async () => {
    const { chat, input, lines } = await mount();
    chat.composer.value = 'Hello';
    await dragOver(lines[0], lines[1]);
    const button = await until(() => offer(chat));
    expect(Math.abs(button.getBoundingClientRect().bottom - lines[0].getBoundingClientRect().top)).to.be.below(16);
    await click(button);
    await type('Why?');
    await shows(() => input.value, 'Hello\n\n> Take the early train.\n>\n> It is quick.\n\nWhy?');
    expect(offer(chat)).to.equal(undefined);
  });

  it('can span shadow roots', async () => {
    const { chat, input, lines } = await mount();
    await dragOver(lines[1], lines[2]);
    await click(await until(() => offer(chat)));
    await until(() => input.value);
    expect(input.value).to.match(/^> It is quick\.\n[^]*> Book ahead\.\n\n$/);
  });

  it('is reached by Tab, and turned down by Escape', async () => {
    const { chat, input, lines } = await mount();
    select(lines[2]);
    await until(() => offer(chat));
    await key('Escape');
    await until(() => !offer(chat));
    select(lines[1]);
    await until(() => offer(chat));
    await key('Tab');
    expect(focused()).to.equal(offer(chat));
    await key('Enter');
    await shows(() => [input.value, focused() === input], ['> It is quick.\n\n', true]);
  });

  it("is not offered in the user's own message, nor after a thread switch", async () => {
    const { chat, host, lines } = await mount();
    select(lines[1]);
    await until(() => offer(chat));
    select(one(viewOf(chat, 'q'), '[part="bubble"]'));
    await until(() => !offer(chat));
    select(lines[1]);
    await until(() => offer(chat));
    host.set({ threadId: 'other', messages: [] });
    await until(() => !offer(chat));
  });

  it('goes to the composer of its own store, wherever that stands', async () => {
    const [own, other] = [createHost({ messages }), createHost()];
    const page: any = await fixture(html`
      <div>
        <ghost-provider .store=${own.store}>
          <div>
            <ghost-thread style="height: 300px"></ghost-thread>
            <ghost-composer .store=${other.store}></ghost-composer>
          </div>
          <ghost-composer></ghost-composer>
        </ghost-provider>
      </div>
    `);
    const composers = all(page, 'ghost-composer');
    for (const composer of composers) await aidsLoaded(composer);
    select((await paragraphs(page))[1]);
    await click(await until(() => offer(page)));
    await shows(() => composers.map(({ value }) => value), ['', '> It is quick.\n\n']);
  });
});
