import { expect } from '@open-wc/testing';
import { attached, drag, dropFolder, file, mountComposer, paste, pick, picture } from '../composer/support.js';
import { audit } from '../../shared/i18n/audit.js';
import { mountChat } from '../../support/chat.js';
import { buttonIn, click, focused, frames, isOff, key, one, press, textIn, type, until } from '../../support/dom.js';
import { deferred, off, on } from '../../support/host.js';

/** A composer whose uploads the test settles. */
async function mountUploader(properties = {}) {
  const uploads = [];
  const upload = (file, context) => uploads[uploads.push({ file, ...context, ...deferred() }) - 1].promise;
  return { uploads, ...(await mountComposer({ upload, ...properties })) };
}

/** Presses the attach button, and stands in for the dialog that it would open. */
async function openPicker(composer) {
  let opened = false;
  one(composer, 'input').addEventListener('click', (event) => {
    event.preventDefault();
    opened = true;
  });
  await press(composer, 'Attach files');
  expect(opened).to.be.true;
}

describe('attachments', () => {
  it('are offered only when supported, and refused with the reason while unavailable', async () => {
    const { host, composer, input } = await mountComposer(
      { attachments: true },
      { capabilities: { attachments: undefined } },
    );
    expect(buttonIn(composer, 'Attach files')).to.be.undefined;
    expect([drag(input, 'drop', [file('a.txt')]), paste(input, [file('a.txt')])]).to.deep.equal([true, true]);
    host.set({ capabilities: { attachments: off('Your plan has no files.') } });
    expect(isOff(await until(() => buttonIn(composer, 'Attach files')))).to.be.true;
    drag(input, 'drop', [file('a.txt')]);
    expect(await attached(composer)).to.be.empty;
    expect(textIn(composer)).to.include('Your plan has no files.');
  });

  it('pass byte for byte, whatever their name or type', async () => {
    const { host, composer } = await mountComposer();
    const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
    const names = ['<b>résumé</b> #1.TXT', '日本語', 'same.bin', 'same.bin', 'x.constructor'];
    await openPicker(composer);
    await pick(composer, ...names.map((name) => file(name, '', bytes)), file('one.csv', 'text/csv', '1'));
    expect(await attached(composer)).to.deep.equal([...names, 'one.csv']);
    await press(composer, 'Send');
    const { attachments } = host.calls[0];
    expect(new Set(attachments.map(({ id }) => id)).size).to.equal(6);
    expect(attachments.map(({ mediaType }) => mediaType)).to.deep.equal([
      'text/plain',
      ...Array(4).fill('application/octet-stream'),
      'text/csv',
    ]);
    for (const { file } of attachments.slice(0, 5))
      expect(new Uint8Array(await file.arrayBuffer())).to.deep.equal(bytes);
  });

  it('are refused when empty', async () => {
    const { composer } = await mountComposer();
    await pick(composer, file('notes.txt', 'text/plain', ''), file('blank', '', ''));
    expect(await attached(composer)).to.be.empty;
    expect(textIn(one(composer, '[role="alert"]'))).to.equal('notes.txt is empty. blank is empty.');
  });

  it('get a text type if they hold text, whatever the system calls them, and keep their order', async () => {
    const stored = [];
    const { host, composer } = await mountComposer({ upload: async ({ type }) => void stored.push(type) });
    const transportStream = new Uint8Array([0x47, 0x40, 0, 0x10, 0, 0, 0xb0]);
    const cases: [File, string][] = [
      [file('ci.yaml', '', 'on: push'), 'text/plain'],
      [file('app.ts', 'video/mp2t', 'export {};'), 'text/plain'],
      [file('Makefile', 'application/octet-stream', 'all:\n\tcc'), 'text/plain'],
      [file('beds.csv', 'application/vnd.ms-excel', 'a,b'), 'text/csv'],
      [file('long.log', '', 'さ'.repeat(5000)), 'text/plain'],
      [file('clip.ts', 'video/mp2t', transportStream), 'video/mp2t'],
      [file('plan.pdf', 'application/pdf', '%PDF-1.4'), 'application/pdf'],
      [file('logo.svg', 'image/svg+xml', '<svg/>'), 'image/svg+xml'],
    ];
    for (const [each] of cases) composer.addFiles([each]);
    expect(await attached(composer)).to.deep.equal(cases.map(([{ name }]) => name));
    await press(composer, 'Send');
    const { attachments } = host.calls[0];
    const types = cases.map(([, type]) => type);
    expect([attachments.map(({ mediaType }) => mediaType), stored]).to.deep.equal([types, types]);
    expect(await attachments[1].file.text()).to.equal('export {};');
  });

  for (const [accept, taken] of [
    ['text/*', ['app.ts', 'run.sh']],
    ['video/*', []],
    ['application/x-sh', ['run.sh']],
  ]) {
    it(`are judged by what they hold for accept="${accept}"`, async () => {
      const { composer } = await mountComposer({ accept });
      await pick(composer, file('app.ts', 'video/mp2t'), file('run.sh', 'application/x-sh'));
      expect(await attached(composer)).to.deep.equal(taken);
    });
  }

  it('can be pasted with their address, as from Copy Image, but not as the picture of a cell', async () => {
    const { composer, input } = await mountComposer();
    const address = 'https://photos.example/coast?size=large';
    expect(paste(input, [await picture()], address, `<table><tr><td>${address}</table>`)).to.be.true;
    expect(paste(input, [await picture()], `${address} is the coast`)).to.be.true;
    expect(await attached(composer)).to.be.empty;
    expect(paste(input, [await picture()], address, `<img src="${address}">`)).to.be.false;
    expect(await attached(composer)).to.deep.equal(['image.png']);
  });

  it('are refused by type, size and count, each with its reason, while the rest attach', async () => {
    const { composer } = await mountComposer();
    composer.setAttribute('accept', 'IMAGE/*, .Pdf,text/csv');
    composer.setAttribute('max-files', '3');
    composer.setAttribute('max-file-size', '2000');
    const sized = (name, size) => file(name, '', new Uint8Array(size));
    await pick(
      composer,
      file('a.exe'),
      sized('big.pdf', 2001),
      sized('B.PDF', 2000),
      file('C.JPG'),
      file('d', 'text/csv'),
      file('e.pdf'),
    );
    expect(await attached(composer)).to.deep.equal(['B.PDF', 'C.JPG', 'd']);
    expect(textIn(one(composer, '[role="alert"]'))).to.equal(
      'a.exe is not an accepted type (image/*, .pdf, text/csv). big.pdf is larger than 2 kB. e.pdf is over the file limit (3).',
    );
    await audit(composer);
    await press(composer, 'Dismiss');
    expect(one(composer, '[role="alert"]')).to.be.undefined;
  });

  it('fall back to the default limit, and only count a flood of refusals', async () => {
    const { composer } = await mountComposer();
    composer.setAttribute('max-files', 'lots');
    composer.addFiles(Array.from({ length: 2000 }, (_, index) => file(`${index}.txt`)));
    expect(await attached(composer)).to.have.length(20);
    expect(textIn(composer)).to.include('1,976 more files were not attached.');
  });

  it('can be dropped anywhere on the chat, except folders', async () => {
    const { chat } = await mountChat({ capabilities: { attachments: on } });
    const target = one(chat, '[part="greeting"]');
    const shows = async (type) => {
      expect(drag(target, type, [file('a.txt')])).to.be.false;
      await chat.updateComplete;
      return textIn(chat).includes('Drop files to attach');
    };
    expect(drag(target, 'dragover', [], 'Only text')).to.be.true;
    expect([await shows('dragenter'), await shows('dragleave'), await shows('dragover')]).to.deep.equal([
      true,
      false,
      true,
    ]);
    expect(await shows('drop')).to.be.false;
    dropFolder(target, 'Photos');
    expect(await attached(chat)).to.deep.equal(['a.txt']);
    expect(textIn(chat)).to.include('Photos is a folder.');
  });

  it('can be pasted from a file manager, which adds their names as text', async () => {
    const { composer, input } = await mountComposer();
    paste(input, [file('a.txt'), file('b c.txt')], 'a.txt\r\nfile:///home/b%20c.txt');
    expect(await attached(composer)).to.deep.equal(['a.txt', 'b c.txt']);
  });

  it('preview a picture without an object URL, and survive one that is broken', async () => {
    const { composer } = await mountComposer();
    await pick(composer, file('broken.png', 'image/png'), await picture());
    const canvas = await until(() => one(composer, 'canvas'));
    expect([...canvas.getContext('2d').getImageData(50, 50, 1, 1).data]).to.deep.equal([255, 0, 0, 255]);
    expect(textIn(canvas.closest('li'))).to.include('image.png');
    expect(isOff(buttonIn(composer, 'Send'))).to.be.false;
  });

  it('show progress, and block Send while pending or failed, until a retry succeeds', async () => {
    const { host, composer, uploads } = await mountUploader({ value: 'Read this' });
    await pick(composer, file('minutes.txt'));
    await audit(composer);
    uploads[0].onProgress(0.4);
    await until(() => textIn(composer).includes('40%'));
    await click(buttonIn(composer, 'Send'));
    uploads[0].reject(new Error('The disk is full.'));
    await until(() => textIn(composer).includes('minutes.txt was not uploaded. The disk is full.'));
    await audit(composer);
    await click(buttonIn(composer, 'Send'));
    expect(host.calls).to.be.empty;
    await press(composer, 'Retry minutes.txt');
    uploads[1].resolve({ url: '/files/7' });
    await until(() => textIn(composer).includes('minutes.txt is attached.'));
    await press(composer, 'Send');
    expect(host.calls[0].attachments[0]).to.include({ name: 'minutes.txt', status: 'ready', url: '/files/7' });
    expect(uploads[1].signal.aborted).to.be.false;
  });

  it('are posted to the address in the upload attribute', async () => {
    const { host, composer } = await mountComposer();
    composer.setAttribute('upload', '/backend/upload');
    await pick(composer, file('a&b.txt'));
    await until(() => !isOff(buttonIn(composer, 'Send')));
    await press(composer, 'Send');
    expect(host.calls[0].attachments[0].url).to.equal('/files/a&b.txt?type=text/plain&size=10');
  });

  for (const [status, code] of [
    [413, 'http-413'],
    [202, 'not-an-api'],
  ]) {
    it(`fail with ${code} at an address that answers ${status} and no url, and can be retried`, async () => {
      const { host, composer } = await mountComposer({ upload: `/backend/upload?status=${status}` });
      const codes = [];
      composer.addEventListener('ghost-error', ({ detail }) => codes.push(detail.error.code));
      await pick(composer, file('a.txt'));
      await until(() => buttonIn(composer, 'Retry a.txt'));
      expect(codes).to.deep.equal([code]);
      composer.upload = '/backend/upload';
      await press(composer, 'Retry a.txt');
      await until(() => !isOff(buttonIn(composer, 'Send')));
      await press(composer, 'Send');
      expect(host.calls[0].attachments[0].url).to.include('/files/a.txt');
    });
  }

  it('fail when the upload throws at once', async () => {
    const { composer } = await mountComposer({ upload: () => JSON.parse('{') });
    await pick(composer, file('a.txt'));
    await until(() => buttonIn(composer, 'Retry a.txt'));
  });

  it('are removed from the keyboard, which aborts the upload and keeps focus in the composer', async () => {
    const { host, composer, input, uploads } = await mountUploader();
    await pick(composer, file('a.txt'));
    await key('Shift+Tab');
    expect(focused().ariaLabel).to.equal('Remove a.txt');
    await key('Enter');
    expect([uploads[0].signal.aborted, focused() === input]).to.deep.equal([true, true]);
    uploads[0].resolve({ url: '/late' });
    await type('Hi');
    await key('Enter');
    expect(host.calls[0].attachments).to.be.empty;
  });

  it('finish uploading into the thread that they were attached in', async () => {
    const { host, composer, uploads } = await mountUploader();
    composer.addFiles([file('beds.txt')]);
    host.switchTo('taxes');
    await until(() => uploads.length);
    expect(uploads[0].threadId).to.equal('garden');
    uploads[0].resolve({ url: '/beds' });
    await type('Hi');
    await key('Enter');
    host.switchTo('garden');
    await press(composer, 'Send');
    const sent = host.calls.map(({ threadId, attachments }) => [threadId, ...attachments.map(({ url }) => url)]);
    expect(sent).to.deep.equal([['taxes'], ['garden', '/beds']]);
  });

  it('go to the thread that the picker was opened in', async () => {
    const { host, composer } = await mountComposer();
    await openPicker(composer);
    host.switchTo('taxes');
    await frames();
    await pick(composer, file('beds.txt'));
    expect(await attached(composer)).to.be.empty;
    host.switchTo('garden');
    expect(await attached(composer)).to.deep.equal(['beds.txt']);
  });

  it('keep uploading through a move, stop when the composer leaves, and start again when it is back', async () => {
    const { composer, uploads } = await mountUploader();
    const parent = composer.parentElement;
    await pick(composer, file('a.txt'));
    parent.append(composer);
    await frames();
    expect(uploads.map(({ signal }) => signal.aborted)).to.deep.equal([false]);
    composer.remove();
    await frames();
    uploads[0].reject(uploads[0].signal.reason);
    parent.append(composer);
    expect(uploads.map(({ signal }) => signal.aborted)).to.deep.equal([true, false]);
    uploads[1].resolve();
    await until(() => !isOff(buttonIn(composer, 'Send')));
  });

  it('hold Send when a failed send brings the draft over the limit', async () => {
    const { host, composer } = await mountComposer({ maxFiles: 1 });
    const sending = deferred();
    host.handle = () => sending.promise;
    await pick(composer, file('a.txt'));
    await key('Enter');
    await pick(composer, file('b.txt'));
    sending.reject(new Error('No.'));
    await until(() => textIn(composer).includes('b.txt is over the file limit (1).'));
    expect([await attached(composer), isOff(buttonIn(composer, 'Send'))]).to.deep.equal([['a.txt', 'b.txt'], true]);
  });
});
