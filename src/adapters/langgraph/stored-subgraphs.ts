// A graph's state does not name the subgraphs that its calls ran, and the server lists them only by namespace. So a page that
// has seen one notes it in the thread's metadata.

import type { BaseMessage } from '@langchain/core/messages';
import { deepEqual, isRecord } from '../../../runtime/equal.js';
import { asText } from '../shared/loose-values.js';
import { callsOf, isToolMessage, openCalls } from './messages.js';
import { interruptsOf, type State } from './records.js';
import type { ServerThread } from './server.js';
import { parentOf, type CallReference, type Subgraphs } from './subgraphs.js';

/** Each subgraph has a key of its own, because the server merges metadata by key, whichever tab writes it. */
const KEY_PREFIX = 'ghost_subgraph:';
/** The tool with which Deep Agents starts a sub-agent. */
const TASK_TOOL = 'task';
/** How many checkpoints are searched for the sub-agents of runs that no page has watched. */
const SEARCHED_CHECKPOINTS = 50;

/** How long the end of a run waits for its notes. A client of the application's own retries a blocked request for far longer. */
const NOTE_WAIT_MS = 1000;

type Task = State['tasks'][number];

const namespaceOf = ({ name, id }: Task) => `${name}:${id}`;

/** The tasks that wait for the reader and may run a subgraph. A middleware's node runs none. */
function pausedTasksOf(state: State | undefined): Task[] {
  return (state?.tasks ?? []).filter(
    (task) => !/Middleware\./.test(task.name) && interruptsOf({ ...state!, tasks: [task] }).length,
  );
}

function isCallReference(value: unknown): value is CallReference {
  return isRecord(value) && typeof value.messageId === 'string' && typeof value.toolCallId === 'string';
}

export function createStoredSubgraphs(server: ServerThread, subgraphs: Subgraphs) {
  /** The call of each namespace, as the server has it. */
  const noted = new Map<string, CallReference>();
  let hasSearched = false;

  /** A failure leaves the call without its transcript, and a request of that subgraph is then asked as a question. */
  async function read(namespace: string, around: readonly BaseMessage[], call?: CallReference): Promise<void> {
    const before = subgraphs.get(namespace)?.revision;
    const state = await server.subgraphState(namespace).catch(() => undefined);
    const messages = server.messagesIn(state?.values);
    // The stream may have brought something newer meanwhile.
    if (!messages || subgraphs.get(namespace)?.revision !== before) return;
    const subgraph = subgraphs.store(namespace, messages, around);
    subgraph.name ??= asText(state!.metadata?.lc_agent_name);
    if (call) subgraphs.place(subgraph, call);
    await readPaused(state, namespace);
    await readNoted(messages, namespace);
  }

  /** The messages up to a call's own. */
  const upTo = (messages: readonly BaseMessage[], { messageId }: CallReference) =>
    messages.slice(0, messages.findLastIndex(({ id }) => id === messageId) + 1);

  /** Reads the subgraphs under `parent` that these messages' calls started. */
  async function readNoted(messages: readonly BaseMessage[], parent: string): Promise<void> {
    const ids = new Set(messages.map(({ id }) => id));
    // The node that a call was made in may have ended, and passed its messages on.
    const ownerOf = (namespace: string): string =>
      !namespace || noted.has(namespace) || subgraphs.get(namespace) ? namespace : ownerOf(parentOf(namespace));
    const wanted = [...noted].filter(
      ([namespace, { messageId }]) =>
        !subgraphs.get(namespace) && ownerOf(parentOf(namespace)) === parent && ids.has(messageId),
    );
    await Promise.all(wanted.map(([namespace, call]) => read(namespace, upTo(messages, call), call)));
  }

  /** Reads the subgraphs whose interrupts a state lists. */
  async function readPaused(state: State | undefined, parent = ''): Promise<void> {
    const messages = server.messagesIn(state?.values) ?? [];
    const namespaces = pausedTasksOf(state).map((task) => (parent ? `${parent}|` : '') + namespaceOf(task));
    subgraphs.endNodes(parent, (namespace) => namespaces.includes(namespace));
    await Promise.all(namespaces.map((namespace) => read(namespace, messages, noted.get(namespace))));
  }

  /** A finished task has its call's result, which ties the two together. */
  async function search(messages: readonly BaseMessage[]): Promise<void> {
    const known = new Set(
      [...noted.values(), ...subgraphs.all.flatMap(({ call }) => call ?? [])].map((call) =>
        JSON.stringify([call.messageId, call.toolCallId]),
      ),
    );
    const isUnknown = (messageId: string | undefined, { id, name }: { id?: string; name: string }) =>
      name === TASK_TOOL && !known.has(JSON.stringify([messageId, id]));
    if (!messages.some((message) => callsOf(message).some((call) => isUnknown(message.id, call)))) return;
    for (const state of await server.historyPage(SEARCHED_CHECKPOINTS).catch(() => [])) {
      const around = server.messagesIn(state.values) ?? [];
      const caller = around.findLast((message) => !isToolMessage(message));
      for (const task of state.tasks ?? []) {
        const [result, ...others] = server.messagesIn(task.result)?.filter(isToolMessage) ?? [];
        const call = caller && !others.length && callsOf(caller).find(({ id }) => id === result?.tool_call_id);
        if (call && isUnknown(caller.id, call))
          noted.set(namespaceOf(task), { messageId: caller.id!, toolCallId: call.id! });
      }
    }
  }

  async function readNotes(): Promise<void> {
    const metadata = await server.metadata().catch(() => undefined);
    for (const [key, call] of Object.entries(metadata ?? {})) {
      if (key.startsWith(KEY_PREFIX) && isCallReference(call)) noted.set(key.slice(KEY_PREFIX.length), call);
    }
  }

  return {
    /** Call it before a state shows: the sub-agents that it waits for hold the calls that the reader is asked about. */
    async readWaiting(state: State | undefined): Promise<void> {
      const messages = server.messagesIn(state?.values) ?? [];
      if (pausedTasksOf(state).length && openCalls(messages).length) await readNotes();
      await readPaused(state);
    },

    /** Reads the transcripts of the calls that have ended. Tells whether it found any. */
    async readEnded(messages: readonly BaseMessage[]): Promise<boolean> {
      const { layout } = subgraphs;
      if (!messages.some((message) => callsOf(message).length)) return false;
      await readNotes();
      if (!hasSearched) await search(messages);
      hasSearched = true;
      await readNoted(messages, '');
      return layout !== subgraphs.layout;
    },

    /** Notes the subgraphs that the server has no note of. A proxy need not allow that. */
    async note(): Promise<void> {
      const fresh = subgraphs.all.filter(({ namespace, call }) => call && !deepEqual(noted.get(namespace), call));
      if (!fresh.length) return;
      const entries = fresh.map(({ namespace, call }) => [namespace, call!] as const);
      const metadata = Object.fromEntries(entries.map(([namespace, call]) => [KEY_PREFIX + namespace, call]));
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, NOTE_WAIT_MS);
        void server
          .addMetadata(metadata)
          .then(() => entries.forEach(([namespace, call]) => noted.set(namespace, call)))
          // The next run's end tries again.
          .catch(() => {})
          .then(() => {
            clearTimeout(timer);
            resolve();
          });
      });
    },
  };
}
