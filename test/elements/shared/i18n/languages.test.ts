import { expect, fixture, html } from '@open-wc/testing';
import '../../../../elements/chat/composer/define.js';
import '../../../../elements/workspace/thread-list/define.js';
import { registerStrings } from '../../../../elements/shared/i18n/registry.js';
import { buttonIn, one, textIn, type, until } from '../../support/dom.js';

const composerIn = (lang): Promise<any> => fixture(html`<div lang=${lang}><ghost-composer></ghost-composer></div>`);
const fetchedPacks = () =>
  performance.getEntriesByType('resource').flatMap(({ name }) => /packs\/(\w+)/.exec(name)?.[1] ?? []);

async function found(lang, count) {
  const threads = Array.from({ length: count }, (_, id) => ({ id: `${id}`, title: 'x' }));
  const list = await fixture(html`<ghost-thread-list lang=${lang} .threads=${threads}></ghost-thread-list>`);
  one(list, 'input').focus();
  await type('x');
  return () => textIn(one(list, '[role="status"]'));
}

describe('languages', () => {
  afterEach(() => document.documentElement.removeAttribute('lang'));

  it('fetches a pack on first need, and only that one', async () => {
    const page = await fixture(html`<ghost-composer></ghost-composer>`);
    expect(fetchedPacks()).to.be.empty;
    document.documentElement.lang = 'ja';
    await until(() => buttonIn(page, '送信'));
    expect(fetchedPacks()).to.deep.equal(['ja']);
  });

  for (const [lang, send] of [
    ['ar-EG', 'إرسال'],
    ['ES_mx', 'Enviar'],
    ['fr-Latn-CA', 'Envoyer'],
    ['sw', 'Send'],
    ['', 'Send'],
    ['not a tag', 'Send'],
    ['constructor', 'Send'],
  ]) {
    it(`reads lang="${lang}"`, async () => {
      const page = await composerIn(lang);
      await until(() => buttonIn(page, send));
    });
  }

  it('keeps a replaced string over a pack that arrives later', async () => {
    registerStrings('de', { send: 'Los' });
    registerStrings('de_CH', { placeholder: 'Grüezi' });
    const page = await composerIn('de-CH');
    await until(() => one(page, 'textarea').ariaLabel === 'Nachricht');
    expect([!!buttonIn(page, 'Los'), one(page, 'textarea').placeholder]).to.deep.equal([true, 'Grüezi']);
  });

  it('updates elements for new strings, also those that were out of the page', async () => {
    const [page, away] = [await composerIn('nl'), await composerIn('nl')];
    away.remove();
    registerStrings('nl', { send: 'Verstuur' });
    page.after(away);
    await until(() => buttonIn(page, 'Verstuur') && buttonIn(away, 'Verstuur'));
  });

  it("follows a lang inside another component's shadow root", async () => {
    const host = await fixture(html`<div></div>`);
    const page = host.attachShadow({ mode: 'open' }).appendChild(await composerIn('en'));
    page.lang = 'es';
    await until(() => buttonIn(page, 'Enviar'));
  });

  it('picks plurals and digits by language, and English plurals for English words', async () => {
    for (const [lang, count, text] of [
      ['ar', 2, 'عُثر على محادثتين'],
      ['ar-EG', 3, 'عُثر على ٣ محادثات'],
      ['ru', 21, '21 chats found'],
    ]) {
      const read = await found(lang, count);
      await until(() => read() === text, `${text}`);
    }
  });
});
