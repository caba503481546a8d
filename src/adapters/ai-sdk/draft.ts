import type { MessageDraft, ToolDraft } from '../../../runtime/adapter/draft.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ToolApproval, ToolPart, ToolState } from '../../../runtime/model/parts.js';
import { withMentions } from '../shared/mentions.js';
import { draftParts } from '../shared/projection.js';
import { joinTextBlocks, type BlockOrPart } from '../shared/text-blocks.js';
import { sourceOf, textBlocksOf, type TextOrSource } from './citations.js';
import { generatedImageOf, usageIn } from './reports.js';
import type { AiSdkMessage, AiSdkPart, AiSdkTextPart, AiSdkToolPart } from './types.js';

/** The fields of the SDK's other parts. Which of them exist follows from `type`. */
interface ContentPart extends TextOrSource {
  readonly id?: string;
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

export function isToolPart(part: AiSdkPart): part is AiSdkToolPart {
  return part?.type === 'dynamic-tool' || /^tool-/.test(part?.type);
}

export function isTextPart(part: AiSdkPart): part is AiSdkTextPart {
  return part?.type === 'text' && typeof (part as ContentPart).text === 'string';
}

/** Anthropic's provider opens each step with a `custom` part of its own, which says nothing either. */
export function isStepMark(part: AiSdkPart): boolean {
  return part?.type === 'step-start' || (part as { kind?: string })?.kind === 'anthropic.message_start';
}

function partsOf(message: AiSdkMessage | undefined): AiSdkMessage['parts'] {
  return Array.isArray(message?.parts) ? (message.parts as AiSdkMessage['parts']) : [];
}

export function callsOf(message: AiSdkMessage | undefined): AiSdkToolPart[] {
  return partsOf(message).filter(isToolPart);
}

export function hasPart(message: AiSdkMessage, matches: (part: Partial<AiSdkToolPart>) => unknown): boolean {
  return partsOf(message).some((part) => part && matches(part));
}

/** Whether a part stopped short of its end. The SDK leaves it so after a stop, and after a cut. */
export function isUnfinished(message: AiSdkMessage): boolean {
  return hasPart(message, ({ state }) => state === 'streaming' || state === 'input-streaming');
}

function draftApproval({ approval, state }: AiSdkToolPart): ToolApproval | undefined {
  // When a call's ID is repeated, the SDK leaves the earlier call's approval on the new one.
  if (!approval || (state.startsWith('input-') && approval.approved === undefined)) return undefined;
  const decided = approval.approved ? 'approved' : 'denied';
  return {
    id: approval.id,
    state: state === 'approval-requested' ? 'pending' : decided,
    automatic: approval.isAutomatic,
    reason: approval.reason ?? approval.requestReason,
  };
}

export function draftTool(part: AiSdkToolPart): ToolPart {
  return {
    type: 'tool',
    toolCallId: part.toolCallId,
    toolName: part.type === 'dynamic-tool' ? part.toolName! : part.type.slice('tool-'.length),
    // A state that this table lacks makes the record malformed, which the shared rules show as read-only.
    state: part.preliminary ? 'running' : TOOL_STATES[part.state]!,
    input: part.input,
    output: part.output,
    error: part.errorText,
    approval: draftApproval(part),
    metadata: part.toolMetadata,
  };
}

/** A tool that runs a sub-agent yields that agent's message, whole, each time that it grows. */
function isSubagentMessage(output: unknown): output is AiSdkMessage {
  return (
    isRecord(output) && output.role === 'assistant' && typeof output.id === 'string' && Array.isArray(output.parts)
  );
}

/** The output is not shown as it is, because it may hold reasoning. No decision can reach an agent that runs inside a tool. */
function draftSubagentCall(part: AiSdkToolPart, message: AiSdkMessage): ToolDraft {
  const natives = [message.id ? message : { ...message, id: 'subagent' }];
  return { ...draftTool(part), output: undefined, subagent: { natives, takesNoResponses: true } };
}

function draftCall(part: AiSdkToolPart): BlockOrPart[] {
  if (isSubagentMessage(part.output)) return [draftSubagentCall(part, part.output)];
  const picture = generatedImageOf(part);
  return picture ? [{ ...draftTool(part), output: undefined }, picture] : [draftTool(part)];
}

export function draftMessage(message: AiSdkMessage): MessageDraft {
  const blocks = textBlocksOf(message.role === 'assistant' ? (partsOf(message) as readonly ContentPart[]) : []);

  function draftPart(native: AiSdkPart): BlockOrPart | BlockOrPart[] {
    if (isToolPart(native)) return draftCall(native);
    if (isStepMark(native)) return [];
    const part = native as ContentPart;
    switch (part?.type) {
      case 'text':
        if (typeof part.text !== 'string') break;
        return blocks.get(part) ?? { type: 'text', text: part.text };
      case 'reasoning':
        return { type: 'reasoning', text: part.text, streaming: part.state === 'streaming' };
      case 'file':
        return { type: 'file', url: part.url, mediaType: part.mediaType, name: part.filename };
      case 'source-url':
      case 'source-document':
        return sourceOf(part);
      case 'reasoning-file':
        return [];
    }
    if (!/^data-/.test(part?.type)) return { type: 'unknown', raw: native };
    return { type: 'data', id: part.id, name: part.type.slice('data-'.length), data: part.data };
  }

  const parts = joinTextBlocks(draftParts<AiSdkPart, BlockOrPart>(message.parts, draftPart));
  const usage = usageIn(message);
  return {
    id: message.id,
    actor: message.role,
    parts: message.role === 'user' ? withMentions(parts, message.metadata) : parts,
    ...(usage && { usage }),
    metadata: message.metadata,
    unfinished: isUnfinished(message),
  };
}
