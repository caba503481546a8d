import { expect, fixture, html } from '@open-wc/testing';
import { reactive, ref } from 'vue/dist/vue.runtime.esm-browser.prod.js';
import { audit } from '../../shared/i18n/audit.js';
import {
  buttonIn,
  click,
  focused,
  frames,
  isOff,
  key,
  one,
  press,
  record,
  textIn,
  type,
  until,
} from '../../support/dom.js';
import { createHost, deferred, message, off, on } from '../../support/host.js';
import { attached, file, mountComposer, paste, pick, picture } from './support.js';

const texts = (calls) => calls.map(({ text }) => text);

describe('<ghost-composer>', () => {
  it('sends on Enter, adds a line on Shift+Enter, and sends nothing blank', async () => {
    const { host, composer, input } = await mountComposer();
    await type(' ');
    await key('Enter');
    expect(isOff(buttonIn(composer, 'Send'))).to.be.true;
    await key('Backspace');
    await type('eggs');
    await key('Shift+Enter');
    await type('flour');
    await key('Enter');
    expect(host.calls).to.deep.equal([{ name: 'send', threadId: 'garden', text: 'eggs\nflour', attachments: [] }]);
    expect(input.value).to.equal('');
    expect(focused() === input).to.be.true;
  });

  it('grows with its text, up to a limit', async () => {
    const { composer, input } = await mountComposer();
    const heightWith = async (lines) => {
      composer.value = Array(lines).fill('line').join('\n');
      await composer.updateComplete;
      return input.offsetHeight;
    };
    expect((await heightWith(3)) - (await heightWith(1))).to.equal(48);
    expect(await heightWith(100)).to.equal(192);
  });

  it('composer-ime: the Enter that confirms a composition sends nothing', async () => {
    const { host, input } = await mountComposer();
    const enter = (init) => new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true, ...init });
    input.dispatchEvent(new CompositionEvent('compositionstart'));
    input.value = 'さくら';
    input.dispatchEvent(new InputEvent('input', { isComposing: true }));
    input.dispatchEvent(enter({ isComposing: true }));
    input.dispatchEvent(new CompositionEvent('compositionend', { data: 'さくら' }));
    input.dispatchEvent(Object.defineProperty(enter({}), 'keyCode', { value: 229 }));
    expect(host.calls).to.be.empty;
    await key('Enter');
    expect(texts(host.calls)).to.deep.equal(['さくら']);
  });

  it('composer-mobile-enter: return adds a line on a touch keyboard', async () => {
    const { matchMedia } = window;
    window.matchMedia = (query) => matchMedia(query.includes('pointer: coarse') ? 'all' : query);
    try {
      const { host, composer } = await mountComposer();
      await type('eggs');
      await key('Enter');
      await type('flour');
      await press(composer, 'Send');
      expect(texts(host.calls)).to.deep.equal(['eggs\nflour']);
    } finally {
      window.matchMedia = matchMedia;
    }
  });

  it('composer-enter-bypass: Enter does nothing while a file uploads, or while a reply streams and the queue is off', async () => {
    const { host, composer, input } = await mountComposer(
      { upload: () => deferred().promise, whileRunning: 'off' },
      { status: 'streaming' },
    );
    await type('and on Sunday?');
    await key('Enter');
    host.set({ status: 'ready' });
    await pick(composer, file('minutes.txt'));
    await key('Enter');
    expect(host.calls).to.be.empty;
    expect(input.value).to.equal('and on Sunday?');
  });

  for (const newer of ['', 'Briefly']) {
    it(`composer-failed-send: gives back text and files${newer && ', and keeps newer typing'}`, async () => {
      const { host, composer, input } = await mountComposer();
      const errors = record(composer, 'ghost-error');
      const sending = deferred();
      const minutes = file('minutes.txt');
      host.handle = () => sending.promise;
      await type('Sum this up');
      await pick(composer, minutes);
      await key('Enter');
      expect([input.value, await attached(composer)]).to.deep.equal(['', []]);
      if (newer) await type(newer);
      sending.reject(new Error('The server is down.'));
      await until(() => textIn(composer).includes('The server is down. Your message was not sent.'));
      expect(input.value).to.equal(newer ? 'Sum this up\n\nBriefly' : 'Sum this up');
      expect(await attached(composer)).to.deep.equal(['minutes.txt']);
      expect(errors).to.have.length(1);
      await audit(composer);
      host.handle = () => {};
      await key('Enter');
      expect(host.calls[1].attachments[0].file).to.equal(minutes);
      expect(textIn(composer)).not.to.include('not sent');
    });
  }

  it('composer-paste: prefers text to a picture of it, and attaches a picture alone', async () => {
    const { composer, input } = await mountComposer();
    expect(paste(input, [await picture()], 'plums\t30')).to.be.true;
    expect(await attached(composer)).to.be.empty;
    expect(paste(input, [await picture()])).to.be.false;
    expect(await attached(composer)).to.deep.equal(['image.png']);
  });

  it('thread-upload-switch: neither a pending message nor a draft reaches the next thread', async () => {
    const { host, composer, input } = await mountComposer();
    const preparing = deferred();
    const delivered = [];
    host.handle = async (_, { text }, context) => {
      await preparing.promise;
      context.assertCurrent();
      delivered.push(text);
    };
    const errors = record(composer, 'ghost-error');
    await type('Look');
    await pick(composer, file('beds.txt'));
    await key('Enter');
    await type('And this');
    host.switchTo('taxes');
    preparing.resolve();
    await until(() => errors.length);
    expect([await attached(composer), input.value, delivered]).to.deep.equal([[], '', []]);
    expect(textIn(composer)).not.to.include('not sent');
    host.switchTo('garden');
    expect([await attached(composer), input.value]).to.deep.equal([['beds.txt'], 'Look\n\nAnd this']);
    expect(textIn(composer)).to.include('The conversation has changed since.');
  });

  it('wc-vue-proxy: takes a store and files that Vue has made reactive', async () => {
    const host = createHost({ capabilities: { attachments: on } });
    const upload = async () => reactive({ url: '/files/1' });
    const { composer } = await mountComposer({ store: ref(host.store).value, upload });
    composer.addFiles(reactive([file('minutes.txt')]));
    await press(composer, 'Send');
    const [attachment] = host.calls[0].attachments;
    expect([attachment.url, await attachment.file.text()]).to.deep.equal(['/files/1', 'Some words']);
    await composer.store.getSnapshot().controller.send(reactive({ text: 'Again', attachments: [attachment] }));
    expect(texts(host.calls)).to.deep.equal(['', 'Again']);
    host.set({ status: 'streaming' });
    await until(() => buttonIn(composer, 'Stop'));
  });

  it('keeps a draft for each thread, and gives the first what was typed before the store came', async () => {
    const { host, composer, input } = await mountComposer({ store: undefined, needsStore: true });
    await type('Beans');
    await key('Enter');
    composer.store = host.store;
    await composer.updateComplete;
    host.switchTo('taxes');
    await until(() => input.value === '');
    await type('Forms');
    host.switchTo('garden');
    await until(() => input.value === 'Beans');
    expect(host.calls).to.be.empty;
  });

  it('never shares a draft between two threads that begin with the same question', async () => {
    const { host, input } = await mountComposer();
    await type('Hello');
    await key('Enter');
    await type('About the beans');
    host.switchTo('taxes', [message('u', 'user', 'Hello')]);
    await frames();
    expect(input.value).to.equal('');
    host.switchTo('garden');
    await until(() => input.value === 'About the beans');
  });

  it('keeps the draft when the send is vetoed', async () => {
    const { host, composer, input } = await mountComposer();
    composer.addEventListener('ghost-send', (event) => event.preventDefault());
    await type('Hello');
    await pick(composer, file('minutes.txt'));
    await key('Enter');
    expect([host.calls, input.value, await attached(composer)]).to.deep.equal([[], 'Hello', ['minutes.txt']]);
  });

  it('sends given text without the draft or its files', async () => {
    const { host, composer } = await mountComposer({ value: 'Draft' });
    await pick(composer, file('minutes.txt'));
    await composer.send('Hello');
    expect(host.calls[0]).to.deep.include({ text: 'Hello', attachments: [] });
    expect([composer.value, await attached(composer)]).to.deep.equal(['Draft', ['minutes.txt']]);
  });

  it('says why sending is unavailable', async () => {
    const { host, composer } = await mountComposer({ value: 'Hi' }, { capabilities: { send: off('Sign in first.') } });
    await click(buttonIn(composer, 'Send'));
    expect(host.calls).to.be.empty;
    expect(textIn(composer)).to.include('Sign in first.');
    await audit(composer);
  });

  describe('Stop', () => {
    it('takes the place and the focus of Send, and reads Stopping until the owner has stopped', async () => {
      const { host, composer } = await mountComposer({ value: 'Hi' });
      const button = buttonIn(composer, 'Send');
      button.focus();
      await key('Enter');
      host.set({ status: 'streaming' });
      await until(() => focused().ariaLabel === 'Stop');
      await key('Enter');
      await key('Enter');
      expect(host.calls.map(({ name }) => name)).to.deep.equal(['send', 'stop']);
      expect(textIn(composer)).to.include('Stopping…');
      await audit(composer);
      host.set({ status: 'ready' });
      await until(() => focused().ariaLabel === 'Send');
      expect(textIn(composer)).not.to.include('Stopping…');
    });

    it('can be tried again after a failure', async () => {
      const { host, composer } = await mountComposer({}, { status: 'streaming' });
      host.handle = () => Promise.reject(new Error('No answer.'));
      await press(composer, 'Stop');
      await until(() => textIn(composer).includes('No answer.'));
      expect(isOff(buttonIn(composer, 'Stop'))).to.be.false;
      await press(composer, 'Dismiss');
      expect(textIn(composer)).not.to.include('No answer.');
    });

    it('is not pressed by the second half of a double click on Send', async () => {
      const { host, composer } = await mountComposer({ value: 'Hi' });
      host.handle = () => host.set({ status: 'submitted' });
      await press(composer, 'Send');
      (await until(() => buttonIn(composer, 'Stop'))).dispatchEvent(new MouseEvent('click', { detail: 2 }));
      expect(host.calls.map(({ name }) => name)).to.deep.equal(['send']);
    });

    it('does not send the draft with the second half of a double click', async () => {
      const { host, composer } = await mountComposer(
        { value: 'Hi' },
        { status: 'streaming', capabilities: { send: off() } },
      );
      host.handle = () => host.set({ status: 'ready', capabilities: {} });
      await press(composer, 'Stop');
      (await until(() => buttonIn(composer, 'Send'))).dispatchEvent(new MouseEvent('click', { detail: 2 }));
      await frames();
      expect(host.calls.map(({ name }) => name)).to.deep.equal(['stop']);
      await press(composer, 'Send');
      expect(host.calls.map(({ name }) => name)).to.deep.equal(['stop', 'send']);
    });

    it('does not carry Stopping into another thread', async () => {
      const { host, composer } = await mountComposer({}, { status: 'streaming' });
      await press(composer, 'Stop');
      host.set({ threadId: 'taxes', revision: 1 });
      await frames();
      expect(isOff(buttonIn(composer, 'Stop'))).to.be.false;
    });

    it('is absent when unsupported', async () => {
      const capabilities = { stop: { support: 'unsupported' } };
      const { composer } = await mountComposer({}, { status: 'streaming', capabilities });
      expect([!!buttonIn(composer, 'Stop'), isOff(buttonIn(composer, 'Send'))]).to.deep.equal([false, true]);
    });
  });

  describe('without a store', () => {
    it('speaks in plain events', async () => {
      const composer: any = await fixture(html`<ghost-composer></ghost-composer>`);
      const [sends, stops] = [record(composer, 'ghost-send'), record(composer, 'ghost-stop')];
      expect(buttonIn(composer, 'Attach files')).to.be.undefined;
      await audit(composer);
      await click(one(composer, 'textarea'));
      await type('Hello');
      await key('Enter');
      composer.status = 'streaming';
      await press(composer, 'Stop');
      expect([texts(sends), stops.length, composer.value]).to.deep.equal([['Hello'], 1, '']);
    });

    async function mountForm() {
      const form: any = await fixture(
        html`<form><input name="topic" required value="Garden" /><ghost-composer name="prompt" attachments></ghost-composer></form>`,
      );
      const submitted = [];
      form.addEventListener('submit', (event) => {
        event.preventDefault();
        submitted.push(Object.fromEntries(new FormData(form)));
      });
      const composer = form.lastElementChild;
      composer.focus();
      await type('Hello');
      await pick(composer, file('minutes.txt'));
      return { form, composer, submitted };
    }

    it('submits its form, with the text and the files', async () => {
      const { composer, submitted } = await mountForm();
      await key('Enter');
      expect(submitted).to.have.length(1);
      expect(submitted[0]).to.include({ topic: 'Garden', prompt: 'Hello' });
      expect(await submitted[0]['prompt-files'].text()).to.equal('Some words');
      expect([composer.value, await attached(composer)]).to.deep.equal(['', []]);
    });

    it('keeps the draft while the form is invalid, and drops it on reset', async () => {
      const { form, composer, submitted } = await mountForm();
      form.elements.topic.value = '';
      await key('Enter');
      expect([submitted, composer.value]).to.deep.equal([[], 'Hello']);
      form.reset();
      expect([await attached(composer), one(composer, 'textarea').value]).to.deep.equal([[], '']);
    });
  });
});
