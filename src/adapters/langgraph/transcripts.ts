// Lays a thread's subgraphs into its messages, with what is known about each.

import type { BaseMessage } from '@langchain/core/messages';
import type { Interrupt } from '@langchain/langgraph-sdk';
import type { SubagentDraft } from '../../../runtime/adapter/draft.js';
import type { Facts } from '../../../runtime/adapter/facts.js';
import type { CallPath } from '../../../runtime/model/commands.js';
import { openCalls, withSubagents } from './messages.js';
import { interruptsOf, type State } from './records.js';
import { requestsOf, type InterruptOptions, type Request } from './requests.js';
import { parentOf, type Subgraph, type Subgraphs } from './subgraphs.js';

/** Gives the facts of a sub-agent's transcript. */
export type FactsOfTranscript = (path: CallPath, messages: readonly BaseMessage[]) => Facts;

/** The subgraphs that show in one transcript. */
interface Children {
  readonly nodes: Subgraph[];
  /** By message ID and then by call ID. */
  readonly started: Map<string, Map<string, Subgraph>>;
  /** Where those messages stood in a list with this key. */
  found?: { readonly key: string; readonly indexes: readonly number[] };
}

interface View {
  readonly revision: number;
  readonly factsOf: FactsOfTranscript;
  readonly layout: number;
  readonly draft: SubagentDraft<BaseMessage>;
}

const isWithin = (namespace: string, outer: string) => namespace === outer || namespace.startsWith(`${outer}|`);

export class Transcripts {
  /** By the namespace of the sub-agent whose transcript they show in, which is empty for the thread. */
  #children = new Map<string, Children>();
  #layout = -1;
  readonly #views = new WeakMap<Subgraph, View>();
  readonly #shown = new WeakMap<Subgraph, { stored: readonly BaseMessage[]; own: readonly BaseMessage[] }>();

  constructor(private readonly subgraphs: Subgraphs) {}

  /** These messages, followed by those of the nodes that go on with them. */
  withNodes(messages: readonly BaseMessage[], namespace = ''): readonly BaseMessage[] {
    const nodes = this.#childrenOf(namespace)?.nodes ?? [];
    return nodes.length ? messages.concat(...nodes.map((node) => this.#messagesOf(node))) : messages;
  }

  /** Gives each message the transcripts of the sub-agents that its calls started. */
  nest(messages: readonly BaseMessage[], factsOf: FactsOfTranscript, namespace = ''): readonly BaseMessage[] {
    const children = this.#childrenOf(namespace);
    if (!children?.started.size) return messages;
    const key = `${messages.length}:${messages.at(-1)?.id}`;
    if (children.found?.key !== key)
      children.found = { key, indexes: messages.flatMap(({ id }, index) => (children.started.has(id!) ? index : [])) };
    const nested = messages.slice();
    for (const index of children.found.indexes) {
      const started = [...(children.started.get(messages[index]!.id!) ?? [])];
      nested[index] = withSubagents(
        messages[index]!,
        started.map(([id, subgraph]) => [id, this.#draftOf(subgraph, factsOf)]),
      );
    }
    return nested;
  }

  /** What a state's interrupts ask, each in the transcript of the sub-agent that raised it. */
  requestsIn(state: State | undefined, stored: readonly BaseMessage[], options: InterruptOptions): Request[] {
    const byAsker = new Map<Subgraph | undefined, Interrupt[]>();
    for (const task of state?.tasks ?? []) {
      for (const interrupt of interruptsOf({ ...state!, tasks: [task] })) {
        const asker = this.#askerOf(interrupt, `${task.name}:${task.id}`, options);
        byAsker.set(asker, [...(byAsker.get(asker) ?? []), interrupt]);
      }
    }
    return [...byAsker].flatMap(([asker, interrupts]) => {
      if (!asker) return requestsOf(this.withNodes(stored), interrupts, options);
      const path = this.#pathOf(asker);
      return requestsOf(this.#transcriptOf(asker), interrupts, options).map((request) => ({ ...request, path }));
    });
  }

  /** The innermost sub-agent that reported the interrupt. After a reload: the one that has its call, or the only one that can. */
  #askerOf(interrupt: Interrupt, task: string, options: InterruptOptions): Subgraph | undefined {
    const agents = this.subgraphs.all
      .filter((subgraph) => isWithin(subgraph.namespace, task) && subgraph.call && this.#isShown(subgraph))
      .filter((subgraph) => this.#transcriptOf(subgraph).length)
      .sort((a, b) => b.namespace.length - a.namespace.length);
    const hasCall = (agent: Subgraph) =>
      requestsOf(this.#transcriptOf(agent), [interrupt], options).some((request) => 'toolCallId' in request);
    const isWaiting = (agent: Subgraph) => openCalls(this.#transcriptOf(agent)).length > 0;
    const waiting = agents.filter(isWaiting);
    const isChain = waiting.every(({ namespace }) => isWithin(waiting[0]!.namespace, namespace));
    return (
      agents.find(({ interruptIds }) => interruptIds.includes(interrupt.id)) ??
      agents.find(hasCall) ??
      (isChain ? waiting[0] : undefined)
    );
  }

  /** The sub-agent in whose transcript a subgraph shows. A node between them adds no level. */
  #ownerOf({ namespace }: Subgraph): Subgraph | undefined {
    for (let at = parentOf(namespace); at; at = parentOf(at))
      if (this.subgraphs.get(at)?.call) return this.subgraphs.get(at);
    return undefined;
  }

  /** A request must never be put where nobody sees it. */
  #isShown(subgraph: Subgraph): boolean {
    const { call, namespace } = subgraph;
    const owner = this.#ownerOf(subgraph);
    const parent = this.subgraphs.get(parentOf(namespace));
    const isPlaced =
      this.#childrenOf(owner?.namespace ?? '')
        ?.started.get(call!.messageId)
        ?.get(call!.toolCallId) === subgraph;
    return isPlaced && (parent === owner || !!parent?.continuesParent) && (!owner || this.#isShown(owner));
  }

  #pathOf(subgraph: Subgraph | undefined): CallPath {
    return subgraph ? [...this.#pathOf(this.#ownerOf(subgraph)), subgraph.call!] : [];
  }

  #childrenOf(namespace: string): Children | undefined {
    if (this.#layout !== this.subgraphs.layout) {
      this.#layout = this.subgraphs.layout;
      this.#children = new Map();
      for (const subgraph of this.subgraphs.all) {
        const owner = this.#ownerOf(subgraph)?.namespace ?? '';
        const children: Children = this.#children.get(owner) ?? { nodes: [], started: new Map() };
        const { call, continuesParent } = subgraph;
        if (continuesParent) children.nodes.push(subgraph);
        if (call)
          children.started.set(
            call.messageId,
            new Map(children.started.get(call.messageId)).set(call.toolCallId, subgraph),
          );
        this.#children.set(owner, children);
      }
    }
    return this.#children.get(namespace);
  }

  /** What a subgraph has added to the messages that it was given. Its prompts are not the reader's. */
  #messagesOf(subgraph: Subgraph): readonly BaseMessage[] {
    const { stored, streamed } = subgraph.messages;
    if (this.#shown.get(subgraph)?.stored !== stored) {
      const own = stored.filter(({ id, type }) => !subgraph.inherited.has(id) && type !== 'human' && type !== 'system');
      this.#shown.set(subgraph, { stored, own });
    }
    return this.#shown.get(subgraph)!.own.concat(streamed);
  }

  #transcriptOf(subgraph: Subgraph): readonly BaseMessage[] {
    return this.withNodes(this.#messagesOf(subgraph), subgraph.namespace);
  }

  #draftOf(subgraph: Subgraph, factsOf: FactsOfTranscript): SubagentDraft<BaseMessage> {
    const { revision, name, namespace } = subgraph;
    const { layout } = this.subgraphs;
    const before = this.#views.get(subgraph);
    const hasFacts = before?.factsOf === factsOf && before.layout === layout;
    if (hasFacts && before.revision === revision) return before.draft;
    const messages = this.#transcriptOf(subgraph);
    // A token changes no fact.
    const isToken = hasFacts && before.draft.natives.length === messages.length;
    const facts = isToken ? before.draft.facts : factsOf(this.#pathOf(subgraph), messages);
    const draft = { name, facts, natives: this.nest(messages, factsOf, namespace) };
    this.#views.set(subgraph, { revision, factsOf, layout, draft });
    return draft;
  }
}
