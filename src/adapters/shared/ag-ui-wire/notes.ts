import type { MessageDraft, ProjectionOptions } from '../../../../runtime/adapter/draft.js';
import { createEntry } from '../../../../runtime/adapter/entries.js';
import { withApproval, withFacts, type Facts, type MessageFacts } from '../../../../runtime/adapter/facts.js';
import { createProjector } from '../../../../runtime/adapter/projector.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { ChatPart, ToolApproval } from '../../../../runtime/model/parts.js';
import type { ProjectedState } from '../projection.js';
import { hasCall, placeRequest, withOutcome, type Interrupt, type Outcome, type Request } from './requests.js';

export interface NativeMessage {
  readonly id: string;
  readonly role: string;
}

/** How one client spells its messages. */
export interface Dialect<Native extends NativeMessage> {
  readonly draft: (native: Native) => MessageDraft | undefined;
  /** An assistant's message with no content, which `draft` must not leave out. */
  readonly emptyReply: (id: string) => Native;
}

export type SavedNotes = readonly (readonly [
  messageId: string,
  facts: Omit<MessageFacts, 'approvals'> & { readonly approvals: readonly (readonly [string, ToolApproval])[] },
])[];

/** A turn with no reply gets a stand-in when there is something to show in one, such as a question. */
const STAND_IN = 'reply-to:';

export const isPrompt = (native: NativeMessage) => native?.role === 'user';

/** What the client's messages do not say: requests and their outcomes, custom events and unfinished replies. */
export class Notes<Native extends NativeMessage> {
  #recorded: Facts;
  /** Parts that are not yet in the facts, by message ID. Adding each by itself would copy all the ones before it. */
  readonly #kept = new Map<string, ChatPart[]>();
  /** By the ID of the message that each follows, which is empty for the start of the thread. */
  #standIns = new Map<string, Native>();
  readonly #project;

  constructor(
    private readonly dialect: Dialect<Native>,
    private readonly messages: () => readonly Native[],
    saved: SavedNotes = [],
  ) {
    this.#project = createProjector({ draft: dialect.draft });
    this.#recorded = new Map(saved.map(([id, facts]) => [id, { ...facts, approvals: new Map(facts.approvals) }]));
    for (const [id] of saved) if (id.startsWith(STAND_IN)) this.#standInAfter(id.slice(STAND_IN.length));
  }

  get #facts(): Facts {
    for (const [id, kept] of this.#kept) {
      this.#recorded = withFacts(this.#recorded, id, { parts: (this.#recorded.get(id)?.parts ?? []).concat(kept) });
    }
    this.#kept.clear();
    return this.#recorded;
  }

  set #facts(facts: Facts) {
    this.#recorded = facts;
  }

  /** The messages after the user's last one. */
  turn(): readonly Native[] {
    const messages = this.messages();
    return messages.slice(messages.findLastIndex(isPrompt) + 1);
  }

  /** A record that cannot be read has the draft that the projection gives it. */
  draft(native: Native): MessageDraft | undefined {
    return createEntry(native, 0, this.dialect.draft).draft;
  }

  lastReply(): Native | undefined {
    return this.turn().findLast((native) => native?.role === 'assistant' && this.draft(native));
  }

  place(interrupt: Interrupt): Request {
    return placeRequest(interrupt, this.#facts, { holderOf: (id) => this.#holderOf(id), reply: () => this.#reply() });
  }

  record(request: Request, outcome: Outcome): void {
    this.#facts = withOutcome(this.#facts, request, outcome);
  }

  markReply(status: 'stopped' | 'error'): void {
    this.#facts = withFacts(this.#facts, this.#reply(), { status });
  }

  keep(part: ChatPart): void {
    const id = this.#reply();
    if (!this.#kept.has(id)) this.#kept.set(id, []);
    this.#kept.get(id)!.push(part);
  }

  has(partId: string): boolean {
    return [...this.#facts.values()].some(({ parts }) => parts?.some(({ id }) => id === partId));
  }

  /**
   * Forgets the messages that are gone. A server's snapshot may give a call's message a new ID, so each
   * decision follows its call: otherwise the result of a denied call would read as a success.
   */
  reconcile(): void {
    const ids = new Set(['', ...this.messages().map((native) => native?.id)]);
    this.#standIns = new Map([...this.#standIns].filter(([after]) => ids.has(after)));
    for (const { id } of this.#standIns.values()) ids.add(id);
    const gone = [...this.#facts].filter(([id]) => !ids.has(id));
    if (!gone.length) return;
    this.#facts = new Map([...this.#facts].filter(([id]) => ids.has(id)));
    for (const [toolCallId, approval] of gone.flatMap(([, { approvals = [] }]) => [...approvals])) {
      const holder = this.#holderOf(toolCallId);
      if (holder) this.#facts = withApproval(this.#facts, holder, toolCallId, approval);
    }
  }

  /** Forgets a turn that is being asked again, and the turns after it. */
  forget(ids: readonly string[]): void {
    const dropped = new Set([...ids, ...ids.map((id) => STAND_IN + id)]);
    for (const id of ids) this.#standIns.delete(id);
    this.#facts = new Map([...this.#facts].filter(([id]) => !dropped.has(id)));
  }

  project(running: boolean, options?: ProjectionOptions<Native>): readonly ChatMessage[] {
    return this.#project(this.#withStandIns(), { running, facts: this.#facts }, options);
  }

  save(): SavedNotes {
    return [...this.#facts].map(([id, facts]) => [id, { ...facts, approvals: [...(facts.approvals ?? [])] }]);
  }

  #withStandIns(): readonly Native[] {
    if (!this.#standIns.size) return this.messages();
    const opening = this.#standIns.get('');
    const all = opening ? [opening] : [];
    for (const native of this.messages()) {
      all.push(native);
      const standIn = isPrompt(native) && this.#standIns.get(native.id);
      if (standIn) all.push(standIn);
    }
    return all;
  }

  #holderOf(toolCallId: string): string | undefined {
    return this.messages().findLast((native) => hasCall(this.draft(native), toolCallId))?.id;
  }

  #reply(): string {
    const prompt = () => this.messages().findLast(isPrompt);
    return this.lastReply()?.id ?? this.#standInAfter(prompt()?.id ?? '');
  }

  #standInAfter(id: string): string {
    if (!this.#standIns.has(id)) this.#standIns.set(id, this.dialect.emptyReply(STAND_IN + id));
    return STAND_IN + id;
  }
}

export interface InterruptedState<Native> extends ProjectedState<Native> {
  /** The interrupts that wait for an answer. */
  readonly interrupts?: readonly Interrupt[];
}

export function projectOnce<Native extends NativeMessage>(
  dialect: Dialect<Native>,
  { messages, interrupts = [], running = false }: InterruptedState<Native>,
  options?: ProjectionOptions<Native>,
): readonly ChatMessage[] {
  const notes = new Notes(dialect, () => messages);
  for (const interrupt of interrupts) notes.record(notes.place(interrupt), { type: 'pending' });
  return notes.project(running, options);
}
