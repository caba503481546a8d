import { expect, fixture, html } from '@open-wc/testing';
import '../../../../elements/chat/composer/define.js';
import { all, frames, one, until } from '../../support/dom.js';
import { createHost, on } from '../../support/host.js';

/** A focused composer over a test host that takes files. */
export async function mountComposer(properties = {}, state: any = {}) {
  const host = createHost({ ...state, capabilities: { attachments: on, ...state.capabilities } });
  const composer: any = await fixture(html`<ghost-composer .store=${host.store}></ghost-composer>`);
  await Object.assign(composer, properties).updateComplete;
  composer.focus();
  return { host, composer, input: one(composer, 'textarea') };
}

export const file = (name, type = '', content: BlobPart = 'Some words') => new File([content], name, { type });

export async function picture(name = 'image.png') {
  const canvas = Object.assign(document.createElement('canvas'), { width: 40, height: 20 });
  Object.assign(canvas.getContext('2d'), { fillStyle: '#f00' }).fillRect(0, 0, 40, 20);
  return file(name, 'image/png', await new Promise<Blob>((resolve) => canvas.toBlob(resolve)));
}

// A test cannot drive the system's file dialog, clipboard or drag source, so these three do what each would.

function transferOf(files, text?, markup?) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  if (text) transfer.setData('text/plain', text);
  if (markup) transfer.setData('text/html', markup);
  return transfer;
}

/** Waits until the files that have arrived are checked, which may take reading them. */
async function admitted(root) {
  const composer = root.composer ?? root;
  await composer.updateComplete;
  await until(() => !composer.drafts.all.some(({ arrivals }) => arrivals.length));
  await composer.updateComplete;
}

export async function pick(composer, ...files) {
  const input = one(composer, 'input[type="file"]');
  input.files = transferOf(files).files;
  input.dispatchEvent(new Event('change'));
  await admitted(composer);
}

/** Returns whether the browser is left to do its default. */
function transfer(target, type, property, value) {
  const event = new Event(type, { bubbles: true, composed: true, cancelable: true });
  return target.dispatchEvent(Object.assign(event, { [property]: value }));
}

export const paste = (target, files, text?, markup?) =>
  transfer(target, 'paste', 'clipboardData', transferOf(files, text, markup));
export const drag = (target, type, files, text?) => transfer(target, type, 'dataTransfer', transferOf(files, text));

export function dropFolder(target, name) {
  const items = [{ kind: 'file', webkitGetAsEntry: () => ({ isDirectory: true }) }];
  transfer(target, 'drop', 'dataTransfer', { types: ['Files'], files: [file(name)], items });
}

export async function attached(composer) {
  await admitted(composer);
  await frames(1);
  return all(composer, '[part="attachment"] bdi[title]').map((name) => name.textContent);
}

/** Waits for the code behind recall, long pastes and quotes, and for that of the composer's triggers and dictation. */
export async function aidsLoaded(root) {
  const composer = root.composer ?? root;
  await until(() => composer.aids);
  await composer.updateComplete;
  await until(() => !composer.triggers || composer.aids.mentions);
  await until(() => !(composer.dictation || composer.transcribe) || composer.aids.dictation);
  await composer.updateComplete;
}

/** Waits until `read` gives `expected`, and fails with the difference. */
export const shows = (read, expected) =>
  until(() => JSON.stringify(read()) === JSON.stringify(expected)).catch(() => expect(read()).to.deep.equal(expected));
