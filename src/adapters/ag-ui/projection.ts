import type { ContentPart, Message, ToolMessage } from '@ag-ui/client';
import type { MessageDraft, PartDraft, ProjectionOptions } from '../../../runtime/adapter/draft.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import { activityOf, callOf, fileOf, filesIn, outputOf, recordAt, replyTextOf } from '../shared/ag-ui-wire/content.js';
import { projectInterrupted, type InterruptedState } from '../shared/ag-ui-wire/requests.js';
import { withMentions } from '../shared/mentions.js';
import { draftParts } from '../shared/projection.js';
import { readInterrupt } from './emitters/index.js';
import { createSubagentNester, type NestedMessage, type StartedSubagent } from './subagents.js';

const ACTORS: Partial<Record<string, ChatActor>> = { user: 'user', system: 'system', developer: 'system' };

function contentOf(content: string | readonly ContentPart[] | undefined): PartDraft[] {
  if (!content) return [];
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return draftParts(content, (part): PartDraft => {
    if (part.type === 'text') return { type: 'text', text: part.text, ...(part.id && { id: part.id }) };
    return part.source ? fileOf(part) : { type: 'unknown', raw: part };
  });
}

/** LangGraph's `error` is the word "error", with the cause in the content. Mastra marks no failure, and sends `{ error }` as the content. */
function resultOf({ toolCallId, error: marked, content }: ToolMessage): PartDraft[] {
  const output = outputOf(content);
  const { error: reported, ...rest } = recordAt(output);
  const isOnlyError = typeof reported === 'string' && !Object.keys(rest).length;
  const cause = marked === 'error' && typeof content === 'string' && content;
  const error = cause || marked || (isOnlyError && reported);
  if (error) return [{ type: 'tool-result', toolCallId, state: 'error', error }];
  return [{ type: 'tool-result', toolCallId, state: 'output', output }, ...filesIn(content)];
}

function partsOf(message: NestedMessage): PartDraft[] {
  switch (message.role) {
    case 'user':
      return withMentions(contentOf(message.content), message.metadata);
    case 'system':
    case 'developer':
      return contentOf(message.content);
    case 'assistant':
      return [
        ...(message.content && typeof message.content === 'string'
          ? replyTextOf(message.content)
          : contentOf(message.content)),
        ...draftParts(message.toolCalls ?? [], (call) => {
          const subagent = message.subagents?.get(call.id);
          return { ...callOf(call.id, call.function?.name, call.function?.arguments), ...(subagent && { subagent }) };
        }),
      ];
    case 'tool':
      return resultOf(message);
    case 'reasoning':
      return [{ type: 'reasoning', text: message.content }];
    case 'activity':
      return [activityOf(message.activityType, message.content)];
    default:
      return [{ type: 'unknown', raw: message }];
  }
}

function draft(message: NestedMessage): MessageDraft {
  const { id, role, metadata, authorName: name } = message;
  return {
    id,
    actor: ACTORS[role] ?? 'assistant',
    parts: partsOf(message),
    ...(metadata && { metadata }),
    ...(name && { author: { name } }),
  };
}

export const projection = { draft, subagentsShareThread: true };

export function projectionWith(started: () => readonly StartedSubagent[]) {
  return { ...projection, nest: createSubagentNester(started) };
}

export interface AgUiProjectedState extends InterruptedState<Message> {
  /** The thread's `SUBAGENT_STARTED` events. */
  readonly subagents?: readonly StartedSubagent[];
}

/** An agent's messages and open interrupts as Ghost's messages. It keeps no state between calls. */
export function projectAgUi(state: AgUiProjectedState, options?: ProjectionOptions<Message>): readonly ChatMessage[] {
  return projectInterrupted(
    { projection: projectionWith(() => state.subagents ?? []), read: readInterrupt },
    state,
    options,
  );
}
