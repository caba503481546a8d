import { isRecord } from '../../../runtime/equal.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { awaitsReader, findParts, partsOf, type FoundPart, type RequestPart } from '../../../runtime/transcript.js';
import { messagesIn, REMARK_LENGTH, type JoinedMessage } from '../../parts/run/joined.js';
import { isTokenInMessage } from '../../shared/streaming/is-token.js';
import type { RowGroup } from './row-group.js';
import { readableText } from '../message/text.js';

const LINE_HEIGHT = 26;
const LINE_LENGTH = 48;
const CHROME_HEIGHT = 52;
/** A user's long text is folded to about this many lines. */
const FOLDED_LINES = 15;

/** What a thread uses of a `<ghost-message>`. */
export interface FullRow extends HTMLElement {
  message?: ChatMessage;
  latest: boolean;
  readonly partsElement?: { readonly hasCustomViews: boolean; readonly firstRequest?: Element | null } | null;
}

/** Makes the two forms of a row. */
export interface RowFactory {
  /** An empty, labelled box for the text of a message that is far from the viewport. */
  createPlain(message: ChatMessage): HTMLElement;
  createFull(row: Row): FullRow;
}

/** The name that a part other than text shows while it is folded. */
function labelOf(part: ChatPart): unknown {
  switch (part?.type) {
    case 'tool':
      return part.toolName;
    case 'file':
    case 'data':
      return part.name;
    case 'source':
      return part.title ?? part.url;
    case 'activity':
      return part.label;
    case 'input-request':
      return part.prompt;
    case 'error':
      return part.message;
    default:
      return undefined;
  }
}

/** Roughly what stays of a run when it is drawn in full and folded: its long texts, and all from its last call on. */
function withoutSteps(message: JoinedMessage): ChatMessage {
  const parts = messagesIn(message).flatMap(partsOf);
  const calls = parts.filter((part) => part?.type === 'tool');
  const from = calls.length > 2 ? parts.lastIndexOf(calls.at(-1)!) : 0;
  const isLongText = (part: ChatPart) => part?.type === 'text' && part.text?.length > REMARK_LENGTH;
  return { ...message, parts: parts.filter((part, index) => index >= from || isLongText(part)) };
}

/** What a message reads as when it is not drawn in full. */
export function plainText(message: JoinedMessage): string {
  const shown = message.earlier || partsOf(message).length > 2 ? withoutSteps(message) : message;
  let text = readableText(shown);
  for (const part of partsOf(shown)) {
    const label = labelOf(part);
    if (typeof label === 'string') text += text ? `\n${label}` : label;
  }
  return text;
}

/** One message in the list: a `<ghost-message>` near the viewport, and its bare text anywhere else. */
export class Row {
  element: HTMLElement;
  /** The element, while the row is drawn in full. */
  full?: FullRow;
  group?: RowGroup;
  index = 0;
  /** A guess at the row's height, made once. */
  readonly estimate: number;
  /** The parts that wait for the reader, a sub-agent's included. */
  requests?: FoundPart<RequestPart>[];
  private text = '';

  constructor(
    readonly key: string,
    public message: ChatMessage,
    private readonly factory: RowFactory,
  ) {
    this.element = factory.createPlain(message);
    this.update(message);
    const lines = Math.min(this.text.length / LINE_LENGTH, message.actor === 'user' ? FOLDED_LINES : Infinity);
    this.estimate = CHROME_HEIGHT + LINE_HEIGHT * Math.max(partsOf(message).length > 1 ? 2 : 1, lines);
  }

  /** A row that streams or waits for the reader is drawn in full wherever it is. */
  get isLive(): boolean {
    return !!this.requests || this.message.status === 'streaming';
  }

  update(message: ChatMessage): void {
    // A token changes no request, and the search goes through every sub-agent's transcript.
    if (!isTokenInMessage(this.message, message)) {
      const requests = findParts<RequestPart>(messagesIn(message), awaitsReader);
      this.requests = requests.length ? requests : undefined;
    }
    this.message = message;
    if (this.full) this.full.message = message;
    else this.writeText();
  }

  showInFull(): void {
    this.swap((this.full = this.factory.createFull(this)));
  }

  showPlain(): void {
    this.full = undefined;
    this.text = '';
    this.swap(this.factory.createPlain(this.message));
    this.writeText();
  }

  private swap(element: HTMLElement): void {
    this.element.replaceWith(element);
    this.element = element;
  }

  private writeText(): void {
    const text = plainText(this.message);
    if (text !== this.text) this.element.textContent = this.text = text;
  }
}

const NOT_A_MESSAGE = { id: '', actor: 'system' } as ChatMessage;

/** The message, or a stand-in that `<ghost-message>` shows as an error. */
export function drawable(message: ChatMessage): ChatMessage {
  return isRecord(message) ? message : NOT_A_MESSAGE;
}
