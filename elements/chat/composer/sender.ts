import { isBusy } from '../../../runtime/adapter/capabilities.js';
import type { ChatStatus, ComposerSubmission } from '../../../runtime/model/commands.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { isAvailable, isSupported } from '../../shared/controllers/capabilities.js';
import type { CommandController } from '../../shared/controllers/commands.js';
import type { CommandSlice } from '../../shared/controllers/runtime-controller.js';
import type { AttachmentsController } from '../attachments/controller.js';
import type { WhileRunning } from '../queue/message.js';
import type { Drafts } from './drafts.js';

interface Composer extends GhostElement {
  value: string;
  readonly status: ChatStatus;
  readonly needsStore: boolean;
  readonly whileRunning: WhileRunning;
  readonly fields: ComposerSubmission['fields'];
}

/** Returns `false` if the form is not ready to be submitted. */
function submitForm(form: HTMLFormElement | null): boolean {
  const valid = !form || form.noValidate || form.reportValidity();
  if (valid) form?.requestSubmit();
  return valid;
}

/** Sends or queues a composer's draft. What is sent leaves the box at once, and comes back if the send fails. */
export class Sender {
  constructor(
    private readonly host: Composer,
    private readonly runtime: { readonly value?: CommandSlice },
    private readonly commands: CommandController,
    private readonly drafts: Drafts,
    private readonly files: AttachmentsController,
    private readonly internals: ElementInternals,
  ) {}

  get isBusy(): boolean {
    return isBusy(this.runtime.value?.controller.status ?? this.host.status);
  }

  get canSend(): boolean {
    const { value } = this.runtime;
    return value ? isAvailable(value.capabilities.send) : !this.isBusy && !this.host.needsStore;
  }

  /** A message sent now would wait for the run, or behind messages that are about to go out. */
  get mustQueue(): boolean {
    const { queued, queuePause } = this.drafts.current;
    const mustWait = this.isBusy ? !this.canSend : queued.length > 0 && !queuePause;
    return mustWait && this.host.whileRunning !== 'off' && isSupported(this.runtime.value?.capabilities.send);
  }

  get isDraftReady(): boolean {
    const { text, files } = this.drafts.current;
    return !!(text.trim() || files.length) && this.files.whyBlocked === undefined;
  }

  clearDraft(): void {
    this.files.clear();
    this.host.value = '';
    this.drafts.current.mentions = [];
    this.host.requestUpdate();
  }

  /** With no `given` text, the draft's is sent. With `waits`, the message joins the thread's queue instead. */
  async submit(given: string | undefined, withFiles: boolean, waits?: boolean): Promise<void> {
    const { host } = this;
    const { fields } = host;
    const draft = this.drafts.current;
    const isDraft = given === undefined;
    const text = given ?? draft.text;
    const files = withFiles ? draft.files : [];
    const mentions = isDraft ? draft.mentions : [];
    const submission: ComposerSubmission = {
      ...(this.files.tray?.contentOf(text, files) ?? { text, attachments: [] }),
      ...(mentions.length > 0 && { mentions }),
      ...(fields && { fields }),
    };
    const clear = () => (isDraft ? this.clearDraft() : withFiles && this.files.clear());
    if (waits) {
      draft.queued = [...draft.queued, { id: `${Math.random()}`, submission }];
      clear();
      return host.requestUpdate();
    }
    await this.commands.run('ghost-send', submission, {
      state: draft,
      onStart: () => {
        // A composer that has a store submits no form.
        if (isDraft && !this.runtime.value && !submitForm(this.internals.form)) return false;
        clear();
        return true;
      },
      onFailure: () => draft.giveBack(text, files, mentions),
    });
  }
}
