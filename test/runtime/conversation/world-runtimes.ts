import { createPageConversation } from '@ghost-ui/core/adapter-kit';
import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { createUIMessageStreamResponse } from 'ai';
import { awaitsApproval } from '../../../runtime/transcript.js';
import { createGeneratorDriver } from '../../../src/adapters/local/driver.js';
import { historyOf } from '../../../src/adapters/local/history.js';
import { createMessageList } from '../../../src/adapters/local/message-list.js';
import { upToCall } from '../../../src/adapters/openai/steps.js';
import { callsIn } from './world.js';

const AI_SDK_STATES = { 'output-available': 'output', 'output-error': 'error', 'output-denied': 'cancelled' };

function partOfAiSdk({ type, state, errorText, approval, ...part }) {
  if (!type.startsWith('tool-')) return { type };
  const isDenied = state === 'approval-responded' && !approval.approved;
  return { ...part, type: 'tool', state: isDenied ? 'cancelled' : AI_SDK_STATES[state], error: errorText };
}

function chunksOf(part, { inBrowser }) {
  if (typeof part === 'string') {
    const id = 'text';
    return [
      { type: 'text-start', id },
      { type: 'text-delta', id, delta: part },
      { type: 'text-end', id },
    ];
  }
  const { toolCallId, toolName, input, output, approval } = part;
  if (output) return [{ type: 'tool-output-available', toolCallId, output }];
  const request = { type: 'tool-approval-request', toolCallId, approvalId: approval.id };
  return [{ type: 'tool-input-available', toolCallId, toolName, input }, ...(inBrowser ? [] : [request])];
}

/** The server behind the AI SDK's wire. It answers with its first part. */
function aiSdkFetch(serve, { inBrowser = false } = {}) {
  return async (_url, { body, signal }) => {
    const { messages } = JSON.parse(body);
    const history = messages.map(({ id, role, parts }) => ({ id, actor: role, parts: parts.map(partOfAiSdk) }));
    const approved = messages
      .at(-1)
      .parts.filter(({ state, approval }) => state === 'approval-responded' && approval.approved);
    const parts = serve(
      history,
      approved.map(({ toolCallId }) => toolCallId),
      signal,
    );
    const stopped = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const next = () => Promise.race([parts.next(), stopped]);
    const first = await next();
    async function* chunks() {
      yield* [{ type: 'start' }, { type: 'start-step' }];
      for (let part = first; !part.done; part = await next()) yield* chunksOf(part.value, { inBrowser });
      yield { type: 'finish' };
    }
    return createUIMessageStreamResponse({ stream: ReadableStream.from(chunks()) });
  };
}

const browserTools = (execute) => ({ pay: { needsApproval: true, execute } });

/** The runtimes under test. `serve` is the server: it takes the history and the IDs of the approved calls, and yields parts. */
export const RUNTIMES = {
  local: (serve, saved) =>
    createLocalRuntime({
      saved,
      run: ({ messages, decisions, signal }) =>
        serve(
          messages,
          decisions.filter(({ approved }) => approved).map(({ toolCallId }) => toolCallId),
          signal,
        ),
    }),

  /** Like a vendor's client that Ghost cannot stand in front of: a repeated call ID overwrites the call in place. */
  'an SDK that overwrites': (serve, saved) =>
    createPageConversation({ saved }, (host) => {
      const list = createMessageList(host.restored?.messages ?? []);
      function write(part) {
        const reply = list.messages().at(-1);
        const isRepeat = (old) =>
          part.state === 'approval' && old.toolCallId === part.toolCallId && old.approval?.state === 'pending';
        if (reply.id !== list.replyId() || !reply.parts.some(isRepeat)) return list.add(part);
        list.storage.write(
          list.messages().with(-1, { ...reply, parts: reply.parts.map((old) => (isRepeat(old) ? part : old)) }),
        );
      }
      async function play(run, responses) {
        const approved = responses.filter(({ decision }) => decision.approved).map(({ request }) => request.toolCallId);
        // It goes by the call's ID alone, so it would run whatever has that ID now.
        const current = callsIn(list.messages().slice(-1)).filter(({ call }) => approved.includes(call.toolCallId));
        const open = [...responses, ...current.map(({ messageId, call }) => ({ messageId, request: call }))];
        for await (const part of serve(historyOf(list.messages(), open, host.missingResult), approved, run.signal)) {
          if (run.signal.aborted) return;
          write(part);
          run.accept();
          host.changed();
        }
        run.end();
      }
      return {
        ...list.storage,
        projection: { draft: (message) => message, approvalsExpire: true },
        start(turn, run) {
          list.startTurn(turn);
          if (!turn.prompt && turn.after.at(-1).actor === 'assistant') list.continueWith(turn.after.at(-1));
          return play(run, []);
        },
        resume(responses, run) {
          list.resume(responses);
          return play(run, responses);
        },
        upToCall(replies, messageId, toolCallId) {
          const reply = replies.find(({ id }) => id === messageId);
          const parts = reply.parts.slice(0, reply.parts.findLastIndex((part) => part.toolCallId === toolCallId) + 1);
          return [
            ...replies.slice(0, replies.indexOf(reply)),
            { ...reply, parts: parts.filter((part) => !awaitsApproval(part)) },
          ];
        },
      };
    }).createRuntime(),

  'the AI SDK': (serve, saved) => createAiSdkRuntime({ url: '/chat', saved, fetch: aiSdkFetch(serve) }),

  'the AI SDK with browser tools': (serve, saved, execute) =>
    createAiSdkRuntime({
      url: '/chat',
      saved,
      tools: browserTools(execute),
      fetch: aiSdkFetch(serve, { inBrowser: true }),
    }),

  /** As on OpenAI's APIs, a retry keeps the steps that are finished. */
  'a model with browser tools': (serve, saved, execute) => {
    async function* generate({ messages, signal }) {
      for await (const part of serve(messages, [], signal)) {
        const toolCallId = part.input?.to;
        yield toolCallId ? { ...part, toolCallId, state: 'input', approval: undefined } : part;
      }
      yield { type: 'private' };
    }
    return createPageConversation({ saved, tools: browserTools(execute) }, (host) => ({
      ...createGeneratorDriver(host, generate),
      upToCall,
    })).createRuntime();
  },
};
