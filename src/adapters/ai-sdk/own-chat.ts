// The driver of a chat that Ghost creates, and whose transport is therefore Ghost's own.

import type { AbstractChat, ChatInit, UIMessage } from 'ai';
import type { PageDriver, PageHost } from '../../../runtime/conversation/driver.js';
import { createChat } from './chat.js';
import { callsOf } from './draft.js';
import { createChatDriver } from './driver.js';
import { placeReplay } from './replay.js';
import { createTransport, type TransportOptions } from './transport.js';
import type { AiSdkMessage, AiSdkOptions, AiSdkState } from './types.js';

type Chat = AbstractChat<UIMessage>;

export interface OwnChatOptions extends AiSdkOptions, TransportOptions {
  /** The thread so far, as `UIMessage`s from your own records. `saved` wins over it. */
  readonly messages?: readonly (UIMessage | AiSdkMessage)[];
  /** The SDK's other options, such as `onData`, `onToolCall` and `onFinish`. */
  readonly chatOptions?: Omit<ChatInit<UIMessage>, 'id' | 'messages' | 'transport'>;
}

export function createOwnChatDriver(
  host: PageHost<AiSdkMessage, OwnChatOptions, AiSdkState>,
): PageDriver<AiSdkMessage, AiSdkState, { chat: Chat }> {
  const callbacks = () => host.options().chatOptions ?? {};
  let continued = host.restored?.continued;
  /** The reply that the current run replays, and the calls of it that the page has been asked to run. */
  let replayed: AiSdkMessage | undefined;
  let handled = new Set<string>();

  const wire = createTransport({
    ...host,
    messages: () => chat.messages,
    run: () => runs.current(),
    onRequest(reply) {
      continued = reply?.parts.length ? { messageId: reply.id, parts: reply.parts.length } : undefined;
    },
  });

  /** A replay brings the calls of the cut run again, and a tool must not run twice for that. */
  const onToolCall: ChatInit<UIMessage>['onToolCall'] = (call) => {
    const { toolCallId, toolName: tool } = call.toolCall;
    const { state, output, errorText = '' } = callsOf(replayed).find((part) => part.toolCallId === toolCallId) ?? {};
    if (state === 'output-available') return void chat.addToolOutput({ tool, toolCallId, output });
    if (state === 'output-error') return void chat.addToolOutput({ tool, toolCallId, state, errorText });
    if (state && handled.has(toolCallId)) return undefined;
    handled.add(toolCallId);
    return callbacks().onToolCall?.(call);
  };

  const chat: Chat = createChat(
    {
      ...callbacks(),
      id: host.threadId,
      messages: (host.restored?.messages ?? host.options().messages) as UIMessage[] | undefined,
      transport: wire.transport,
      onToolCall,
      onData: (part) => callbacks().onData?.(part),
      onError: (error) => callbacks().onError?.(error),
      onFinish(result) {
        if (!result.isError) handled = new Set();
        replayed = undefined;
        callbacks().onFinish?.(result);
      },
      sendAutomaticallyWhen: (state) => callbacks().sendAutomaticallyWhen?.(state) ?? false,
    },
    () => onChange(),
  );

  async function rejoin(signal: AbortSignal): Promise<boolean> {
    const request = new AbortController();
    const { messages } = chat;
    const last = messages.at(-1);
    const reply = last?.role === 'assistant' && !host.facts().get(last.id)?.outside ? last : undefined;
    const inherited = continued && continued.messageId === reply?.id ? continued.parts : answeredParts(reply);
    const chunks = await wire.fetchReplay(AbortSignal.any([signal, request.signal]));
    const replay = chunks && (await placeReplay(chunks, messages, reply, inherited, host.hasMessage));
    if (!replay || signal.aborted || runs.current() || chat.messages !== messages) {
      request.abort();
      return false;
    }
    replayed = replay.replaced;
    wire.useReplay({ chunks: replay.chunks, request });
    continueWith(replay.messages, host.beginRun());
    return true;
  }

  const { driver, runs, onChange, continueWith, answeredParts } = createChatDriver(host, {
    binding: () => chat,
    copiesMessages: true,
    runsTools: () => !!callbacks().onToolCall,
    wire,
    rejoin,
  });

  // The SDK's state does not tell a stop from a cut stream, so the application's own `stop()` goes through the driver.
  const abort = chat.stop;
  function stopSdk(): Promise<void> {
    // A runtime that is disposed of leaves its run for the next one to rejoin.
    if (host.options().resumable && runs.current() && !host.signal.aborted) wire.stopOnServer();
    return abort();
  }
  chat.stop = async () => {
    let stopping: Promise<void> | undefined;
    await runs.stop(() => (stopping = stopSdk()));
    await stopping;
  };

  const { write } = driver;
  return Object.assign(driver, {
    extras: { chat },
    stop: () => runs.stop(stopSdk),
    readState: () => (continued ? { continued } : {}),
    write(messages: readonly AiSdkMessage[], state: AiSdkState) {
      continued = state.continued;
      write(messages, state);
    },
  });
}
