import { scriptFor, TOOL_NAME } from '@ghost-ui/core/testing';
import {
  convertToModelMessages,
  createUIMessageStream,
  createUIMessageStreamResponse,
  isStepCount,
  streamText,
  tool,
  toUIMessageStream,
} from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { z } from 'zod';
import { serve } from '../../../integration/backends/support/loopback.js';
import { createModel } from '../../../integration/backends/support/model.js';

export const QUESTION_TOOL = 'ask';

function readPrompt(prompt) {
  const turn = prompt.slice(prompt.findLastIndex(({ role }) => role === 'user'));
  const outputs = turn.flatMap(({ role, content }) => (role === 'tool' ? content.map(({ output }) => output) : []));
  return {
    text: turn[0].content.map(({ text }) => text ?? '').join(''),
    results: outputs.length ? JSON.stringify(outputs) : undefined,
  };
}

/** Translates the script's steps to what a provider would stream. */
async function* providerChunks(steps, nextId) {
  let textId;
  let finish = 'stop';
  for await (const step of steps) {
    if (step.type === 'text') {
      if (!textId) yield { type: 'text-start', id: (textId = nextId()) };
      yield { type: 'text-delta', id: textId, delta: step.text };
    } else if (step.type === 'reasoning') {
      const id = nextId();
      yield* [
        { type: 'reasoning-start', id },
        { type: 'reasoning-delta', id, delta: step.text },
        { type: 'reasoning-end', id },
      ];
    } else if (step.type === 'unknown') {
      yield { type: 'custom', kind: `test.${step.marker}` };
    } else if (step.type === 'finish') {
      finish = step.reason;
    } else if (step.type === 'message-id') {
      // The route names the message.
    } else if (step.type === 'error') {
      finish = 'error';
      yield { type: 'error', error: new Error(step.message) };
    } else {
      finish = 'tool-calls';
      const options = step.options?.map((value) => ({ value }));
      const input = step.input ?? { prompt: step.prompt, fields: [{ name: 'colour', type: 'choice', options }] };
      yield {
        type: 'tool-call',
        toolCallId: step.id ?? nextId(),
        toolName: step.name ?? QUESTION_TOOL,
        input: JSON.stringify(input),
      };
    }
  }
  if (textId) yield { type: 'text-end', id: textId };
  yield {
    type: 'finish',
    finishReason: { unified: finish },
    usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
  };
}

/** The real `streamText` behind a chat route that can replay each thread's last run. `play` may give a prompt other steps. */
export async function startServer({ play = undefined, messageMetadata = undefined } = {}) {
  const model = createModel();
  const replays = new Map<string, ReadableStream>();
  const bodies: any[] = [];
  const prompts: any[] = [];
  const executed: unknown[] = [];
  let ids = 0;

  const languageModel = new MockLanguageModelV4({
    async doStream({ prompt }) {
      prompts.push(prompt);
      const { text, results } = readPrompt(prompt);
      return {
        stream: ReadableStream.from(
          providerChunks(play?.(text, results, model) ?? model.play(text, results), () => `id-${ids++}`),
        ),
      };
    },
  });
  const tools = {
    [TOOL_NAME]: tool({
      inputSchema: z.object({ key: z.string(), target: z.string() }),
      execute: async (input) => (executed.push(input), model.execute(input)),
    }),
    [QUESTION_TOOL]: tool({ inputSchema: z.looseObject({ prompt: z.string() }) }),
  };

  function reply({ messages, policy = 'user-approval' }) {
    const onError = (error) => error.message;
    const [first] = scriptFor(messages.at(-1).parts.findLast(({ text }) => text)?.text ?? '');
    return createUIMessageStream({
      originalMessages: messages,
      generateId: first?.type === 'message-id' ? () => first.id : undefined,
      onError,
      async execute({ writer }) {
        const result = streamText({
          model: languageModel,
          messages: await convertToModelMessages(messages),
          tools,
          toolApproval: { [TOOL_NAME]: policy },
          stopWhen: isStepCount(3),
          onError() {},
        });
        writer.merge(toUIMessageStream({ stream: result.stream, onError, messageMetadata }));
      },
    });
  }

  function respond(threadId: string, stream: ReadableStream | undefined) {
    if (!stream) return new Response(null, { status: 204 });
    const [sent, kept] = stream.tee();
    replays.set(threadId, kept);
    return createUIMessageStreamResponse({ stream: sent });
  }

  const server = await serve(async (request) => {
    if (request.method === 'GET') {
      const threadId = new URL(request.url).pathname.split('/').at(-2)!;
      return respond(threadId, replays.get(threadId));
    }
    const body = await request.json();
    bodies.push(body);
    return respond(body.id, reply(body));
  });

  return {
    url: `${server.url}/api/chat`,
    close: server.close,
    release: model.release,
    executions: model.executions,
    /** The body of each chat request so far. */
    bodies,
    /** What the model was given for each step so far. */
    prompts,
    /** The arguments of each run of the tool so far. */
    executed,
    forget: (threadId: string) => replays.delete(threadId),
  };
}
