import { attachmentStrings } from '../../shared/i18n/attachment-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import type { AidContext } from '../aids/context.js';
import { append, paragraphGap } from '../aids/write.js';
import { refusalOf } from './check.js';
import { lazyTray } from './controller.js';
import { pastedName } from './pasted-text.js';

addEnglish(attachmentStrings);

/** From this many characters, pasted text becomes a file. */
const LONG_PASTE = 10_000;

/** Returns `false` if the file would be refused, in which case the text is left to the browser to paste. */
function attachAsFile({ host, files, draft: currentDraft }: AidContext, text: string): boolean {
  const draft = currentDraft();
  const names = [
    ...draft.files.map(({ attachment }) => attachment.name),
    ...draft.arrivals.flatMap((arrival) => arrival.files.map(({ name }) => name)),
  ];
  const file = new File([text], pastedName(names, host.localizer), { type: 'text/plain' });
  const trial = { files: [file], settings: host, needsUrl: false };
  if (files.whyNoFiles !== undefined || lazyTray.failed) return false;
  if (refusalOf(trial, 0, names.length, host.localizer) !== undefined) return false;
  files.receive(draft, [file]);
  // Only the tray can turn the file back into text.
  void lazyTray.load().then(() => {
    const index = draft.arrivals.findIndex((arrival) => arrival.files.includes(file));
    if (lazyTray.value || index < 0) return;
    draft.arrivals.splice(index, 1);
    append(draft, paragraphGap(draft.text) + text);
  });
  return true;
}

/** Turns a very long paste into an attachment. With Shift held, as for "paste as plain text", it stays text. */
export function watchLongPastes(context: AidContext): void {
  const { input } = context;
  let keepsText = false;
  input.addEventListener('keydown', ({ shiftKey, ctrlKey, metaKey }) => (keepsText = shiftKey && (ctrlKey || metaKey)));
  for (const type of ['keyup', 'blur']) input.addEventListener(type, () => (keepsText = false));
  input.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (keepsText || event.defaultPrevented || text.length < LONG_PASTE) return;
    if (attachAsFile(context, text)) event.preventDefault();
  });
}
