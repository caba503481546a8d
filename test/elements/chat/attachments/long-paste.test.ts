import { expect } from '@open-wc/testing';
import { all, key, press, type, until } from '../../support/dom.js';
import { aidsLoaded, attached, file, mountComposer, pick, shows } from '../composer/support.js';

const LONG = 'A line of a log, with ünïcode.\n'.repeat(400);

/** Pastes through the real clipboard, which a second text area fills. */
async function mountAndPaste(text, properties = {}, state = {}) {
  const mounted = await mountComposer(properties, state);
  await aidsLoaded(mounted.composer);
  const source = Object.assign(document.createElement('textarea'), { value: text });
  mounted.composer.after(source);
  source.focus();
  source.select();
  await key('Control+c');
  source.remove();
  mounted.composer.focus();
  await type('See:');
  await key('Control+v');
  return mounted;
}

describe('a very long paste', () => {
  it('becomes an attachment that can be turned back into text', async () => {
    const { composer, host, input } = await mountAndPaste(LONG);
    await key('Control+v');
    expect([input.value, await attached(composer)]).to.deep.equal(['See:', ['Pasted text.txt', 'Pasted text 2.txt']]);
    await press(composer, 'Turn Pasted text 2.txt back into text');
    await shows(() => input.value, `See:\n\n${LONG}`);
    expect([await attached(composer), host.calls]).to.deep.equal([['Pasted text.txt'], []]);
  });

  it('is sent as text and never uploaded, and is an attachment again after a failed send', async () => {
    const uploaded = [];
    const upload = async ({ name }) => void uploaded.push(name);
    const { composer, host, input } = await mountAndPaste(LONG, { upload });
    await pick(composer, file('beds.txt'));
    await until(() => all(composer, '[part="attachment"].ready').length === 2);
    host.handle = () => Promise.reject(new Error('Offline'));
    await key('Enter');
    const { text, attachments } = await until(() => host.calls[0]);
    expect([text, attachments.map(({ name }) => name), uploaded]).to.deep.equal([
      `See:\n\n${LONG}`,
      ['beds.txt'],
      ['beds.txt'],
    ]);
    await shows(() => input.value, 'See:');
    expect(await attached(composer)).to.deep.equal(['Pasted text.txt', 'beds.txt']);
  });

  for (const [reason, text, properties, state] of [
    ['it is short', 'Some words', {}, {}],
    ['no files are taken', LONG, {}, { capabilities: { attachments: { support: 'unsupported' } } }],
    ['its type is not accepted', LONG, { accept: 'image/*' }, {}],
    ['it is too large', LONG, { maxFileSize: 5000 }, {}],
  ] as const) {
    it(`stays text if ${reason}`, async () => {
      const { composer, input } = await mountAndPaste(text, properties, state);
      await shows(() => input.value, `See:${text}`);
      expect(await attached(composer)).to.deep.equal([]);
    });
  }
});
