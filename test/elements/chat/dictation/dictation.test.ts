import { expect } from '@open-wc/testing';
import { buttonIn, key, press, record, textIn, type, until } from '../../support/dom.js';
import { aidsLoaded, mountComposer, shows } from '../composer/support.js';
import { transcribe as example } from './example.js';

const undo = [];
function replace(object, name, value) {
  const own = Object.getOwnPropertyDescriptor(object, name);
  undo.push(() => (own ? Object.defineProperty(object, name, own) : delete object[name]));
  Object.defineProperty(object, name, { value, configurable: true });
}
afterEach(() =>
  undo
    .splice(0)
    .reverse()
    .forEach((restore) => restore()),
);

async function mount(properties) {
  const mounted = await mountComposer(properties);
  await aidsLoaded(mounted.composer);
  await type('Note:');
  return mounted;
}

const says = (composer, words) => until(() => textIn(composer).includes(words), words);

// Only Chromium is started with a fake microphone.
(/Chrome/.test(navigator.userAgent) ? describe : describe.skip)("dictation with the host's transcribe", () => {
  let streams, requests, hasSound;
  const transcribe = (audio, context) =>
    new Promise((resolve, reject) => requests.push({ audio, ...context, resolve, reject }));
  const isReleased = () => streams.length && streams.every(({ active }) => !active);

  beforeEach(() => {
    [streams, requests] = [[], []];
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    replace(navigator.mediaDevices, 'getUserMedia', async (wanted) => streams[streams.push(await open(wanted)) - 1]);
    // A second recorder tells when the device has given some sound.
    hasSound = () =>
      new Promise((resolve) => {
        const witness = new MediaRecorder(streams.at(-1));
        let chunks = 0;
        witness.ondataavailable = ({ data }) => data.size && ++chunks === 2 && resolve(witness.stop());
        witness.start(50);
      });
  });

  async function speak(composer) {
    await press(composer, 'Dictate');
    await says(composer, 'Listening…');
    await hasSound();
  }

  it("records real sound, releases the microphone, and writes the manual's transcript", async () => {
    const { composer, input } = await mount({ transcribe: example });
    replace(window, 'fetch', async (_, { body }) => {
      const sound = await new OfflineAudioContext(1, 1, 8000).decodeAudioData(await body.arrayBuffer());
      return new Response(sound.duration > 0 && body.type.startsWith('audio/') ? 'buy milk' : 'silence');
    });
    await speak(composer);
    await expect(composer).to.be.accessible();
    await press(composer, 'Finish dictation');
    await shows(() => [input.value, isReleased()], ['Note: buy milk', true]);
  });

  it('keeps the draft and the recording after a failed transcription', async () => {
    const { composer, input } = await mount({ transcribe });
    const errors = record(composer, 'ghost-error');
    await speak(composer);
    await press(composer, 'Finish dictation');
    (await until(() => requests[0])).reject(new Error('Down'));
    await says(composer, 'could not be turned into text');
    expect([input.value, errors.length]).to.deep.equal(['Note:', 1]);
    await press(composer, 'Retry');
    (await until(() => requests[1])).resolve('again');
    await shows(() => input.value, 'Note: again');
    expect(requests[1].audio).to.equal(requests[0].audio);
  });

  it('stops at a thread switch, and gives the late transcript to the thread where it was spoken', async () => {
    const { composer, host, input } = await mount({ transcribe });
    await speak(composer);
    host.set({ threadId: 'other' });
    const request = await until(() => requests[0]);
    request.resolve('late');
    await until(() => composer.drafts.all.some(({ text }) => text.includes('late')));
    expect([input.value, isReleased(), request.threadId]).to.deep.equal(['', true, 'garden']);
    host.set({ threadId: 'garden' });
    await shows(() => input.value, 'Note: late');
  });

  it('releases the microphone on Cancel, Escape, hiding and removal', async () => {
    const { composer } = await mount({ transcribe });
    for (const end of [() => press(composer, 'Cancel dictation'), () => key('Escape')]) {
      await speak(composer);
      await end();
      await until(isReleased);
    }
    await speak(composer);
    composer.hidden = true;
    await until(() => isReleased() && requests.length);
    requests[0].resolve('hidden');
    composer.hidden = false;
    await speak(composer);
    composer.remove();
    await until(isReleased);
    expect([composer.value, requests.length]).to.deep.equal(['Note: hidden', 1]);
  });

  it('says that the microphone was refused', async () => {
    const { composer, input } = await mount({ transcribe });
    const frame = Object.assign(document.createElement('iframe'), { allow: "microphone 'none'" });
    composer.after(frame);
    const { mediaDevices } = frame.contentWindow.navigator;
    replace(navigator.mediaDevices, 'getUserMedia', (wanted) => mediaDevices.getUserMedia(wanted));
    await press(composer, 'Dictate');
    await says(composer, 'The microphone is blocked');
    expect(input.value).to.equal('Note:');
  });
});

// A real recognizer needs its maker's servers, so this one is scripted.
describe("dictation with the browser's recognizer", () => {
  let recognition;
  class Recognition {
    isOn = false;
    start = () => {
      recognition = Object.assign(this, { isOn: true });
      queueMicrotask(() => recognition.onaudiostart());
    };
    stop = () => {
      this.isOn = false;
      queueMicrotask(() => recognition.onend());
    };
    abort = this.stop;
  }
  const hear = (...pieces) => recognition.onresult({ results: pieces.map((transcript) => [{ transcript }]) });

  it('shows the words as they come, and keeps them after a failure', async () => {
    replace(window, 'SpeechRecognition', Recognition);
    const { composer, input } = await mount({ dictation: true });
    await press(composer, 'Dictate');
    hear('buy', ' milk');
    await says(composer, 'buy milk');
    await press(composer, 'Finish dictation');
    await shows(() => [input.value, recognition.isOn], ['Note: buy milk', false]);
    await press(composer, 'Dictate');
    hear('and eggs');
    recognition.onerror({ error: 'network' });
    await says(composer, 'could not be turned into text');
    expect(input.value).to.equal('Note: buy milk and eggs');
  });

  it('has no button unless it is asked for and can work', async () => {
    replace(window, 'SpeechRecognition', Recognition);
    expect(buttonIn((await mount({})).composer, 'Dictate')).to.equal(undefined);
    for (const name of ['SpeechRecognition', 'webkitSpeechRecognition']) replace(window, name, undefined);
    replace(navigator, 'mediaDevices', undefined);
    for (const properties of [{ dictation: true }, { transcribe: example }])
      expect(buttonIn((await mount(properties)).composer, 'Dictate')).to.equal(undefined);
  });
});
