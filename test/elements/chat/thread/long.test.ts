import { expect, fixture, html } from '@open-wc/testing';
import { countUpdates, history, mountChat, viewOf } from '../../support/chat.js';
import { all, buttonIn, click, focused, frames, one, press, textIn, until } from '../../support/dom.js';
import { deferred, message, pending, tool } from '../../support/host.js';

function isInView(box, viewport) {
  const view = viewport.getBoundingClientRect();
  return box.bottom > view.top && box.top < view.bottom;
}

/** Visits enough other places that the thread lets go of what it drew at the end. */
async function wander(chat) {
  for (let number = 10; number < 400; number += 30) {
    chat.thread.scrollToMessage(`m${number}`);
    await frames(5);
  }
}

async function comeBack(chat) {
  chat.thread.scrollToEnd();
  await frames(6);
}

describe('a long thread', () => {
  it('opens 10,000 messages at the end, with few drawn in full and all of them present', async () => {
    const { chat, viewport } = await mountChat({ messages: history(1, 10_000) });
    expect(isInView(viewOf(chat, 'm10000').getBoundingClientRect(), viewport)).to.equal(true);
    expect(all(chat, 'ghost-message').length).to.be.below(15);
    const articles = all(chat, 'article');
    expect(articles).to.have.length(10_000);
    expect([articles[0].ariaLabel, articles[0].textContent]).to.deep.equal(['You', 'Message number 1.']);
  });

  it('draws whatever a jump of the scrollbar lands on, and keeps few messages drawn', async () => {
    const { chat, viewport } = await mountChat({ messages: history(1, 10_000) });
    for (const fraction of [0.5, 0.1, 0.9, 0, 0.3, 0.7, 0.2, 0.8]) {
      viewport.scrollTop = viewport.scrollHeight * fraction;
      await frames(8);
      const { x, y, width, height } = viewport.getBoundingClientRect();
      for (const down of [0.1, 0.5, 0.8]) {
        expect(viewport.getRootNode().elementFromPoint(x + width / 2, y + height * down).localName).to.equal(
          'ghost-message',
        );
      }
    }
    expect(all(chat, 'ghost-message').length).to.be.below(50);
  });

  it('lets find-in-page reach a message far off screen', async () => {
    const { chat, viewport } = await mountChat({ messages: history(1, 3000) });
    const find = (text) => (getSelection().removeAllRanges(), (window as any).find(text, true, false, true));
    // WebKit's `find` enters no shadow root, unlike its find bar, so there the match is selected directly.
    if (find('End of 3000.')) expect(find('Message number 124.')).to.equal(true);
    else {
      const { firstChild } = all(chat, 'article').find(({ textContent }) =>
        textContent.startsWith('Message number 124.'),
      );
      getSelection().setBaseAndExtent(firstChild, 0, firstChild, 19);
    }
    const [found] = getSelection().getComposedRanges({ shadowRoots: [viewport.getRootNode()] });
    const row = found.startContainer.parentElement;
    // The browser's find bar also scrolls to its match, which `find` does not in every engine.
    row.scrollIntoView({ block: 'center' });
    await frames(12);
    expect(row.textContent).to.include('Message number 124.');
    expect(isInView(row.getBoundingClientRect(), viewport)).to.equal(true);

    getSelection().removeAllRanges();
    await until(() => viewOf(chat, 'm124'));
    expect(isInView(viewOf(chat, 'm124').getBoundingClientRect(), viewport)).to.equal(true);
  });

  it('updates one message for a token, and nothing else', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 1000) });
    host.stream('One');
    await frames(6);
    const counts = countUpdates(chat);
    host.stream('One *two*');
    await frames();
    expect(counts).to.deep.equal({ 'ghost-markdown': 1 });
  });

  it('draws at most once a frame', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 4) });
    host.stream('Count');
    await frames(6);
    const counts = countUpdates(chat);
    for (let count = 1; count <= 50; count++) {
      host.stream(`Count *${count}*`);
      await Promise.resolve();
    }
    await frames();
    expect(counts['ghost-markdown']).to.be.within(1, 2);
    expect(textIn(chat)).to.include('Count 50');
  });

  it('keeps what the reader opened after scrolling away and back', async () => {
    const last = message('last', 'assistant', [tool('search', 'output', { output: 'three results' })]);
    const { chat } = await mountChat({ messages: [...history(1, 599), last] });
    await click(one(chat, '[part="summary"]'));
    chat.focus();
    await wander(chat);
    expect(viewOf(chat, 'last')).to.equal(undefined);
    await comeBack(chat);
    expect(textIn(viewOf(chat, 'last'))).to.include('three results');
  });

  it('keeps focus after scrolling away and back', async () => {
    const { chat } = await mountChat({ messages: history(1, 600) });
    const copy = buttonIn(viewOf(chat, 'm600'), 'Copy');
    copy.focus();
    await wander(chat);
    await comeBack(chat);
    expect(focused() === copy).to.equal(true);
  });

  it('points to an approval that waits off screen, and keeps it decided once', async () => {
    const { host, chat, viewport } = await mountChat({
      messages: [...history(1, 599), message('last', 'assistant', [pending('book')])],
    });
    host.handle = () => deferred().promise;
    expect(buttonIn(chat, 'Approval needed')).to.equal(undefined);
    await wander(chat);
    await press(chat, 'Approval needed');
    await until(() => !buttonIn(chat, 'Approval needed'));
    expect(isInView(buttonIn(chat, 'Approve').getBoundingClientRect(), viewport)).to.equal(true);
    await press(chat, 'Approve');
    await wander(chat);
    await comeBack(chat);
    await click(buttonIn(chat, 'Deny'));
    expect(host.calls.map(({ approved }) => approved)).to.deep.equal([true]);
  });

  it('matches its messages after any insertions, removals and reorderings', async () => {
    const thread: any = await fixture(html`<ghost-thread style="height: 300px"></ghost-thread>`);
    let seed = 7;
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    let made = 0;
    let messages = [];
    for (let round = 0; round < 60; round++) {
      const added = Array.from({ length: random(round % 10 ? 12 : 400) }, () =>
        message(`m${++made}`, 'user', `Text ${made}`),
      );
      const at = [0, messages.length, random(messages.length + 1)][random(3)];
      messages = messages.toSpliced(at, random(round % 7 ? 4 : 300), ...added);
      if (messages.length && round % 3 === 0)
        messages.splice(random(messages.length), 0, ...messages.splice(random(messages.length), 1));
      thread.messages = messages;
      await frames(2);
      const shown = all(thread, 'article').map(
        (article) => article.getRootNode().host.message?.parts[0].text ?? article.textContent,
      );
      expect(shown, `round ${round}`).to.deep.equal(messages.map(({ parts }) => parts[0].text));
    }
  });
});
