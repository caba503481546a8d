import { expect, fixture, html } from '@open-wc/testing';
import { history, mountChat, viewOf } from '../../support/chat.js';
import { all, buttonIn, click, frames, key, one, press, textIn, type, until, wheel } from '../../support/dom.js';
import { createHost, message, tool } from '../../support/host.js';

const fromEnd = (viewport) => viewport.scrollHeight - viewport.clientHeight - viewport.scrollTop;
const topOf = (element) => element.getBoundingClientRect().top;
const lines = (count) => Array.from({ length: count }, (_, index) => `Line ${index} of the reply.`).join('\n\n');

async function streamLines(host, from, to) {
  for (let count = from; count <= to; count++) {
    host.stream(lines(count));
    await frames(1);
  }
  await frames();
}

/** Waits until smooth scrolling and the drawing that follows it have ended. */
async function rest(viewport) {
  for (let still = 0, last; still < 12; await frames(1)) {
    const now = `${viewport.scrollTop} ${viewport.scrollHeight}`;
    still = now === last ? still + 1 : 0;
    last = now;
  }
}

/** A picture with no declared size, which gets one when `load` is called. */
function lateImage() {
  const image = document.createElement('img');
  const url = Object.assign(document.createElement('canvas'), { width: 100, height: 500 }).toDataURL();
  const load = async () => {
    image.src = url;
    await image.decode();
    await frames();
  };
  return { load, renderers: { data: () => image }, part: { type: 'data', name: 'picture', data: null } };
}

describe('autoscroll="follow"', () => {
  it('opens at the end and stays there while a reply streams', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 60) });
    expect(fromEnd(viewport)).to.be.below(2);
    await streamLines(host, 1, 30);
    expect(fromEnd(viewport)).to.be.below(2);
    expect(buttonIn(chat, 'Jump to latest')).to.equal(undefined);
  });

  it('keeps following when the page makes the viewport taller for a moment, as a box that measures itself does', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 20) });
    await streamLines(host, 1, 10);
    chat.style.height = '520px';
    void viewport.scrollHeight;
    chat.style.height = '440px';
    await streamLines(host, 11, 15);
    expect(fromEnd(viewport)).to.be.below(2);
  });

  it('lets a small turn of the wheel win, until the button is pressed', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 9) });
    let count = 20;
    const timer = setInterval(() => host.stream(lines(count++)), 20);
    try {
      await until(() => count > 30);
      await wheel(viewport, -40);
      await until(() => buttonIn(chat, 'Jump to latest'));
      await frames(30);
      const [left, seen] = [viewport.scrollTop, count];
      await until(() => count > seen + 50);
      expect(viewport.scrollTop).to.be.closeTo(left, 1);
      await press(chat, 'Jump to latest');
      const resumed = count;
      await until(() => count > resumed + 10);
    } finally {
      clearInterval(timer);
    }
    await frames();
    expect(fromEnd(viewport)).to.be.below(2);
    expect(buttonIn(chat, 'Jump to latest')).to.equal(undefined);
  });

  it('follows again when the reader scrolls back to the end', async () => {
    const { host, viewport } = await mountChat({ messages: history(1, 20) });
    viewport.scrollTop -= 200;
    await rest(viewport);
    viewport.scrollTop = viewport.scrollHeight;
    await streamLines(host, 1, 15);
    expect(fromEnd(viewport)).to.be.below(2);
  });

  it('stays at the end when a picture loads late', async () => {
    const { load, renderers, part } = lateImage();
    const { host, chat, viewport } = await mountChat({ messages: history(1, 9) }, { renderers });
    host.stream([part, { type: 'text', text: lines(3) }]);
    await frames();
    await load();
    host.stream([part, { type: 'text', text: lines(4) }]);
    await frames();
    expect(fromEnd(viewport)).to.be.below(2);
    expect(buttonIn(chat, 'Jump to latest')).to.equal(undefined);
  });

  it('goes to the end when the reader sends, but not when a message merely arrives', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 20) });
    viewport.scrollTop -= 300;
    await rest(viewport);
    const left = viewport.scrollTop;
    host.set({ messages: history(1, 22) });
    await rest(viewport);
    expect(viewport.scrollTop).to.equal(left);

    host.handle = () => host.set({ messages: history(1, 23) });
    chat.focus();
    await type('Next');
    await key('Enter');
    await until(() => viewOf(chat, 'm23') && fromEnd(viewport) < 2);
  });

  it('keeps a line that the reader opens where it was clicked', async () => {
    const call = tool('search', 'output', { input: { query: 'a\n'.repeat(9) }, output: 'b\n'.repeat(30) });
    const { chat, viewport } = await mountChat({ messages: [...history(1, 9), message('a', 'assistant', [call])] });
    const line = one(chat, '[part="summary"]');
    const before = topOf(line);
    await click(line);
    await rest(viewport);
    expect(line.ariaExpanded).to.equal('true');
    expect(topOf(line)).to.be.closeTo(before, 2);
  });

  it('is still at the end after being hidden, and after being moved', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 40) });
    chat.hidden = true;
    await streamLines(host, 1, 10);
    chat.hidden = false;
    await rest(viewport);
    expect(fromEnd(viewport)).to.be.below(2);
    chat.parentNode.append(chat);
    await streamLines(host, 11, 20);
    expect(fromEnd(viewport)).to.be.below(2);
  });
});

describe('autoscroll="anchor"', () => {
  it('moves the question to the top and leaves it there while the answer grows', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 20) }, { autoscroll: 'anchor' });
    expect(fromEnd(viewport)).to.be.below(2);
    host.set({ messages: history(1, 21), status: 'submitted' });
    await rest(viewport);
    expect(topOf(viewOf(chat, 'm21'))).to.be.closeTo(topOf(viewport), 2);
    await streamLines(host, 1, 30);
    expect(topOf(viewOf(chat, 'm21'))).to.be.closeTo(topOf(viewport), 2);
    expect(buttonIn(chat, 'Jump to latest')).to.exist;
  });
});

describe('autoscroll="off"', () => {
  it('opens at the end and then never moves', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 20) }, { autoscroll: 'off' });
    expect(fromEnd(viewport)).to.be.below(2);
    const before = topOf(viewOf(chat, 'm20'));
    host.set({ messages: history(1, 21) });
    await streamLines(host, 1, 20);
    expect(topOf(viewOf(chat, 'm20'))).to.be.closeTo(before, 2);
  });
});

describe('what is being read', () => {
  it('stays put when history is prepended, which the thread asks for once', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(41, 80) });
    const asked = [];
    chat.addEventListener('ghost-load-older', ({ detail }) => asked.push(detail));
    viewport.scrollTop = 0;
    await rest(viewport);
    expect(viewport.scrollTop).to.equal(0);
    expect(asked).to.deep.equal([{ beforeId: 'm41', threadId: 'garden' }]);
    const before = topOf(viewOf(chat, 'm41'));
    host.set({ messages: [...history(1, 40), ...host.messages] });
    for (let frame = 0; frame < 15; frame++) {
      // A task queued from a frame runs after that frame is painted.
      await frames(1);
      await new Promise((resolve) => setTimeout(resolve));
      if (frame > 4) expect(topOf(viewOf(chat, 'm41'))).to.be.closeTo(before, 2);
    }
    expect(viewOf(chat, 'm40')).to.exist;
    expect(asked).to.have.length(1);
  });

  it('stays put when a picture loads above it in the same message', async () => {
    const { load, renderers, part } = lateImage();
    const messages = [...history(1, 9), message('long', 'assistant', [part, { type: 'text', text: lines(60) }])];
    const { chat, viewport } = await mountChat({ messages }, { renderers });
    viewport.scrollTop -= 500;
    await rest(viewport);
    const line = all(viewOf(chat, 'long'), 'p').find((paragraph) => topOf(paragraph) > topOf(viewport));
    const before = topOf(line);
    await load();
    expect(topOf(line)).to.be.closeTo(before, 2);
  });

  it('moves by just what the reader scrolls, all the way up a long thread', async () => {
    const { chat, viewport } = await mountChat({ messages: history(1, 3000) });
    for (let step = 0; step < 40; step++) {
      const view = all(chat, 'ghost-message').find((view) => view.getBoundingClientRect().bottom > topOf(viewport));
      const before = topOf(view);
      viewport.scrollTop -= 300;
      await frames(4);
      expect(topOf(view) - before, `step ${step}`).to.be.closeTo(300, 2);
    }
  });

  it('is found again after a visit to another thread', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 300) });
    chat.thread.scrollToMessage('m100');
    await rest(viewport);
    viewport.scrollTop += 20;
    await rest(viewport);
    host.switchTo('taxes', history(501, 560));
    await rest(viewport);
    expect(fromEnd(viewport)).to.be.below(2);
    host.switchTo('garden', history(1, 300));
    await rest(viewport);
    expect(topOf(viewOf(chat, 'm100'))).to.be.closeTo(topOf(viewport) - 20, 2);
  });
});

describe('the page around the chat', () => {
  async function expectOnlyTranscriptToScroll(host, chat) {
    await until(() => textIn(chat).includes('End of 10.'));
    window.scrollTo(0, 2200);
    await streamLines(host, 1, 25);
    expect(window.scrollY).to.equal(2200);
    await until(() => fromEnd(one(chat, '[part="viewport"]')) < 2);
  }
  afterEach(() => window.scrollTo(0, 0));

  it('never scrolls', async () => {
    const host = createHost({ messages: history(1, 10) });
    const page = await fixture(
      html`<div style="height: 2000px; padding-top: 2000px"><ghost-chat style="height: 400px" .store=${host.store}></ghost-chat></div>`,
    );
    await expectOnlyTranscriptToScroll(host, page.firstElementChild);
  });

  it('never scrolls when the chat is in a frame', async () => {
    const host = createHost({ messages: history(1, 10) });
    const source = `<script type="module" src="/src/index.ts"></script><ghost-chat style="height: 380px"></ghost-chat>`;
    const page = await fixture(
      html`<div style="height: 2000px; padding-top: 2000px"><iframe width="600" height="400" .srcdoc=${source}></iframe></div>`,
    );
    const frame = page.querySelector('iframe');
    window.scrollTo(0, 2000);
    await until(() => frame.contentWindow.customElements.get('ghost-chat'));
    const chat = Object.assign(frame.contentDocument.querySelector('ghost-chat'), { store: host.store });
    await expectOnlyTranscriptToScroll(host, chat);
  });
});
