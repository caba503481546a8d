import { expect } from '@open-wc/testing';
import { lazyRich } from '../../../../elements/markdown/lazy-rich.js';
import { audit } from '../../shared/i18n/audit.js';
import { history, mountChat, viewOf } from '../../support/chat.js';
import {
  all,
  buttonIn,
  click,
  focused,
  frames,
  key,
  one,
  press,
  textIn,
  until,
  wasFetched,
} from '../../support/dom.js';
import { message } from '../../support/host.js';

const served = (name) => `/backend/files/${name}`;
const part = (name, mediaType, url = served(name), more = {}) => ({ type: 'file', name, mediaType, url, ...more });
const svg = (attributes) =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}><circle r="40"/></svg>`)}`;
const png = (width, height) => Object.assign(document.createElement('canvas'), { width, height }).toDataURL();

/** What the server was asked for since the last call. */
async function requests() {
  await frames(6);
  return [...new Set(await (await fetch('/backend/requests')).json())].sort();
}

async function show(actor, parts, properties = {}, more = {}) {
  const mounted = await mountChat({ messages: [message('m', actor, parts, more)] }, properties);
  await until(() => all(mounted.chat, 'img').every(({ complete }) => complete));
  await frames();
  return mounted;
}

describe('requests without a click', () => {
  before(lazyRich.load);
  beforeEach(requests);

  const everything = [
    part('logout', 'image/png'),
    part('sound.wav', 'audio/wav'),
    part('film', 'video/mp4'),
    part('paper', 'application/pdf'),
    { type: 'source', id: 's', url: served('source'), title: 'A source' },
    { type: 'text', text: `![chart](${served('markdown')}) <img src="${served('html')}">` },
    { type: 'citation', sourceId: 's' },
  ];
  const author = { name: 'Desk', avatarUrl: served('avatar') };

  for (const actor of ['assistant', 'system']) {
    it(`nothing in a message of the ${actor} makes one, even to the page's origin`, async () => {
      const { chat } = await show(actor, everything, {}, { author });
      expect(await requests()).to.deep.equal([]);
      expect(all(chat, 'img, audio, video')).to.be.empty;
      expect(textIn(chat)).to.include(`Load image from ${location.host}`).and.include(`Play from ${location.host}`);
    });
  }

  it('allowImage opens pictures and avatars by their whole address, and no player', async () => {
    const allowImage = (url) => new URL(url).origin === location.origin;
    await show('assistant', everything, { allowImage }, { author });
    expect(await requests()).to.deep.equal(['avatar', 'logout', 'markdown']);
  });

  it('a policy that throws allows nothing', async () => {
    const { chat } = await show('assistant', everything, { allowImage: () => JSON.parse('{') }, { author });
    expect([await requests(), all(chat, 'button[part="file"]').length]).to.deep.equal([[], 3]);
  });

  it("the user's own picture shows from the page's origin, and waits on any other", async () => {
    const other = `http://localhost:${location.port}${served('other')}`;
    await show('user', [part('own', 'image/svg+xml'), part('other', 'image/svg+xml', other)]);
    expect(await requests()).to.deep.equal(['own']);
  });

  it('the keyboard loads one picture, and stays on it', async () => {
    const { chat } = await show('assistant', [part('one', 'image/svg+xml'), part('two', 'image/svg+xml')]);
    one(chat, 'button[part="file"]').focus();
    await key('Enter');
    await until(() => one(chat, 'img')?.naturalWidth);
    expect([await requests(), focused().ariaLabel]).to.deep.equal([['one'], 'View one']);
  });
});

describe('a sent file', () => {
  it('that is an SVG with only a viewBox has a size', async () => {
    const { chat } = await show('user', [part('logo.svg', 'image/svg+xml', svg('viewBox="0 0 100 50"'))]);
    const { width, height } = one(chat, 'img').getBoundingClientRect();
    expect(width).to.be.within(100, 450);
    expect(width / height).to.be.closeTo(2, 0.05);
  });

  for (const width of [900, 320]) {
    it(`stands at the bubble's edge, whole and with its size, at ${width} px`, async () => {
      const { chat } = await show('user', [
        part('wide.png', 'image/png', png(1600, 900)),
        part('tall.png', 'image/png', png(900, 1600)),
        part(
          `${'minutes_'.repeat(30)}.pdf`,
          'application/pdf',
          `data:application/pdf;base64,${btoa('x'.repeat(2500))}`,
        ),
        { type: 'text', text: 'Look' },
      ]);
      chat.style.width = `${width}px`;
      await frames();
      const edge = one(chat, '[part="bubble"]').getBoundingClientRect().right;
      const boxes = all(chat, 'img, [part="file"]').map((element) => element.getBoundingClientRect());
      for (const { left, right } of boxes) {
        expect(right).to.be.closeTo(edge, 1);
        expect(left).to.be.at.least(chat.getBoundingClientRect().left);
      }
      expect(boxes[0].width / boxes[0].height).to.be.closeTo(16 / 9, 0.02);
      expect(boxes[1].width / boxes[1].height).to.be.closeTo(9 / 16, 0.02);
      const detail = one(chat, '[part="file"] .detail');
      expect(textIn(detail)).to.equal('PDF · 2.5 kB');
      expect(detail.getBoundingClientRect().right).to.be.below(edge);
    });
  }
});

describe('the picture view', () => {
  const coast = part('coast.png', 'image/png', png(1600, 900), { size: 48_000 });
  const open = async (chat) => {
    await press(chat, 'View coast.png');
    const dialog = await until(() => one(chat, 'dialog:modal'));
    await until(() => one(dialog, 'img').naturalWidth);
    return dialog;
  };

  it('loads on the first click, fits the window, zooms and offers a download', async () => {
    const { chat } = await show('user', [coast]);
    expect(wasFetched(/picture-view/)).to.be.false;
    const dialog = await open(chat);
    const image = one(dialog, 'img');
    expect(image.width).to.be.within(innerWidth / 2, innerWidth);
    expect(textIn(dialog)).to.equal('coast.png PNG · 48 kB');
    expect(one(dialog, 'a')).to.include({ download: 'coast.png', href: coast.url, ariaLabel: 'Download' });
    await expect(chat).to.be.accessible();
    await press(dialog, 'Actual size');
    expect([image.width, image.height]).to.deep.equal([1600, 900]);
    await press(dialog, 'Close');
    await until(() => !one(chat, 'dialog'));
  });

  it('closes alone on Escape, and gives focus back', async () => {
    const { chat } = await show('user', [coast]);
    const heard = [];
    buttonIn(chat, 'View coast.png').focus();
    await key('Enter');
    await until(() => focused().ariaLabel === 'Close');
    chat.addEventListener('keydown', ({ key }) => heard.push(key));
    await key('Escape');
    await until(() => !one(chat, 'dialog'));
    expect([heard, focused().ariaLabel]).to.deep.equal([[], 'View coast.png']);
  });

  it('stays open when its message is no longer drawn', async () => {
    const { host, chat } = await show('user', [coast]);
    const dialog = await open(chat);
    host.set({ messages: history(1, 4) });
    await until(() => !viewOf(chat, 'm'));
    expect(dialog.matches(':modal')).to.be.true;
  });
});

describe('players', () => {
  beforeEach(requests);

  it("plays a reply's sound on one click, and offers it for download", async () => {
    const { chat } = await show('assistant', [part('sound.wav', 'audio/wav')]);
    const placeholder = one(chat, 'button[part="file"]');
    // On a machine with no sound device the player can fail at once and leave the page, so it is taken from its event.
    let audio;
    placeholder.getRootNode().addEventListener('play', ({ target }) => (audio = target), { capture: true });
    await frames();
    await click(placeholder);
    await until(() => audio?.duration);
    expect([audio.duration, audio.controls]).to.deep.equal([2, true]);
    expect([await requests(), one(chat, 'a').download]).to.deep.equal([['sound.wav'], 'sound.wav']);
    audio.pause();
  });

  it("shows the user's own sound at once, paused", async () => {
    const url = URL.createObjectURL(await (await fetch(served('sound.wav'))).blob());
    const { chat } = await show('user', [part('sound.wav', 'audio/wav', url)]);
    await until(() => one(chat, 'audio').duration === 2);
    expect(one(chat, 'audio').paused).to.be.true;
    chat.style.width = '';
    await audit(chat);
  });

  it("reads a reply's inline video only on Play, and falls back to a download if it cannot be played", async () => {
    const { chat } = await show('assistant', [
      part('film.mp4', 'video/mp4', `data:video/mp4;base64,${btoa('No film')}`),
    ]);
    const video = one(chat, 'video');
    expect([video.controls, video.preload]).to.deep.equal([true, 'none']);
    video.muted = true;
    video.play().catch(() => {});
    await until(() => !one(chat, 'video'));
    expect(one(chat, 'a').download).to.equal('film.mp4');
  });
});
