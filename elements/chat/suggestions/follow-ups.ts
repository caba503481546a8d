import { css, html, nothing } from 'lit';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { isRecord } from '../../../runtime/equal.js';
import { isFollowUpsPart } from '../../../runtime/follow-ups.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import { latestMessage, partsOf, textOf } from '../../../runtime/transcript.js';
import { emit, type GhostEvent } from '../../shared/base/events.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { findComposer } from '../composer/find-composer.js';
import { pauseAfterRun } from '../queue/run-outcome.js';
import './define.js';
import type { FollowUps, Suggestion } from './suggestions.js';

type Thread = GhostElement & { readonly followUps?: FollowUps };

/** The page's suggestions for one reply. */
interface Asked {
  /** Tells replies apart, also those that a retry has given the same ID. */
  readonly replyKey: string;
  readonly request: AbortController;
  suggestions?: readonly Suggestion[];
}

const MOST_SUGGESTIONS = 8;
/** For each thread element, by thread ID. */
const askedBy = new WeakMap<Thread, Map<string, Asked>>();

const hasWords = (text: unknown) => typeof text === 'string' && !!text.trim();
const isSuggestion = (item: unknown): item is Suggestion =>
  isRecord(item) ? hasWords(item.label) && hasWords(item.text) : hasWords(item);
const suggestionsIn = (list: unknown) =>
  Array.isArray(list) ? list.filter(isSuggestion).slice(0, MOST_SUGGESTIONS) : [];

/** The last list that the backend sent in the last turn. A backend may cut a turn into several messages. */
function fromBackend({ messages }: ChatRuntimeSnapshot): Suggestion[] {
  for (let index = messages.length - 1; index >= 0 && messages[index]?.actor !== 'user'; index--) {
    const part = partsOf(messages[index]).findLast(isFollowUpsPart);
    if (part) return suggestionsIn(part.data);
  }
  return [];
}

/** The reply that the page is asked about: the last message, if it answers the user. */
function replyOf({ messages }: ChatRuntimeSnapshot): ChatMessage | undefined {
  const reply = latestMessage(messages);
  return reply?.actor === 'assistant' && messages.some((message) => message?.actor === 'user') ? reply : undefined;
}

async function ask(thread: Thread, asked: Asked, reply: ChatMessage, snapshot: ChatRuntimeSnapshot): Promise<void> {
  const { signal } = asked.request;
  const { messages, identity } = snapshot;
  try {
    asked.suggestions = suggestionsIn(
      await thread.followUps!(reply, { threadId: identity.threadId, messages, signal }),
    );
    if (!signal.aborted) thread.requestUpdate();
  } catch (error) {
    asked.suggestions = [];
    if (!signal.aborted) emit(thread, 'ghost-error', { error });
  }
}

/** Asks the page once for each reply, and calls off a question about any other. */
function fromPage(thread: Thread, snapshot: ChatRuntimeSnapshot, reply: ChatMessage | undefined) {
  const { threadId } = snapshot.identity;
  const byThread = askedBy.get(thread) ?? new Map<string, Asked>();
  askedBy.set(thread, byThread);
  const replyKey = reply && `${reply.id}\n${textOf(reply)}`;
  for (const [id, asked] of byThread) {
    if (id === threadId ? asked.replyKey === replyKey : asked.suggestions) continue;
    asked.request.abort();
    byThread.delete(id);
  }
  if (replyKey && !byThread.has(threadId)) {
    const asked = { replyKey, request: new AbortController() };
    byThread.set(threadId, asked);
    void ask(thread, asked, reply, snapshot);
  }
  return byThread.get(threadId)?.suggestions;
}

/**
 * The suggestions under a thread's last reply. They take their room before they show, so that they move no text: the
 * backend's as they arrive, and the page's, which may come at any time, in one row that is always there.
 */
export function renderFollowUps(thread: Thread, snapshot: ChatRuntimeSnapshot | undefined): unknown {
  if (!snapshot?.messages.length) return nothing;
  const { status, loading } = snapshot.controller;
  const isDue = !isBusy(status) && !loading && !pauseAfterRun(snapshot);
  const sent = fromBackend(snapshot);
  const asksPage = typeof thread.followUps === 'function';
  if (!asksPage && !sent.length) return nothing;
  const given = asksPage ? fromPage(thread, snapshot, isDue && !sent.length ? replyOf(snapshot) : undefined) : [];
  const send = ({ detail }: GhostEvent<'ghost-suggestion'>) => {
    const composer = findComposer(thread, snapshot);
    void composer?.sendSuggestion(detail.text);
    composer?.focus({ preventScroll: true });
  };
  return html`
    <div part="follow-ups" class="follow-ups ${sent.length ? '' : 'one-row'} ${isDue ? '' : 'not-due'}">
      <ghost-suggestions
        exportparts="suggestion"
        .suggestions=${sent.length ? sent : given}
        @ghost-suggestion=${send}
      ></ghost-suggestions>
    </div>
  `;
}

export const followUpStyles = css`
  .follow-ups {
    padding: 4px 12px;
  }
  .follow-ups ::part(suggestion) {
    text-align: start;
  }
  .follow-ups.one-row {
    height: calc(1.1em + 40px);
    overflow: auto hidden;
    scrollbar-width: thin;
  }
  .one-row ghost-suggestions {
    width: max-content;
  }
  .follow-ups.not-due {
    visibility: hidden;
  }
  @media print {
    .follow-ups {
      display: none;
    }
  }
`;
