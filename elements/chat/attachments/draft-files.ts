import type { ChatAttachment } from '../../../runtime/model/commands.js';
import type { AttachmentSettings, Upload } from './settings.js';

/** Files that have arrived and are not checked yet. */
export interface Arrival {
  readonly files: readonly File[];
  /** `files`, once those that prove to be text have a text type. */
  typedFiles?: readonly File[];
  /** Those of `files` that stand for a dropped folder. */
  readonly folders?: readonly File[];
  /** As they were on arrival: by the time of the check they may be another thread's. */
  readonly settings: AttachmentSettings;
  /** The backend takes a file only by the address that an upload gives it. */
  readonly needsUrl: boolean;
}

export interface DraftFile {
  attachment: ChatAttachment & { readonly file: File };
  upload?: Upload | string;
  needsUrl: boolean;
  /** The content of a pasted text, once it has been read. */
  pastedText?: string;
  progress?: number;
  failure?: string;
  preview?: HTMLCanvasElement;
}

/** The files of one thread's draft. */
export interface DraftFiles {
  threadId?: string;
  /** The draft's text, which a pasted file can be turned back into. */
  text: string;
  arrivals: Arrival[];
  files: DraftFile[];
  /** Why some of the last files to arrive were turned down. */
  refusal?: string;
  /** The last change, for screen readers. */
  announcement?: string;
  /** Shows why files cannot be attached at all. */
  set(change: { failure?: string }): void;
}
