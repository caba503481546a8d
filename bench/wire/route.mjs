// An AI SDK chat route, as its manual writes one. Only the model is scripted.
import { randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  convertToModelMessages,
  isLoopFinished,
  jsonSchema,
  pipeUIMessageStreamToResponse,
  streamText,
  tool,
  toUIMessageStream,
} from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { marksIn } from '../lib/marks.js';

/** A token of four characters comes about once a frame, but not in step with the frames. */
const TOKEN_MS = 17;
const TOOL_MS = 100;
const USAGE = { inputTokens: {}, outputTokens: {} };

/** What the model streams for one step: its text, and then its call. */
function* chunksOf({ text, call }, id) {
  const tokensIn = (whole) => whole.match(/[^]{1,4}/gu);
  if (text) {
    yield { type: 'text-start', id };
    for (const delta of tokensIn(text)) yield { type: 'text-delta', id, delta };
    yield { type: 'text-end', id };
  }
  if (call) {
    const [toolName, input] = [call.toolName, JSON.stringify(call.input)];
    yield { type: 'tool-input-start', id, toolName };
    for (const delta of tokensIn(input)) yield { type: 'tool-input-delta', id, delta };
    yield { type: 'tool-input-end', id };
    yield { type: 'tool-call', toolCallId: id, toolName, input };
  }
  yield { type: 'finish', finishReason: { unified: call ? 'tool-calls' : 'stop' }, usage: USAGE };
}

/** Keeps the model's pace by the clock, and reports each mark as it is written. A call's mark counts once the call is whole. */
async function* atPace(chunks, onMark) {
  let [due, text, reported] = [performance.now(), '', 0];
  for (const chunk of chunks) {
    if (chunk.delta) await sleep(Math.max(0, (due += TOKEN_MS) - performance.now()));
    yield chunk;
    if (chunk.type === 'text-delta' || chunk.type === 'tool-call') text += chunk.delta ?? chunk.input;
    const marks = marksIn(text);
    while (reported < marks.length) onMark(marks[reported++]);
  }
}

async function reply(request, response, steps, onMark) {
  const { messages } = await json(request);
  let current = -1;
  const doStream = async () => ({
    stream: ReadableStream.from(atPace(chunksOf(steps[++current], `step${current}`), onMark)),
  });
  const scriptedTool = tool({
    inputSchema: jsonSchema({ type: 'object' }),
    execute: () => sleep(TOOL_MS, steps[current].call.output),
  });
  const { stream } = streamText({
    model: new MockLanguageModelV4({ doStream }),
    messages: await convertToModelMessages(messages),
    tools: Object.fromEntries(steps.flatMap(({ call }) => (call ? [[call.toolName, scriptedTool]] : []))),
    stopWhen: isLoopFinished(),
  });
  pipeUIMessageStreamToResponse({ response, stream: toUIMessageStream({ stream }) });
}

/** Each page has an address of its own, so that two can be played at the same time. */
export function createChatRoute() {
  const handlers = new Map();
  return {
    middleware: (request, response, next) => (handlers.get(request.url) ?? (() => next()))(request, response),
    /** Gives an address that replies with `steps`, and a promise for the end of that reply. */
    open(steps, onMark) {
      const url = `/chat/${randomUUID()}`;
      const ended = new Promise((resolve, reject) =>
        handlers.set(url, (request, response) => {
          response.on('close', resolve);
          reply(request, response, steps, onMark).catch(reject);
        }),
      );
      return { url, ended };
    },
  };
}
