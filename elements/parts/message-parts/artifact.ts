import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';

/** A document that opens in the panel. */
export interface Artifact {
  /** Artifacts of one thread with the same ID are versions of one document. The default is the title. */
  readonly id?: string;
  readonly title?: string;
  /** Picks the view: a built-in one, or your renderer `artifact:KIND`. The default follows from `language`, or the title's extension. */
  readonly kind?: 'markdown' | 'code' | 'html' | 'svg' | 'image' | (string & {});
  /** The text, which is what is copied, downloaded and compared. */
  readonly content?: string;
  /** The language of code, or its file extension. */
  readonly language?: string;
  /** The address of an `image`. */
  readonly url?: string;
}

/** What the renderer `artifact:KIND` is given. */
export interface ArtifactContext {
  readonly artifact: Artifact;
  /** More content is coming. */
  readonly streaming: boolean;
  /** The part that the artifact was read from. */
  readonly part: ChatPart;
  readonly message: ChatMessage;
}

/** What a panel gives its chat, so that the transcript can draw a card for each artifact. */
export interface ArtifactCards {
  /** Has the key `code:LANG` for each language whose fences may be artifacts. */
  readonly fences: object;
  /** The card of the part at this place, or `undefined` if the part is no artifact. */
  forPart(messageId: string, index: number, part: ChatPart): unknown;
  /** The card of a fence that `view` draws, or `undefined` if the fence is no artifact. */
  forFence(view: Element & { readonly code: string; readonly language: string; readonly streaming: boolean }): unknown;
}
