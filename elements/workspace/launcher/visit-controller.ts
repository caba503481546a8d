// What a launcher loads once it is in a page. It is all that runs while the panel has never been opened.
import { css, html, nothing, type ReactiveController } from 'lit';
import { shallowEqual } from '../../../runtime/equal.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { emit } from '../../shared/base/events.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { ContextValue } from '../../shared/controllers/context-value.js';
import { chatRuntimeContext } from '../../shared/controllers/context.js';
import { launcherStrings } from '../../shared/i18n/launcher-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { background, danger } from '../../shared/theme/tokens.js';
import { LauncherMemory } from './remembered.js';
import { smallScreen } from './small-screen.js';
import { countUnread, lastFinishedId, lastKnownId } from './unread.js';

addEnglish(launcherStrings);

const MOST_SHOWN = 99;

export const unreadStyles = css`
  .unread {
    position: absolute;
    inset-block-start: -4px;
    inset-inline-end: -4px;
    min-width: 22px;
    padding-inline: 5px;
    border: 2px solid ${background};
    border-radius: 11px;
    background: ${danger};
    color: ${background};
    font-size: 12px;
    font-weight: 600;
    line-height: 18px;
    text-align: center;
    pointer-events: none;
  }
`;

export interface VisitOptions {
  readonly key: () => string | undefined;
  /** The store that the launcher was given, or that its chat has found. */
  readonly store: () => ChatRuntimeStore | undefined;
  /** The visitor has opened or closed the panel on this page. */
  readonly wasToggled: () => boolean;
}

/** Counts the replies that arrive while the panel is closed, and carries that count and the open state from page to page. */
export class VisitController implements ReactiveController {
  unread = 0;
  /** The last page was left during a reply or with a feed open, and nothing on this one has connected yet. */
  awaitsReply = false;

  private readonly provided: ContextValue<ChatRuntimeStore | undefined>;
  private memory = new LauncherMemory(undefined);
  private store?: ChatRuntimeStore;
  private unsubscribe?: () => void;
  private listening?: AbortController;
  private wasOpen: boolean;
  /** What the count was last made from. No token changes it. */
  private counted?: object;
  /** Where counting starts if the remembered message is not in the thread. */
  private start?: { readonly threadId: string; readonly seenId?: string };
  /** The count, if it has risen on this page. One that was brought along is not announced again. */
  private announced = 0;

  constructor(
    private readonly host: GhostElement & { open: boolean },
    private readonly options: VisitOptions,
  ) {
    this.wasOpen = host.open && !options.wasToggled();
    this.provided = new ContextValue(host, chatRuntimeContext);
    host.addController(this);
  }

  hostConnected(): void {
    const { signal } = (this.listening = new AbortController());
    addEventListener('storage', () => this.followOtherTab(), { signal });
    addEventListener('pageshow', ({ persisted }) => persisted && this.recall(), { signal });
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.listening?.abort();
    this.follow(undefined);
  }

  hostUpdated(): void {
    const { host, options, key } = this;
    if (!host.isConnected) return;
    if (key !== this.memory.key) {
      this.memory = new LauncherMemory(key);
      this.start = undefined;
      this.recall(options.wasToggled());
    }
    if (host.open !== this.wasOpen) this.memory.write({ open: (this.wasOpen = host.open) });
    this.follow(options.store() ?? this.provided.value);
    this.count();
  }

  /** A connection tag provides no key before it is defined, nor from inside a template that has not been used yet. */
  private get key(): string | undefined {
    const { host } = this;
    const tag: (Element & { persist?: string }) | null | undefined =
      host.parentElement?.closest('[persist]') ??
      host.querySelector('[persist]') ??
      host.querySelector('template')?.content.querySelector('[persist]');
    return this.options.key() || (tag && ('persist' in tag ? tag.persist : tag.getAttribute('persist'))) || undefined;
  }

  /** Takes over from the last page. The panel does not open by itself where it would cover this one. */
  private recall(keepsOpenState = false): void {
    const { host } = this;
    const { open, unread, isReplying, hasFeed } = this.memory.read();
    if (typeof open === 'boolean' && !keepsOpenState && !(open && smallScreen().matches))
      this.wasOpen = host.open = open;
    this.awaitsReply = !!(isReplying || hasFeed);
    this.counted = undefined;
    this.show(unread);
    host.requestUpdate();
  }

  private followOtherTab(): void {
    const { unread, hasFeed } = this.memory.read();
    this.awaitsReply ||= !!hasFeed && !this.store;
    this.show(unread);
    this.host.requestUpdate();
  }

  private follow(store: ChatRuntimeStore | undefined): void {
    if (store === this.store) return;
    this.unsubscribe?.();
    this.unsubscribe = store?.subscribe(() => this.count());
    this.store = store;
  }

  private count(): void {
    const { host, memory } = this;
    const snapshot = this.readStore();
    if (host.open) this.show(0);
    if (!snapshot || snapshot.controller.loading) return;
    const { messages, identity, controller } = snapshot;
    const { threadId } = identity;
    const isReplying = controller.status === 'submitted' || controller.status === 'streaming';
    const counted = { threadId, isReplying, open: host.open, length: messages.length, last: messages.at(-1)?.id };
    if (shallowEqual(counted, this.counted)) return;
    this.counted = counted;
    this.awaitsReply = false;

    const last = memory.read();
    if (host.open) this.start = { threadId, seenId: lastFinishedId(messages, isReplying) };
    else if (this.start?.threadId !== threadId) this.start = { threadId, seenId: lastKnownId(messages, isReplying) };
    const isRemembered = !host.open && last.threadId === threadId && messages.some((each) => each?.id === last.seenId);
    const { seenId } = isRemembered ? last : this.start;
    const unread = host.open ? 0 : countUnread(messages, seenId, isReplying);
    // An empty thread may be one whose history has not arrived, so it replaces only what is known of another thread.
    if (messages.length) memory.write({ threadId, seenId, unread, isReplying });
    else if (last.threadId !== threadId)
      memory.write({ threadId: undefined, seenId: undefined, unread: undefined, isReplying: undefined });
    this.show(unread, true);
  }

  /** The chat reports a store that throws. */
  private readStore() {
    try {
      return this.store?.getSnapshot();
    } catch {
      return undefined;
    }
  }

  private show(count: number | undefined, isNews = false): void {
    const unread = this.host.open ? 0 : Number(count) || 0;
    if (unread === this.unread) return;
    this.announced = isNews && unread > this.unread ? unread : 0;
    this.unread = unread;
    this.host.requestUpdate();
    emit(this.host, 'ghost-unread', { count: unread });
  }

  render() {
    const { unread, announced } = this;
    const { localizer } = this.host;
    const describe = (count: number) => (count ? localizer.text('unreadMessages', { count }) : nothing);
    const shown = Math.min(unread, MOST_SHOWN).toLocaleString(localizer.lang) + (unread > MOST_SHOWN ? '+' : '');
    return html`
      ${unread ? html`<span part="unread" class="unread" aria-hidden="true">${shown}</span>` : nothing}
      <span id="unread" hidden>${describe(unread)}</span>
      <span class="unseen" aria-live="polite">${describe(announced)}</span>
    `;
  }
}
