import { expect } from '@open-wc/testing';
import { createLocalRuntime } from '../../../../src/adapters/local/runtime.js';
import { responseError, unreachableError } from '../../../../src/adapters/shared/http.js';
import { mountChat, mountOver } from '../../support/chat.js';
import { click, frames, key, one, press, textIn, type, until } from '../../support/dom.js';
import { message } from '../../support/host.js';
import { audit } from '../i18n/audit.js';

const offline = unreachableError('/api/chat', true);
const http = (status) => responseError('/api/chat', { status });
const alertIn = (chat) => textIn(one(chat, '[role="alert"]') ?? document.createElement('p'));

async function send(chat, text = 'Hi') {
  chat.focus();
  await type(text);
  await key('Enter');
}

function failingWith(error, messages = []) {
  return createLocalRuntime({
    messages,
    async *run() {
      yield await Promise.reject(error);
    },
  });
}

describe('the words for a failure', () => {
  for (const [error, expected] of [
    [offline, 'You are offline. Your message was not sent.'],
    [http(401), 'You need to sign in. Your message was not sent.'],
    [http(403), 'You do not have access. Your message was not sent.'],
    [http(418), 'The server turned the request down. Your message was not sent.'],
    [http(429), 'There have been too many requests for now. Your message was not sent.'],
    [http(408), 'The server took too long. It is not known whether your message arrived.'],
    [http(503), 'The server had a problem. It is not known whether your message arrived.'],
    [http(200), 'The server’s answer could not be read. It is not known whether your message arrived.'],
    [
      unreachableError('/api/chat'),
      'The server could not be reached, or did not answer. It is not known whether your message arrived.',
    ],
    [new TypeError('x is undefined'), 'This page had a problem. Your message was not sent.'],
    [new Error('Out of credit'), 'Out of credit. Your message was not sent.'],
    [Object.assign(new Error('Pick a plan!'), { code: 'invalid' }), 'Pick a plan! Your message was not sent.'],
  ] as any) {
    it(`says "${expected}"`, async () => {
      const { host, chat } = await mountChat();
      host.handle = () => Promise.reject(error);
      await send(chat);
      expect(await until(() => alertIn(chat))).to.equal(expected);
    });
  }

  for (const [error, expected] of [
    [offline, 'Sie sind offline. Ihre Nachricht wurde nicht gesendet.'],
    [http(413), 'Das ist mehr, als der Server auf einmal annimmt. Ihre Nachricht wurde nicht gesendet.'],
    [http(401), 'Etwas ist schiefgelaufen Sie müssen sich anmelden.'],
    [http(429), 'Etwas ist schiefgelaufen Es gab vorerst zu viele Anfragen.'],
    [http(503), 'Etwas ist schiefgelaufen Auf dem Server ist ein Problem aufgetreten.'],
  ] as any) {
    it(`says ${error.code} from the engine in German`, async () => {
      const chat = await mountOver(failingWith(error), { lang: 'de' });
      await send(chat);
      await until(() => alertIn(chat) === expected, expected);
    });
  }

  for (const [lang, error, expected] of [
    ['en', new Error('The model is overloaded.'), 'The model is overloaded.'],
    ['en', new TypeError("Cannot read properties of undefined (reading 'id')"), 'An unexpected error occurred.'],
    ['en', new Error('ThrottlingException: Rate exceeded'), 'An unexpected error occurred.'],
    ['en', new Error('400 {"type":"error"}'), 'An unexpected error occurred.'],
    ['de', new Error('Ihr Guthaben ist aufgebraucht.'), 'Ihr Guthaben ist aufgebraucht.'],
    ['de', new Error('The model is overloaded.'), 'Ein unerwarteter Fehler ist aufgetreten.'],
  ] as any) {
    it(`shows "${error.message}", which has no code, as "${expected}"`, async () => {
      const chat = await mountOver(failingWith(error), { lang });
      await send(chat);
      await until(() => alertIn(chat).endsWith(expected), expected);
      expect(one(chat, 'details bdi')?.textContent ?? expected).to.equal(error.message);
    });
  }

  it("folds the developer's detail under the sentence", async () => {
    const chat = await mountOver(failingWith(unreachableError('/api/chat')));
    await send(chat);
    const detail = await until(() => one(chat, 'details bdi'));
    expect([detail.textContent.includes('CORS'), detail.checkVisibility()]).to.deep.equal([true, false]);
    await click(one(chat, 'summary'));
    expect(detail.checkVisibility()).to.equal(true);
    await audit(chat);
  });

  it('follows a change of language, and leaves the reply of a failed retry in place', async () => {
    const chat = await mountOver(
      failingWith(offline, [message('u', 'user', 'Hi'), message('a', 'assistant', 'Hello')]),
    );
    await press(chat, 'Retry');
    await until(() => alertIn(chat) === 'You are offline. No new reply has arrived.');
    await frames();
    expect(textIn(chat)).to.include('Hello');
    chat.lang = 'fr';
    await until(() => alertIn(chat) === 'Vous êtes hors ligne. Aucune nouvelle réponse n’est arrivée.');
  });
});
