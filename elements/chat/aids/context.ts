import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import type { AttachmentsController } from '../attachments/controller.js';
import type { AttachmentSettings } from '../attachments/settings.js';
import type { Draft } from '../composer/drafts.js';
import type { Trigger } from '../mentions/triggers.js';

export interface TranscribeContext {
  /** Aborts when the user cancels, or the composer leaves the page. */
  readonly signal: AbortSignal;
  /** The thread that the words were spoken in, which may no longer be on screen. */
  readonly threadId?: string;
  /** The composer's language, such as `de-CH`. */
  readonly lang: string;
}

/** Turns a recording into text. The format is the browser's choice, and is in the blob's `type`. */
export type Transcribe = (audio: Blob, context: TranscribeContext) => string | Promise<string>;

/** What an element with a composer inside passes down to it. */
export interface AidSettings {
  triggers?: readonly Trigger[];
  dictation?: boolean;
  transcribe?: Transcribe;
}

/** What a composer gives its writing aids. */
export interface AidContext {
  readonly host: GhostElement & AidSettings & AttachmentSettings & { readonly store?: ChatRuntimeStore };
  readonly input: HTMLTextAreaElement;
  readonly files: AttachmentsController;
  /** The draft on screen. */
  readonly draft: () => Draft;
  readonly store: () => ChatRuntimeStore | undefined;
}
