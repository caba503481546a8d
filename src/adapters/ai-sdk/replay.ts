// A server replays its latest run from the start. That run may have continued a reply, or be older than the one that was cut.

import type { UIMessageChunk } from 'ai';
import { createId } from '../../../runtime/id.js';
import type { Messages } from './binding.js';
import type { Chunks } from './chunks.js';
import { callsOf } from './draft.js';
import type { AiSdkMessage } from './types.js';

export interface Replay {
  /** The thread as the replayed run found it. Its last message is the reply to continue. */
  readonly messages: Messages;
  readonly chunks: Chunks;
  /** The reply as it was cut. */
  readonly replaced?: AiSdkMessage;
}

/** Whether the chunk shows that the run is the one that follows `kept`, or one that made `kept`'s requests. */
function verdictOf(chunk: UIMessageChunk, kept: AiSdkMessage): 'follows' | 'older' | undefined {
  const call = 'toolCallId' in chunk && callsOf(kept).find(({ toolCallId }) => toolCallId === chunk.toolCallId);
  if (!call) return undefined;
  if (chunk.type === 'tool-approval-request') return chunk.approvalId === call.approval?.id ? 'older' : undefined;
  if (chunk.type === 'tool-input-available') return call.approval ? undefined : 'older';
  return chunk.type.startsWith('tool-output-') && call.state === 'approval-responded' ? 'follows' : undefined;
}

/**
 * Reads as much of a replay as it takes to place it, and gives nothing for one whose run is already in a version of the thread.
 * `reply` is the thread's last message if a run wrote that, and its first `inherited` parts are from before its last run.
 */
export async function placeReplay(
  chunks: Chunks,
  messages: Messages,
  reply: AiSdkMessage | undefined,
  inherited: number,
  hasMessage: (messageId: string) => boolean,
): Promise<Replay | undefined> {
  const seen: UIMessageChunk[] = [];
  async function peek(): Promise<UIMessageChunk | undefined> {
    const { value } = await chunks.next();
    if (value) seen.push(value);
    return value ?? undefined;
  }
  async function* all(): Chunks {
    yield* seen;
    yield* chunks;
  }

  const first = await peek();
  const id = first?.type === 'start' ? first.messageId : undefined;
  // A repeated ID was given a number.
  const isOfReply = reply && (!id || inherited > 0 || reply.id === id || reply.id.startsWith(`${id}-`));
  if (!isOfReply) {
    if (id && hasMessage(id)) return undefined;
    return { messages: [...messages, { id: id ?? createId(), role: 'assistant', parts: [] }], chunks: all() };
  }

  const kept = { ...reply, parts: reply.parts.slice(0, inherited) };
  const awaitsResults = callsOf(kept).some(({ state }) => state === 'approval-responded');
  // Nothing has been heard of the run that was to continue the reply, so its request may never have arrived.
  if (
    inherited &&
    inherited === reply.parts.length &&
    (awaitsResults || !callsOf(kept).some((call) => call.approval))
  ) {
    for (let chunk = first; chunk; chunk = await peek()) {
      const verdict = verdictOf(chunk, kept);
      if (verdict === 'older') return undefined;
      if (verdict === 'follows') break;
    }
  }
  return { messages: messages.with(-1, kept), chunks: all(), replaced: reply };
}
