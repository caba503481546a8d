// A subgraph runs in a namespace of its own, named after the task that runs it. The stream does not say which call that is.

import type { BaseMessage, ToolMessage } from '@langchain/core/messages';
import { isRecord } from '../../../runtime/equal.js';
import { asList } from '../shared/loose-values.js';
import { LiveMessages } from './live-messages.js';
import { openCalls } from './messages.js';
import type { ServerThread } from './server.js';
import type { RunEvent } from './stream.js';

export interface CallReference {
  readonly messageId: string;
  readonly toolCallId: string;
}

export interface Subgraph {
  readonly namespace: string;
  readonly messages: LiveMessages;
  /** The call that started it. */
  call?: CallReference;
  /** It is a node that goes on with its parent's conversation and has not ended, so its messages show among the parent's. */
  continuesParent?: boolean;
  /** The IDs of the parent's messages that it began with. */
  inherited: ReadonlySet<string | undefined>;
  /** The calls that were open when it began. */
  candidates: ReturnType<typeof openCalls>;
  name?: string;
  /** The IDs of the interrupts that it last reported. */
  interruptIds: readonly unknown[];
  /** Counts the changes to what it shows, with those of the subgraphs under it. */
  revision: number;
}

/** A task that runs several graphs numbers the later ones, in a segment of their own. */
export const parentOf = (namespace: string) => namespace.replace(/\|?[^|]*:[^|]*(\|\d+)?$|\|?[^|]*$/, '');

/**
 * The open call whose arguments hold a subgraph's prompt, or the only one. Calls with the same prompt are taken in order.
 * A call that a retry runs again has a subgraph already, and is the last resort.
 */
function callWithPrompt({ candidates, messages, inherited }: Subgraph, isFree: (call: CallReference) => boolean) {
  const prompt = messages.stored.find(({ type, id }) => type === 'human' && !inherited.has(id))?.text ?? '';
  const free = candidates.filter(({ messageId, id }) => id && isFree({ messageId, toolCallId: id }));
  const withText = (fits: (text: string) => boolean) =>
    free.filter(
      ({ args }) => isRecord(args) && Object.values(args).some((arg) => typeof arg === 'string' && arg && fits(arg)),
    );
  const [exact] = withText((text) => text === prompt);
  const likely = candidates.length === 1 ? free : withText((text) => prompt.includes(text));
  return exact ?? (likely.length === 1 ? likely[0] : undefined);
}

/** The subgraphs of one thread that are known so far. */
export class Subgraphs {
  /** Counts the changes to which subgraphs show, and where. */
  layout = 0;
  readonly #all = new Map<string, Subgraph>();

  constructor(private readonly server: Pick<ServerThread, 'messagesIn'>) {}

  get(namespace: string): Subgraph | undefined {
    return this.#all.get(namespace);
  }

  get all(): Subgraph[] {
    return [...this.#all.values()];
  }

  /** Takes a subgraph's state. `around` has its parent's messages as they were when it began. */
  store(namespace: string, messages: readonly BaseMessage[], around: readonly BaseMessage[]): Subgraph {
    const subgraph = this.get(namespace) ?? this.#add(namespace, around);
    subgraph.messages.store(messages);
    if (!subgraph.call) {
      const lastId = around.at(-1)?.id;
      const isTool = subgraph.candidates.length > 0;
      subgraph.continuesParent = !isTool && !!lastId && messages.some(({ id }) => id === lastId);
      const isFree = (call: CallReference) => !this.#startedBy(call, namespace);
      const call = callWithPrompt(subgraph, isFree) ?? callWithPrompt(subgraph, () => true);
      if (call) subgraph.call = { messageId: call.messageId, toolCallId: call.id! };
    }
    this.#changed(namespace, 'layout');
    return subgraph;
  }

  /** Records which call started a subgraph, once that is certain. */
  place(subgraph: Subgraph, call: CallReference): void {
    if (subgraph.call?.messageId === call.messageId && subgraph.call.toolCallId === call.toolCallId) return;
    // Calls with the same prompt may have been taken in the wrong order.
    const other = this.#startedBy(call, subgraph.namespace);
    if (other) other.call = subgraph.call;
    Object.assign(subgraph, { call, continuesParent: false });
    this.#changed(subgraph.namespace, 'layout');
  }

  /** Takes each event of a run. `own` has the graph's own messages. */
  apply(event: RunEvent, own: LiveMessages): void {
    const { namespace = '' } = event;
    const subgraph = this.get(namespace);
    if (event.type === 'values') return this.#applyValues(namespace, event.data, own);
    if (event.type === 'result') this.#placeByResult(event.task, event.message as ToolMessage);
    if (!subgraph || (event.type !== 'piece' && event.type !== 'result')) return;
    if (event.type === 'piece') subgraph.messages.addPiece(event.piece);
    else subgraph.messages.add(event.message);
    subgraph.name ??= event.agent;
    this.#changed(namespace);
  }

  /** The nodes under `namespace` have ended, or belong to another branch. What they passed on is in their parent's state. */
  endNodes(namespace: string, isKept: (namespace: string) => boolean = () => false): void {
    for (const subgraph of this.#all.values()) {
      if (!subgraph.continuesParent || parentOf(subgraph.namespace) !== namespace || isKept(subgraph.namespace))
        continue;
      subgraph.continuesParent = false;
      this.#changed(subgraph.namespace, 'layout');
    }
  }

  #applyValues(namespace: string, values: unknown, own: LiveMessages): void {
    const messages = this.server.messagesIn(values);
    // A run that resumes first reports the state that it paused in.
    const lastId = messages?.at(-1)?.id;
    if (messages) this.endNodes(namespace, (node) => this.get(node)!.inherited.has(lastId));
    const parent = parentOf(namespace) ? this.get(parentOf(namespace))?.messages : own;
    if (namespace && messages) this.store(namespace, messages, parent?.reported ?? []);
    const interrupts = isRecord(values) ? asList(values.__interrupt__).filter(isRecord) : [];
    const subgraph = this.get(namespace);
    if (subgraph && interrupts.length)
      subgraph.interruptIds = [...subgraph.interruptIds, ...interrupts.map(({ id }) => id)];
  }

  /** A task that ran one call gives its result under its own name. */
  #placeByResult(task: string, { tool_call_id: toolCallId }: ToolMessage): void {
    const subgraph = this.get(task);
    const call = subgraph?.candidates.find(({ id }) => id === toolCallId);
    const isAlone = !subgraph?.call && !this.get(`${task}|1`) && !subgraph?.continuesParent;
    if (call && isAlone) this.place(subgraph!, { messageId: call.messageId, toolCallId });
  }

  /** The subgraph beside `sibling` that has this call. */
  #startedBy({ messageId, toolCallId }: CallReference, sibling: string): Subgraph | undefined {
    const parent = parentOf(sibling);
    return this.all.find(
      ({ namespace, call }) =>
        call?.messageId === messageId && call.toolCallId === toolCallId && parentOf(namespace) === parent,
    );
  }

  #add(namespace: string, around: readonly BaseMessage[]): Subgraph {
    const subgraph: Subgraph = {
      namespace,
      messages: new LiveMessages(),
      inherited: new Set(around.map(({ id }) => id)),
      candidates: openCalls(around),
      interruptIds: [],
      revision: 0,
    };
    this.#all.set(namespace, subgraph);
    return subgraph;
  }

  #changed(namespace: string, what?: 'layout'): void {
    if (what) this.layout++;
    for (let at = namespace; at; at = parentOf(at)) {
      const subgraph = this.get(at);
      if (subgraph) subgraph.revision++;
    }
  }
}
