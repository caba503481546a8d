import type { EveMessage, EveMessagePart, EveToolPart } from 'eve/client';
import { APPROVE_OPTION_ID, DENY_OPTION_ID } from 'eve/events';
import type { MessageDraft } from '../../../runtime/adapter/draft.js';
import type { ChatPart, InputRequestPart, ToolApproval, ToolState } from '../../../runtime/model/parts.js';
import { withoutNote } from '../shared/mentions.js';
import { draftParts } from '../shared/projection.js';
import { replyTextParts } from '../shared/think-tags.js';

type Interaction = NonNullable<EveToolPart['interaction']>;

const TOOL_STATES: Readonly<Record<EveToolPart['state'], ToolState>> = {
  streaming: 'input-streaming',
  requested: 'input',
  approval: 'input',
  blocked: 'input',
  running: 'running',
  completed: 'output',
  failed: 'error',
  rejected: 'cancelled',
  cancelled: 'cancelled',
};

/** An open interaction may carry this client's own answer, which counts for nothing until the server settles it. */
function questionOf({ interactionId, request, status, outcome, answer }: Interaction): InputRequestPart {
  const options = request.options?.map(({ id, label, description }) => ({ value: id, label, description }));
  const given = status === 'open' ? undefined : (answer?.optionId ?? answer?.text);
  const answered = outcome === 'accepted' || outcome === 'declined';
  return {
    type: 'input-request',
    id: interactionId,
    requestId: interactionId,
    revision: 0,
    prompt: request.prompt,
    ...(options?.length && {
      fields: [{ name: 'answer', type: 'choice', required: true, options, allowOther: request.allowFreeform }],
    }),
    state: status === 'open' ? 'pending' : answered ? 'answered' : 'cancelled',
    ...(answered && given !== undefined && { values: { answer: given } }),
  };
}

/** Signing in happens on another site, so it is a notice with a link, and nothing to answer. */
function signInOf({ interactionId: id, request, status, outcome }: Interaction): ChatPart[] {
  const { displayName, name, url, userCode, instructions } = request.signIn ?? {};
  const label = [request.prompt, instructions, userCode].filter(Boolean).join(' ');
  const ending = outcome === 'accepted' ? 'complete' : outcome === 'failed' ? 'error' : 'cancelled';
  const notice: ChatPart = { type: 'activity', id, label, state: status === 'open' ? 'pending' : ending };
  if (status !== 'open' || !url) return [notice];
  return [notice, { type: 'source', id: `${id}:link`, url, title: displayName ?? name }];
}

/** The server holds one answer of several until the rest are in. The call no longer waiting shows that it has it. */
function interactionOf({ state, interaction }: EveToolPart): Interaction | undefined {
  if (interaction?.status !== 'open' || !interaction.answer || state === 'approval' || state === 'blocked')
    return interaction;
  const { optionId } = interaction.answer;
  if (interaction.request.kind !== 'approval' || optionId === APPROVE_OPTION_ID)
    return { ...interaction, status: 'settled', outcome: 'accepted' };
  return optionId === DENY_OPTION_ID ? { ...interaction, status: 'settled', outcome: 'declined' } : interaction;
}

/** A request that was withdrawn, interrupted or left to expire was never decided. */
function approvalOf({ callId, state }: EveToolPart, interaction: Interaction | undefined): ToolApproval | undefined {
  const asked = interaction?.request.kind === 'approval' ? interaction : undefined;
  if (!asked) return state === 'rejected' ? { id: callId, state: 'denied', automatic: true } : undefined;
  const { interactionId: id, status, outcome, reason, answer } = asked;
  if (status === 'open') return { id, state: 'pending' };
  if (outcome === 'declined') return { id, state: 'denied', reason: answer?.text ?? reason };
  return outcome === 'accepted' ? { id, state: 'approved' } : undefined;
}

function toolPartsOf(call: EveToolPart): ChatPart[] {
  const { callId, name, input, output, error } = call;
  const interaction = interactionOf(call);
  const approval = approvalOf(call, interaction);
  const tool: ChatPart = {
    type: 'tool',
    toolCallId: callId,
    toolName: name,
    state: TOOL_STATES[call.state],
    input,
    ...(output !== undefined && { output }),
    ...(error && { error: error.message }),
    ...(approval && { approval }),
  };
  if (interaction?.request.kind !== 'question') return [tool];
  // The built-in question tool says nothing that its question does not.
  return name === 'ask_question' ? [questionOf(interaction)] : [tool, questionOf(interaction)];
}

function partsOf(part: EveMessagePart, role: EveMessage['role']): ChatPart | ChatPart[] {
  switch (part.type) {
    case 'text': {
      const text = { type: 'text', id: part.id, text: part.text } as const;
      if (role === 'user') return { ...text, ...withoutNote(part.text) };
      const isReply = role === 'assistant' && typeof part.text === 'string';
      return isReply ? replyTextParts(text, part.state === 'streaming') : text;
    }
    case 'reasoning':
      return { type: 'reasoning', id: part.id, text: part.text, streaming: part.state === 'streaming' };
    case 'file':
      return { type: 'file', url: part.url, mediaType: part.mediaType, name: part.filename, size: part.size };
    case 'tool':
      return toolPartsOf(part);
    case 'interaction':
      return part.request.kind === 'sign-in' ? signInOf(part) : questionOf(part);
    default:
      return { type: 'unknown', raw: part };
  }
}

/** Whether this is a message of the user's that no turn took. */
export function isUnsent(message: EveMessage): boolean {
  return message?.metadata?.status === 'failed';
}

const queuedCopies = new WeakMap<EveMessage, EveMessage>();

/** Marks the user's messages that follow a reply of the turn under way. The agent reads them when its step has ended. */
export function withQueued(messages: readonly EveMessage[], turnId: string | undefined): readonly EveMessage[] {
  if (!turnId || messages.at(-1)?.role !== 'user') return messages;
  const reply = messages.findLastIndex(({ role }) => role === 'assistant');
  if (messages[reply]?.metadata?.turnId !== turnId) return messages;
  const queued = messages.slice(reply + 1).map((message) => {
    if (!queuedCopies.has(message)) queuedCopies.set(message, Object.assign({ isQueued: true }, message));
    return queuedCopies.get(message)!;
  });
  return [...messages.slice(0, reply + 1), ...queued];
}

/** eve's own status is left out: it says `streaming` while a person is awaited, and `complete` after a failure. */
export function draftOf(message: EveMessage): MessageDraft {
  const { id, role, parts, metadata } = message;
  const result: ChatPart[] =
    metadata?.result === undefined ? [] : [{ type: 'data', id: 'result', name: 'result', data: metadata.result }];
  return {
    id,
    actor: role,
    parts: [...draftParts(parts, (part) => partsOf(part, role)), ...result],
    ...('isQueued' in message && { status: 'queued' }),
    ...(isUnsent(message) && { delivery: 'failed' }),
  };
}
