import type { ChatMessage } from '../../../runtime/model/message.js';
import { partsOf } from '../../../runtime/transcript.js';
import type { JoinedMessage } from './joined.js';
import { sharedLength } from './shared-length.js';

/** Where a message stands among the rows. */
interface Place {
  readonly row: number;
  /** The index of its row's first message. */
  readonly start: number;
  /** Its row has a tool call, in this message or before it. */
  readonly hasCall: boolean;
}

const lastMessages = new WeakMap<ChatMessage, ChatMessage>();

/** The owner's own object for the last message of a joined one. Any other message is returned as it is. */
export function lastMessageIn(message: ChatMessage): ChatMessage {
  return lastMessages.get(message) ?? message;
}

function isReply(message: ChatMessage | undefined): message is ChatMessage {
  return message?.actor === 'assistant' && !message.external && Array.isArray(message.parts);
}

/** A message that ended early has a note about that, and one with versions has its arrows, so a row ends or begins there. */
function canFollow(previous: ChatMessage | undefined, message: ChatMessage): boolean {
  if (!isReply(previous) || !isReply(message) || message.versions || previous.ending) return false;
  return previous.status !== 'error' && previous.status !== 'stopped' && previous.author?.name === message.author?.name;
}

/** Makes one message of each run that a backend has cut into several. Its work follows what changed, not the thread. */
export class RunJoiner {
  private readonly given: ChatMessage[] = [];
  private readonly places: Place[] = [];
  private readonly rows: JoinedMessage[] = [];

  /** The result is changed in place by the next call. */
  join(messages: readonly ChatMessage[]): readonly JoinedMessage[] {
    const { given, places, rows } = this;
    const same = sharedLength(given, messages);
    if (same === given.length && same === messages.length) return rows;
    given.length = places.length = same;
    for (const message of messages.slice(same)) {
      places.push(this.placeOf(message));
      given.push(message);
    }
    for (let index = Math.max(0, same - 1); index < given.length; index++) {
      const { row, start } = places[index]!;
      if (places[index + 1]?.row !== row) rows[row] = this.rowOf(start, index, rows[row], same);
    }
    rows.length = (places.at(-1)?.row ?? -1) + 1;
    return rows;
  }

  /** The ID of the row that draws a message. */
  rowIdOf(id: string): string {
    const place = this.places[this.given.findIndex((message) => message?.id === id)];
    return place ? this.given[place.start]!.id : id;
  }

  /** The place of the message that comes after all in `given`. */
  private placeOf(message: ChatMessage): Place {
    const previous = this.given.at(-1);
    const before = this.places.at(-1);
    const hasCall = partsOf(message).some((part) => part?.type === 'tool');
    const onlyThought = () => partsOf(previous).at(-1)?.type === 'reasoning';
    if (before && canFollow(previous, message) && (before.hasCall || hasCall || onlyThought()))
      return { ...before, hasCall: before.hasCall || hasCall };
    return { row: before ? before.row + 1 : 0, start: this.given.length, hasCall };
  }

  /** The row of the messages from `start` to `end`. Those before `same` are as they were when `old` was made. */
  private rowOf(start: number, end: number, old: JoinedMessage | undefined, same: number): JoinedMessage {
    const [first, last] = [this.given[start]!, this.given[end]!];
    if (start === end) return last;
    const keepsEarlier = end <= same && old?.earlier?.length === end - start;
    if (keepsEarlier && lastMessageIn(old) === last) return old;
    const earlier = keepsEarlier ? old.earlier : this.given.slice(start, end);
    const joined = { ...last, id: first.id, versions: first.versions, earlier, lastId: last.id };
    lastMessages.set(joined, last);
    return joined;
  }
}
