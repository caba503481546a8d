import type { MessageDraft } from '../../../runtime/adapter/draft.js';
import { isRecord } from '../../../runtime/equal.js';
import type {
  ChatPart,
  InputField,
  InputRequestPart,
  InputValues,
  ToolApproval,
  ToolPart,
  ToolState,
} from '../../../runtime/model/parts.js';
import { draftParts } from '../shared/projection.js';
import { citeText, unlistedSources, type AiSdkCitation } from './citations.js';
import type { AiSdkMessage, AiSdkPart, AiSdkToolPart } from './types.js';

/** The fields of the SDK's other parts. Which of them exist follows from `type`. */
interface ContentPart extends AiSdkPart {
  readonly id?: string;
  readonly text: string;
  readonly state?: string;
  readonly citations?: readonly AiSdkCitation[];
  readonly sourceId: string;
  readonly url?: string;
  readonly title?: string;
  readonly mediaType: string;
  readonly filename?: string;
  readonly data?: unknown;
}

const TOOL_STATES: Readonly<Record<string, ToolState>> = {
  'input-streaming': 'input-streaming',
  'input-available': 'input',
  'approval-requested': 'approval',
  'approval-responded': 'approval',
  'output-available': 'output',
  'output-error': 'error',
  'output-denied': 'cancelled',
};

/** The SDK has no state for a call that was never decided, so this error stands for one. */
export const UNDECIDED = 'The user moved on without deciding, so the tool did not run.';

export function isToolPart(part: AiSdkPart): part is AiSdkToolPart {
  return part?.type === 'dynamic-tool' || /^tool-/.test(part?.type);
}

/** Whether a part stopped short of its end. The SDK leaves it so after a stop, and after a cut. */
export function isUnfinished({ parts }: AiSdkMessage): boolean {
  return (
    Array.isArray(parts) &&
    parts.some((part?: ContentPart) => part?.state === 'streaming' || part?.state === 'input-streaming')
  );
}

function draftApproval({ approval, state }: AiSdkToolPart): ToolApproval | undefined {
  if (!approval) return undefined;
  const decided = approval.approved ? 'approved' : 'denied';
  return {
    id: approval.id,
    state: state === 'approval-requested' ? 'pending' : decided,
    automatic: approval.isAutomatic,
    reason: approval.reason ?? approval.requestReason,
  };
}

function draftTool(part: AiSdkToolPart): ToolPart {
  const undecided = part.errorText === UNDECIDED;
  return {
    type: 'tool',
    toolCallId: part.toolCallId,
    toolName: part.type === 'dynamic-tool' ? part.toolName! : part.type.slice('tool-'.length),
    // A state that this table lacks makes the record malformed, which the shared rules show as read-only.
    state: undecided ? 'cancelled' : part.preliminary ? 'running' : TOOL_STATES[part.state]!,
    input: part.input,
    output: part.output,
    error: undecided ? undefined : part.errorText,
    approval: draftApproval(part),
  };
}

export function draftMessage(message: AiSdkMessage): MessageDraft {
  const cited: AiSdkCitation[] = [];
  let texts = 0;

  function draftPart(native: AiSdkPart): ChatPart | ChatPart[] {
    if (isToolPart(native)) return draftTool(native);
    const part = native as ContentPart;
    switch (part?.type) {
      case 'text':
        if (typeof part.text !== 'string') break;
        cited.push(...(part.citations ?? []));
        return citeText(`text-${texts++}`, part.text, part.citations ?? []);
      case 'reasoning':
        return { type: 'reasoning', text: part.text, streaming: part.state === 'streaming' };
      case 'file':
        return { type: 'file', url: part.url, mediaType: part.mediaType, name: part.filename };
      case 'source-url':
      case 'source-document':
        return { type: 'source', id: part.sourceId, url: part.url, title: part.title };
      case 'reasoning-file':
      case 'step-start':
        return [];
    }
    if (!/^data-/.test(part?.type)) return { type: 'unknown', raw: native };
    return { type: 'data', id: part.id, name: part.type.slice('data-'.length), data: part.data };
  }

  const parts = draftParts(message.parts, draftPart);
  return {
    id: message.id,
    actor: message.role,
    parts: cited.length ? [...parts, ...unlistedSources(parts, cited)] : parts,
    metadata: message.metadata,
    unfinished: isUnfinished(message),
  };
}

/** Reads a call of one of the `questionTools` as a question. */
export function questionOf({ toolCallId, toolName, state, input, output }: ToolPart): InputRequestPart | undefined {
  if (state === 'input-streaming' || state === 'approval') return undefined;
  const { prompt, question, fields } = isRecord(input) ? input : {};
  const text = prompt ?? question;
  const open = state === 'input' || state === 'running';
  return {
    type: 'input-request',
    requestId: toolCallId,
    revision: 0,
    prompt: typeof text === 'string' ? text : toolName,
    fields: Array.isArray(fields) ? (fields as InputField[]) : undefined,
    state: open ? 'pending' : state === 'output' ? 'answered' : 'cancelled',
    values: isRecord(output) ? (output as InputValues) : undefined,
  };
}
