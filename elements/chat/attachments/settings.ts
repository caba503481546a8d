export interface UploadContext {
  /** Aborts when the file is removed, or the composer leaves the page. */
  readonly signal: AbortSignal;
  /** Takes the share that is done, from 0 to 1. */
  readonly onProgress: (fraction: number) => void;
  /** The thread that the file was attached in, which may no longer be on screen. */
  readonly threadId?: string;
}

/** Stores a file ahead of sending. The attachment is ready once this resolves, and failed if it rejects. */
export type Upload = (file: File, context: UploadContext) => Promise<{ url?: string } | void>;

/** What an element with a composer inside passes down to it. */
export interface AttachmentSettings {
  accept: string;
  maxFiles: number;
  maxFileSize: number;
  upload?: Upload | string;
}

export const attachmentDefaults: Readonly<AttachmentSettings> = { accept: '', maxFiles: 20, maxFileSize: 50_000_000 };
