import { html, nothing, type ReactiveController } from 'lit';
import { emit } from '../../shared/base/events.js';
import { isComposing } from '../../shared/base/keys.js';
import { ContextValue } from '../../shared/controllers/context-value.js';
import { headersContext, type HeadersFor } from '../../shared/controllers/headers-context.js';
import type { AidContext } from '../aids/context.js';
import type { Draft } from '../composer/drafts.js';
import { Choices } from './choices.js';
import type { MentionField } from './field.js';
import { matching } from './filter.js';
import { LIST_ID, optionId, placeMenu, renderMenu } from './menu-view.js';
import { COMMAND, queryAt } from './query.js';
import type { Trigger, TriggerItem } from './triggers.js';

/** Typing opens a menu. A paste, an undo or a move of the caret only changes or closes one. */
const OPENING_INPUT = /^(insertText|insertCompositionText|deleteContentBackward)$/;

const isTrigger = (trigger: Trigger) =>
  typeof trigger?.char === 'string' &&
  /^\S+$/.test(trigger.char) &&
  Array.isArray(trigger.items ?? []) &&
  ['string', 'function'].includes(typeof (trigger.search ?? ''));

/** The menu of a composer's `triggers`. It is a listbox that the text area controls, and focus never leaves the text. */
export class TriggerMenu implements ReactiveController {
  private open?: { readonly choices: Choices; readonly draft: Draft; readonly closed: AbortController };
  /** Where the trigger stands whose menu the user has closed. */
  private dismissedAt?: number;
  /** Where the text starts that an input method is composing. */
  private composingFrom = Infinity;
  private isPicking = false;
  private hasReportedTriggers = false;
  private scrolledTo?: TriggerItem;
  private readonly headersFor: ContextValue<HeadersFor | undefined>;

  constructor(
    private readonly context: AidContext,
    private readonly field: MentionField,
  ) {
    const { host, input } = context;
    this.headersFor = new ContextValue(host, headersContext);
    host.addController(this);
    input.addEventListener('input', (event) => {
      // A composition whose text a script has changed ends with no event.
      if (!event.isComposing) this.composingFrom = Infinity;
      this.follow(OPENING_INPUT.test(event.inputType));
    });
    input.addEventListener('compositionstart', () => (this.composingFrom = input.selectionStart));
    input.addEventListener('compositionend', () => {
      this.composingFrom = Infinity;
      this.follow(true);
    });
    for (const type of ['keyup', 'pointerup']) input.addEventListener(type, () => this.open && this.follow(false));
    input.addEventListener('blur', () => this.close());
    input.addEventListener('focus', this.prepare);
    // The user may have typed a trigger while this code was on its way.
    queueMicrotask(() => this.follow(true));
    this.prepare();
  }

  private get triggers(): readonly Trigger[] {
    const { triggers } = this.context.host;
    return Array.isArray(triggers) ? (triggers as readonly Trigger[]).filter(isTrigger) : [];
  }

  /** The choices, if the menu is on screen. */
  private get shown(): Choices | undefined {
    const choices = this.open?.choices;
    return choices && (choices.rows.length || !choices.query.isDoubtful) ? choices : undefined;
  }

  hostUpdated(): void {
    const { input, host } = this.context;
    const { shown } = this;
    const item = shown?.rows[shown.active];
    const hasTriggers = this.triggers.length > 0;
    // ARIA gives a text area neither the role of a combobox nor `aria-expanded`, so a status tells that the menu is open.
    const attributes = {
      'aria-autocomplete': hasTriggers && 'list',
      'aria-haspopup': hasTriggers && 'listbox',
      'aria-controls': item && LIST_ID,
      'aria-activedescendant': item && optionId(shown.active),
      'data-takes-escape': shown && 'true',
    };
    for (const [name, value] of Object.entries(attributes)) {
      if (!value) input.removeAttribute(name);
      else if (input.getAttribute(name) !== value) input.setAttribute(name, value);
    }
    this.place();
    if (item && item !== this.scrolledTo)
      host.shadowRoot!.getElementById(optionId(shown.active))?.scrollIntoView({ block: 'nearest' });
    this.scrolledTo = item;
  }

  hostDisconnected(): void {
    this.close();
  }

  /** Returns `true` if the key was the menu's. */
  handleKeydown(event: KeyboardEvent): boolean {
    if (isComposing(event)) return false;
    if (this.open) this.follow(false);
    const { shown } = this;
    if (!shown || event.shiftKey || event.altKey) return false;
    const item = shown.rows[shown.active];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && item) shown.activate(shown.active + step);
    else if (item && (event.key === 'Enter' || event.key === 'Tab')) this.pick(item);
    else if (event.key === 'Escape' || (event.key === 'Enter' && shown.search.state !== 'loading')) this.dismiss();
    else if (event.key !== 'Enter') return false;
    event.preventDefault();
    this.context.host.requestUpdate();
    return true;
  }

  /** Follows the host's `triggers`, and closes the menu if a script has replaced the text or the thread. */
  private review(): void {
    this.checkTriggers();
    if (!this.open) return;
    const { choices, draft } = this.open;
    const trigger = this.triggers.find(({ char }) => char === choices.query.char);
    if (trigger && draft === this.context.draft() && draft.text === this.context.input.value)
      choices.setTrigger(trigger);
    else this.close();
  }

  private checkTriggers(): void {
    const { host } = this.context;
    const isSound = !host.triggers || (Array.isArray(host.triggers) && host.triggers.every(isTrigger));
    if (!isSound && !this.hasReportedTriggers)
      this.report(
        new TypeError(
          'Give triggers an array of { char, items, search }: a character, an array, an address or a function.',
        ),
      );
    this.hasReportedTriggers = !isSound;
  }

  /** Searches the lists once ahead of the first key, and words a count: a page's first plural takes most of a frame to load its rules. */
  private readonly prepare = (): void => {
    setTimeout(() => this.triggers.forEach(({ items }) => matching(items ?? [], ' ')));
    setTimeout(() => this.context.host.localizer.text('menuCount', { count: 0 }));
  };

  private readonly report = (error: unknown): void => void emit(this.context.host, 'ghost-error', { error });

  private readonly place = (): void => {
    const { renderRoot, isConnected } = this.context.host;
    const menu = this.open && isConnected && renderRoot.querySelector<HTMLElement>('.menu');
    if (menu) placeMenu(menu, renderRoot.querySelector('.card')!);
  };

  /** Brings the menu in line with the text before the caret. */
  private follow(mayOpen: boolean): void {
    if (this.isPicking) return;
    const { input, host } = this.context;
    const { triggers } = this;
    const { value, selectionStart, selectionEnd } = input;
    const hasCaret = selectionStart === selectionEnd && host.shadowRoot!.activeElement === input;
    const chars = triggers.map(({ char }) => char);
    const query = hasCaret ? queryAt(value, selectionEnd, chars, this.field.value.mentions) : undefined;
    if (query?.start !== this.dismissedAt || !query?.text) this.dismissedAt = undefined;
    const current = this.open?.choices;
    if (query && query.start === current?.query.start && query.char === current.query.char) {
      if (query.text === current.query.text) return;
      current.setQuery(query);
      return host.requestUpdate();
    }
    this.close();
    if (!query || !mayOpen || query.start === this.dismissedAt || query.start >= this.composingFrom) return;
    const draft = this.context.draft();
    const options = {
      threadId: draft.threadId,
      headersFor: this.headersFor.value,
      onChange: () => host.requestUpdate(),
      onError: this.report,
    };
    const choices = new Choices(triggers[chars.indexOf(query.char)]!, query, options);
    const closed = new AbortController();
    const listening = { signal: closed.signal, capture: true, passive: true };
    for (const type of ['scroll', 'resize'])
      for (const target of [window, visualViewport]) target?.addEventListener(type, this.place, listening);
    this.open = { choices, draft, closed };
    host.requestUpdate();
  }

  private close(): void {
    if (!this.open) return;
    this.open.choices.search.cancel();
    this.open.closed.abort();
    this.open = undefined;
    this.context.host.requestUpdate();
  }

  private dismiss(): void {
    this.dismissedAt = this.open?.choices.query.start;
    this.close();
  }

  private pick(item: TriggerItem): void {
    if (!this.open) return;
    const { input } = this.context;
    const { char, start, end } = this.open.choices.query;
    this.dismiss();
    this.isPicking = true;
    // Only a loss of focus makes an input method give up the word that it is composing.
    if (this.composingFrom < Infinity) {
      input.blur();
      input.focus();
    }
    if (char === COMMAND) this.runCommand(item, start, end);
    else this.insertMention(item, char, start, end);
    this.isPicking = false;
  }

  /** The typed command is selected while the listeners run, so that their `insertText()` replaces it. */
  private runCommand(item: TriggerItem, start: number, end: number): void {
    const { host, input } = this.context;
    const draft = this.context.draft();
    const { text } = draft;
    input.setSelectionRange(start, end);
    const isAllowed = emit(host, 'ghost-command', { ...item, threadId: draft.threadId });
    if (draft !== this.context.draft() || draft.text !== text) return;
    if (isAllowed) this.field.insert(item.text ?? '');
    else input.setSelectionRange(end, end);
  }

  private insertMention({ id, label, type, text: given }: TriggerItem, char: string, start: number, end: number): void {
    const { input } = this.context;
    const text = (given?.trim() || (label.startsWith(char) ? label : char + label)).replace(/\s+/g, ' ').trim();
    input.setSelectionRange(start, input.value[end] === ' ' ? end + 1 : end);
    this.field.insert(`${text} `, { char, id, label, ...(type && { type }), text });
  }

  private noteOf({ search, rows, count }: Choices): string | undefined {
    const { localizer } = this.context.host;
    if (search.state !== 'done') return localizer.text(search.state === 'loading' ? 'menuLoading' : 'menuFailed');
    if (!count) return localizer.text('menuEmpty');
    return count > rows.length ? localizer.text('menuMore', { count: count - rows.length }) : undefined;
  }

  render(): unknown {
    this.review();
    const { host } = this.context;
    const { shown } = this;
    const note = shown && this.noteOf(shown);
    const hasCount = shown?.count && shown.search.state === 'done';
    const status = hasCount ? host.localizer.text('menuCount', { count: shown.count }) : note;
    const isCommand = shown?.query.char === COMMAND;
    const menu =
      shown &&
      renderMenu({
        label: host.localizer.text(isCommand ? 'menuCommands' : 'menuMentions'),
        items: shown.drawnRows,
        size: shown.rows.length,
        active: shown.active,
        prefix: isCommand ? COMMAND : '',
        note,
        hasFailed: shown.search.state === 'failed',
        isLoading: shown.search.state === 'loading',
        onPoint: (index) => {
          if (index === shown.active) return;
          shown.activate(index);
          this.scrolledTo = shown.rows[index];
          host.requestUpdate();
        },
        onScroll: () => {
          if (shown.isBrowsed) return;
          shown.isBrowsed = true;
          host.requestUpdate();
        },
        onPick: (item) => this.pick(item),
      });
    return html`${menu ?? nothing}<span class="unseen" aria-live="polite">${status}</span>`;
  }
}
