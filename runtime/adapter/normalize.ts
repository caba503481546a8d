import { isRecord } from '../equal.js';
import { isRevision } from '../guards/requests.js';
import type { ChatMessage, MessageStatus, ReplyEnding } from '../model/message.js';
import type { ChatPart } from '../model/parts.js';
import type { MessageDraft, PartDraft, ProjectionOptions, SubagentDraft, ToolDraft, ToolResultDraft } from './draft.js';
import type { Facts, MessageFacts } from './facts.js';
import { isWellFormed, settleTool, type TurnPosition } from './tools.js';

/** What a sub-agent's messages take from the call that started it. */
export interface CallerState {
  /** The backend takes no response to their requests. */
  readonly expired?: boolean;
  /** The run ended without finishing the call. */
  readonly interrupted?: boolean;
}

/** All that a message's projection depends on, beside its draft and the options. */
export interface MessageContext extends CallerState {
  readonly facts?: MessageFacts;
  readonly position: TurnPosition;
  readonly isLast: boolean;
  /** Results for this message's calls. */
  readonly results: readonly ToolResultDraft[];
  /** This message's results that no call has claimed. */
  readonly orphans: readonly ToolResultDraft[];
  readonly approvalsExpire: boolean;
  /** The whole thread's facts, for a message whose sub-agents' facts are among them. */
  readonly threadFacts?: Facts;
}

/** Gives the transcript of one of a message's sub-agents. `key` tells it from the message's others. */
export type ProjectSubagent = (
  key: string,
  subagent: SubagentDraft,
  run: CallerState & { readonly running: boolean },
) => readonly ChatMessage[];

const QUESTION_STATES: readonly unknown[] = ['pending', 'answered', 'cancelled'];

type Outcome = Pick<ChatMessage, 'ending'> & { readonly status: MessageStatus };

const STATUS_OF_ENDING: Partial<Record<ReplyEnding, MessageStatus>> = {
  stopped: 'stopped',
  failed: 'error',
  disconnected: 'error',
};
const ENDING_OF_STATUS: Partial<Record<MessageStatus, Outcome['ending']>> = { stopped: 'stopped', error: 'failed' };

/** A record may give a reply's ending or only its status. Each implies the other. */
export function outcomeOf({ status, ending }: Pick<ChatMessage, 'status' | 'ending'> = {}): Outcome | undefined {
  if (ending) return { ending, status: STATUS_OF_ENDING[ending] ?? 'complete' };
  return status && { status, ending: ENDING_OF_STATUS[status] };
}

function outcomeWithoutRecord(streams: boolean, unfinished = false): Outcome {
  if (streams) return { status: 'streaming' };
  return unfinished ? { status: 'error', ending: 'disconnected' } : { status: 'complete' };
}

/** Applies the rules that every adapter shares. A record that held only merged results or hidden reasoning gives no message. */
export function normalizeMessage<Native>(
  native: Native,
  { unfinished, createdAt, ...draft }: MessageDraft,
  { facts, position, isLast, results, orphans, approvalsExpire, ...caller }: MessageContext,
  options: ProjectionOptions<Native>,
  projectSubagent: ProjectSubagent,
): ChatMessage | undefined {
  const streams = position === 'live' && isLast && draft.actor === 'assistant';
  const { status, ending } = outcomeOf(facts) ?? outcomeOf(draft) ?? outcomeWithoutRecord(streams, unfinished);
  const interrupted = !!caller.interrupted || status === 'stopped' || status === 'error';
  const expired = !!caller.expired || (approvalsExpire && position === 'past');
  const resultOf = new Map(results.map((result) => [result.toolCallId, result]));
  let texts = 0;
  let subagents = 0;

  function normalizeTool({ subagent, ...call }: ToolDraft): ChatPart {
    if (!isWellFormed(call)) return { type: 'unknown', raw: call };
    const question = facts?.questions?.find(({ id }) => id === call.toolCallId);
    if (question) return question;
    const approval = facts?.approvals?.get(call.toolCallId);
    const tool = settleTool(call, {
      result: resultOf.get(call.toolCallId),
      approval,
      position,
      interrupted,
      expired,
    });
    if (!subagent) return options.mapInputRequest?.(tool, native) ?? tool;
    const messages = projectSubagent(`${tool.toolCallId}:${subagents++}`, subagent, {
      running: position === 'live' && tool.state === 'running',
      interrupted,
      expired: expired || subagent.takesNoResponses,
    });
    return { ...tool, messages, ...(subagent.name && { agent: subagent.name }) };
  }

  function normalizePart(part: PartDraft): ChatPart | readonly ChatPart[] {
    if (!isRecord(part)) return { type: 'unknown', raw: part };
    switch (part.type) {
      case 'text':
        if (typeof part.text !== 'string') return { type: 'unknown', raw: part };
        // Named texts count too, so that a restored projection can grow without repeating an ID.
        texts++;
        return part.id === undefined ? { ...part, id: `text-${texts - 1}` } : part;
      case 'reasoning':
        if (options.classifyReasoning?.(part, native) !== 'summary') return [];
        return part.streaming && status !== 'streaming' ? { ...part, streaming: false } : part;
      case 'tool':
        return normalizeTool(part);
      case 'tool-result':
        return orphans.includes(part) ? { type: 'unknown', raw: part } : [];
      case 'data': {
        const mapped = options.mapInputRequest?.(part, native) ?? options.mapData?.(part, native);
        return mapped === undefined ? part : (mapped ?? []);
      }
      default:
        return part;
    }
  }

  function settleQuestion(part: ChatPart): ChatPart {
    if (part?.type !== 'input-request') return part;
    if (!part.requestId || !isRevision(part.revision) || !QUESTION_STATES.includes(part.state))
      return { type: 'unknown', raw: part };
    return expired && part.state === 'pending' ? { ...part, state: 'cancelled' } : part;
  }

  const activity = (options.activityEvents ?? []).flatMap(({ messageId, ...event }): ChatPart[] =>
    messageId === draft.id ? [{ ...event, type: 'activity' }] : [],
  );
  const own = [...draft.parts, ...(facts?.parts ?? [])];
  const parts = [...activity, ...own.flatMap(normalizePart)].map(settleQuestion);
  const leavesNothing = (part: PartDraft) =>
    part?.type === 'tool-result' || (part?.type === 'reasoning' && status === 'complete' && !ending);
  if (!parts.length && own.length && own.every(leavesNothing)) return undefined;
  const author = options.mapAuthor?.(native) ?? draft.author;
  const delivery = options.mapDelivery?.(native) ?? draft.delivery ?? facts?.delivery;
  const dated = createdAt !== undefined && createdAt !== null && !Number.isNaN(new Date(createdAt).getTime());
  return {
    ...draft,
    status,
    parts,
    ...(ending && { ending }),
    ...(facts?.usage && { usage: facts.usage }),
    ...(dated && { createdAt }),
    ...(author && { author }),
    ...(delivery && { delivery }),
  };
}
