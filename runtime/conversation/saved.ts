import type { MessageFacts } from '../adapter/facts.js';
import { isRecord } from '../equal.js';
import { refuse } from '../error.js';
import type { ChatFailure } from '../model/commands.js';
import type { MessageStatus } from '../model/message.js';
import type { ToolApproval } from '../model/parts.js';
import type { Fork, KeptFacts, Thread } from './kept.js';
import type { OutsideMessage } from './outside.js';

export const SAVED_VERSION = 1;

type Entries<Value> = readonly (readonly [id: string, value: Value])[];

interface SavedFork<Native> {
  readonly shown: number;
  readonly others: readonly (SavedMessages<Native> & { readonly state: object })[];
}

type SavedFacts<Native> = Omit<KeptFacts<Native>, 'approvals' | 'edits' | 'replies'> & {
  readonly approvals?: Entries<ToolApproval>;
  readonly edits?: SavedFork<Native>;
  readonly replies?: SavedFork<Native>;
};

interface SavedMessages<Native> {
  /** The SDK's own records. */
  readonly messages: readonly Native[];
  /** What the SDK does not record, by message ID: endings, decisions and the other versions. */
  readonly facts?: Entries<SavedFacts<Native>>;
  readonly failure?: ChatFailure;
}

/** Plain JSON that brings a thread back after a reload. An adapter's own state stands beside these fields. */
export interface SavedThread<Native> extends SavedMessages<Native> {
  /** The format's version. The first release wrote none, which is version 0. */
  readonly version?: number;
  readonly threadId: string;
  /** Messages from outside that had not joined the thread yet. */
  readonly appended?: readonly OutsideMessage[];
}

/** Version 0 had `endings` for the AI SDK, and `notes`, which are facts, for AG-UI and TanStack AI. */
interface SavedVersion0<Native> extends SavedThread<Native> {
  readonly endings?: Entries<MessageStatus>;
  readonly notes?: Entries<SavedFacts<Native>>;
}

function saveFork<Native>({ shown, others }: Fork<Native>): SavedFork<Native> {
  return { shown, others: others.map((version) => ({ ...saveMessages(version), state: version.state })) };
}

function saveFacts<Native>({ approvals, edits, replies, ...plain }: KeptFacts<Native>): SavedFacts<Native> {
  return {
    ...plain,
    ...(approvals && { approvals: [...approvals] }),
    ...(edits && { edits: saveFork(edits) }),
    ...(replies && { replies: saveFork(replies) }),
  };
}

/** Facts are immutable, so each is converted once, and whoever stores a thread can tell by reference what has changed. */
const savedFacts = new WeakMap<object, object | undefined>();
const openedFacts = new WeakMap<object, object>();

function saveEntry<Native>([id, fact]: readonly [string, KeptFacts<Native>]): Entries<SavedFacts<Native>> {
  if (!savedFacts.has(fact))
    savedFacts.set(fact, Object.values(fact).some((value) => value !== undefined) ? saveFacts(fact) : undefined);
  const saved = savedFacts.get(fact);
  return saved ? [[id, saved]] : [];
}

function openEntry<Native>([id, saved]: readonly [string, SavedFacts<Native>]): [string, KeptFacts<Native>] {
  const fact = openedFacts.get(saved) ?? openFacts(saved);
  openedFacts.set(saved, fact);
  savedFacts.set(fact, saved);
  return [id, fact];
}

function saveMessages<Native>({ messages, facts, failure }: Thread<Native>): SavedMessages<Native> {
  return { messages, facts: [...facts].flatMap(saveEntry), ...(failure && { failure }) };
}

export function saveThread<Native>(
  threadId: string,
  thread: Thread<Native>,
  appended: readonly OutsideMessage[],
): SavedThread<Native> {
  return {
    ...thread.state,
    version: SAVED_VERSION,
    threadId,
    ...saveMessages(thread),
    ...(appended.length && { appended }),
  };
}

function openFork<Native>({ shown, others }: SavedFork<Native>): Fork<Native> {
  if (!Number.isInteger(shown) || shown < 0 || shown > others.length) throw new RangeError('A version is missing.');
  return { shown, others: others.map((version) => openMessages(version, version.state)) };
}

function openFacts<Native>({ approvals, edits, replies, ...plain }: SavedFacts<Native>): KeptFacts<Native> {
  return {
    ...plain,
    ...(approvals && { approvals: new Map(approvals) }),
    ...(edits && { edits: openFork(edits) }),
    ...(replies && { replies: openFork(replies) }),
  };
}

function openMessages<Native>({ messages, facts = [], failure }: SavedMessages<Native>, state: object): Thread<Native> {
  return { messages: [...messages], facts: new Map(facts.map(openEntry)), failure, state };
}

function fromVersion0<Native>({ endings = [], notes = [], ...saved }: SavedVersion0<Native>): SavedThread<Native> {
  return {
    ...saved,
    facts: [...notes, ...endings.map(([id, status]): [string, MessageFacts & SavedFacts<Native>] => [id, { status }])],
  };
}

/** Reads any version up to this one. It refuses a value that would bring one thread's approvals into another. */
export function openSaved<Native>(saved: SavedThread<Native>, wantedId: string | undefined) {
  if (!isRecord(saved) || typeof saved.threadId !== 'string' || !Array.isArray(saved.messages)) {
    refuse('invalid', 'Give `saved` what `save()` returned. If you stored it as text, parse it first.');
  }
  if ((saved.version ?? 0) > SAVED_VERSION) {
    refuse(
      'invalid',
      `\`saved\` has format version ${saved.version}, which a newer Ghost UI wrote. Upgrade to open it.`,
    );
  }
  if (wantedId && saved.threadId !== wantedId) {
    refuse('invalid', `\`saved\` belongs to thread ${saved.threadId}, not ${wantedId}. Keep one for each thread.`);
  }
  try {
    const {
      version,
      threadId,
      messages,
      facts,
      failure,
      appended = [],
      ...state
    } = saved.version ? saved : fromVersion0(saved);
    return { version, threadId, appended: [...appended], thread: openMessages({ messages, facts, failure }, state) };
  } catch {
    return refuse('invalid', '`saved` is damaged. Give it exactly what `save()` returned.');
  }
}
