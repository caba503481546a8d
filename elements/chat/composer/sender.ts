import type { ComposerSubmission } from '../../../runtime/model/commands.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import type { CommandController } from '../../shared/controllers/commands.js';
import type { DraftFile } from '../attachments/draft-files.js';
import type { Draft } from './drafts.js';

export interface SenderOptions {
  readonly commands: CommandController;
  /** The draft on screen. */
  readonly draft: () => Draft;
  /** The form to submit with the draft. A composer that has a store has none. */
  readonly form: () => HTMLFormElement | null;
  readonly fields: () => ComposerSubmission['fields'];
  readonly clearDraft: () => void;
  readonly clearFiles: () => void;
}

/** Returns `false` if the form is not ready to be submitted. */
function submitForm(form: HTMLFormElement | null): boolean {
  const valid = !form || form.noValidate || form.reportValidity();
  if (valid) form?.requestSubmit();
  return valid;
}

/** Makes a submission of a composer's draft and sends it. What is sent leaves the box at once, and comes back if the send fails. */
export class Sender {
  constructor(
    private readonly host: GhostElement,
    private readonly options: SenderOptions,
  ) {}

  /** With no `text`, the draft's is sent. With `waits`, the message joins the thread's queue instead. */
  async submit(text: string | undefined, withFiles: boolean, waits?: boolean): Promise<void> {
    const { options } = this;
    const draft = options.draft();
    const isDraft = text === undefined;
    const files = withFiles ? draft.files : [];
    const fields = options.fields();
    const submission: ComposerSubmission = {
      text: text ?? draft.text,
      attachments: files.map(({ attachment }) => attachment),
      ...(isDraft && draft.mentions.length > 0 && { mentions: draft.mentions }),
      ...(fields && { fields }),
    };
    const clear = () => (isDraft ? options.clearDraft() : withFiles && options.clearFiles());
    if (waits) {
      draft.queued = [...draft.queued, { id: `${Math.random()}`, submission }];
      clear();
      return this.host.requestUpdate();
    }
    await options.commands.run('ghost-send', submission, {
      state: draft,
      onStart: () => {
        if (isDraft && !submitForm(options.form())) return false;
        clear();
        return true;
      },
      onFailure: () => this.giveBack(draft, submission, files),
    });
  }

  /** The text goes ahead of newer typing, and the caret stays at its place in that. */
  private giveBack(draft: Draft, { text, mentions }: ComposerSubmission, files: readonly DraftFile[]): void {
    const input = this.host.renderRoot.querySelector<HTMLTextAreaElement>('.card textarea')!;
    const { selectionStart, selectionEnd, value: typed } = input;
    draft.giveBack(text, files, mentions);
    if (draft !== this.options.draft() || !input.matches(':focus')) return;
    const added = draft.text.length - typed.length;
    input.value = draft.text;
    input.setSelectionRange(selectionStart + added, selectionEnd + added);
  }
}
