// A pasted text is known by its file's name, which lasts through a failed send, a queue and a reload.

import type { Localizer } from '../../shared/i18n/localizer.js';

/** A name that none of the draft's files has. */
export function pastedName(taken: readonly string[], localizer: Localizer): string {
  const stem = localizer.text('pastedText');
  let name = `${stem}.txt`;
  for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}.txt`;
  return name;
}

export function isPastedText({ name, type }: File, localizer: Localizer): boolean {
  return type === 'text/plain' && name.replace(/( \d+)?\.txt$/, '') === localizer.text('pastedText');
}

/** The text as a text area would have it. */
export async function readPastedText(file: File): Promise<string> {
  return (await file.text()).replace(/\r\n?/g, '\n');
}
