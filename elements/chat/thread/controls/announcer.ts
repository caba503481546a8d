import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { FoundPart, RequestPart } from '../../../../runtime/transcript.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { outcomeNote } from '../../message/meta.js';
import { readableText } from '../../message/text.js';

/** A longer reply is announced up to here. The reader can go on in the transcript. */
const SPOKEN_LENGTH = 3000;
const LINGER_MS = 7000;

/** Drops the Markdown marks that a screen reader would spell out. */
function speakable(markdown: string): string {
  const text = markdown
    .slice(0, SPOKEN_LENGTH)
    .replace(/\]\([^()\s]*\)|\*\*|~~|[`|[\]]|^[ \t]*(#+|[-*>])(?= )|-{3,}:?/gm, '');
  return text.trim() + (markdown.length > SPOKEN_LENGTH ? '…' : '');
}

export interface ThreadActivity {
  readonly replying: boolean;
  readonly last?: ChatMessage;
  readonly requests: readonly FoundPart<RequestPart>[];
  /** What the line after the last message says, such as who is typing. */
  readonly status?: string;
}

/** Tells a screen reader of the start of a reply, the finished reply, each request and the status, once each. */
export class Announcer {
  private replying = false;
  /** What has been said of the last message. A reply can go on after an approval. */
  private said?: { id?: string; text: string };
  private requests = new Set<string>();
  private status?: string;

  constructor(
    private readonly region: HTMLElement,
    private readonly localizer: Localizer,
  ) {}

  /** The next transcript is history. */
  reset(): void {
    this.said = this.status = undefined;
    this.replying = false;
    this.requests.clear();
    this.region.replaceChildren();
  }

  observe({ replying, last, requests, status }: ThreadActivity): void {
    const { localizer } = this;
    const name = last?.status === 'streaming' && last.author?.name;
    if (replying && !this.replying)
      this.say(name ? localizer.text('typing', { name }) : localizer.text('replyStarted'));
    if (!replying && last) this.observeLast(last);
    this.replying = replying;
    if (status && status !== this.status) this.say(status);
    this.status = status;

    const known = this.requests;
    this.requests = new Set();
    for (const { part, path, agent } of requests) {
      const ids = part.type === 'tool' ? [part.toolCallId, part.approval?.id] : [part.requestId, part.revision];
      const key = JSON.stringify([path?.map(({ toolCallId }) => toolCallId), ids]);
      const asker = agent ? `${localizer.text('askedBy', { agent })}. ` : '';
      if (!known.has(key)) this.say(asker + this.describe(part));
      this.requests.add(key);
    }
  }

  private describe(request: RequestPart): string {
    const { localizer } = this;
    return request.type === 'tool'
      ? `${localizer.text('approvalWaiting')}. ${localizer.text('approvalTitle', { tool: request.toolName })}`
      : `${localizer.text('answerWaiting')}. ${request.prompt}`;
  }

  private observeLast(last: ChatMessage): void {
    const { said, localizer } = this;
    if (!this.replying && said?.id === last.id) return;
    const text = readableText(last);
    this.said = { id: last.id, text };
    if (last.actor !== 'assistant' || !(said || this.replying) || last.status === 'error') return;
    // A command that fails leaves the old reply as the last, and nothing in that is new.
    const fresh = said?.id === last.id && text.startsWith(said.text) ? text.slice(said.text.length) : text;
    const name = last.author?.name;
    const outcome = outcomeNote(last);
    if (fresh && outcome !== 'stopped')
      this.say(localizer.text(name ? 'messageFrom' : 'replyFinished', { name: name ?? '', text: speakable(fresh) }));
    if (outcome) this.say(localizer.text(outcome));
  }

  private say(text: string): void {
    const line = this.region.appendChild(Object.assign(document.createElement('p'), { textContent: text }));
    // The reference is weak so that a removed thread is not kept alive by this timer.
    setTimeout(removeLine, LINGER_MS, new WeakRef(line));
  }
}

function removeLine(line: WeakRef<Element>): void {
  line.deref()?.remove();
}
