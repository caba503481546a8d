import { DISCONNECTED, errorOf, messageOf } from '../../../../runtime/adapter/failure.js';
import { usageOf } from '../../../../runtime/adapter/usage.js';
import { FOLLOW_UPS } from '../../../../runtime/follow-ups.js';
import type { LocalValue } from '../../local/types.js';
import { endingOfFinishReason, failureOfFinishReason } from '../../shared/finish-reasons.js';
import { responseError } from '../../shared/http.js';
import { asList, asRecords, asText } from '../../shared/loose-values.js';
import { citationsOf, type Annotation } from '../../shared/openai-annotations.js';
import { DONE, parseEvent, streamEvents } from '../events.js';
import type { StepRecord } from '../steps.js';
import type { ReadStream } from '../types.js';
import { createTextWriter } from '../writer.js';
import { writeBlocks } from './mistral.js';
import { addDetail, imagesOf, thoughtsOf, type ReasoningDetail } from './openrouter.js';
import { numberedCitations } from './perplexity.js';
import { createCallReader } from './tool-calls.js';
import type { CallDelta, Chunk, Delta } from './types.js';

/** Translates a streamed chat completion, and throws if it ends before the server has finished. */
export const readCompletion: ReadStream = async function* (response, { address, claimCallId, hasTools }) {
  const writer = createTextWriter();
  const callReader = createCallReader(claimCallId);
  const unknownCalls: CallDelta[] = [];
  const annotations: Annotation[] = [];
  const details: ReasoningDetail[] = [];
  let reasoningContent = '';
  /** The newest value of each field that servers repeat or send only at the end. */
  let latest: Chunk = {};
  let progress: 'none' | 'started' | 'finished' = 'none';
  let finishReason: string | undefined;

  function* readDelta(delta: Delta): Generator<LocalValue> {
    const pieces: ReasoningDetail[] = asRecords(delta.reasoning_details);
    for (const piece of pieces) addDetail(details, piece);
    reasoningContent += asText(delta.reasoning_content) ?? '';
    yield* writer.think(asText(delta.reasoning_content) || asText(delta.reasoning) || thoughtsOf(pieces));

    const content = delta.content || delta.refusal;
    if (typeof content === 'string') yield* writer.say(content);
    else if (content) yield* writeBlocks([content].flat(), writer);
    const images = imagesOf(delta.images);
    if (images.length || delta.tool_calls?.length) yield* writer.interrupt();
    yield* images;
    annotations.push(...(delta.annotations ?? []));

    for (const call of delta.tool_calls ?? []) {
      if (hasTools) yield* callReader.add(call);
      else unknownCalls.push(call);
    }
  }

  /** DeepSeek, Kimi and OpenRouter refuse a call's result unless the thoughts that led to the call come back with it. */
  function recordOf(): StepRecord {
    const fields = {
      ...(reasoningContent && { reasoning_content: reasoningContent }),
      ...(details.length && { reasoning_details: details }),
    };
    return { fields, callFields: callReader.callFields() };
  }

  for await (const event of streamEvents(response)) {
    if (event.data === DONE) {
      // Other protocols end in the same way.
      if (progress === 'started') progress = 'finished';
      break;
    }
    if (event.name !== 'message' && event.name !== 'error') {
      yield { type: 'unknown', raw: { event: event.name, data: event.data } };
      continue;
    }
    const chunk: Chunk = parseEvent(event);
    latest = {
      usage: chunk.usage ?? chunk.x_groq?.usage ?? latest.usage,
      citations: chunk.citations ?? latest.citations,
      search_results: chunk.search_results ?? latest.search_results,
      related_questions: chunk.related_questions ?? latest.related_questions,
    };
    const choice = chunk.choices?.find(({ index }) => !index);
    if (!choice) continue;
    if (progress === 'none') progress = 'started';
    yield* readDelta(choice.delta ?? {});
    if (choice.error) throw new Error(messageOf(choice.error));
    if (choice.finish_reason) [progress, finishReason] = ['finished', choice.finish_reason];
  }

  yield* writer.end((text) => (annotations.length ? citationsOf(annotations, text) : numberedCitations(latest, text)));
  if (asList(latest.related_questions).length) yield { type: 'data', name: FOLLOW_UPS, data: latest.related_questions };
  if (unknownCalls.length) yield { type: 'unknown', raw: { tool_calls: unknownCalls } };
  const usage = usageOf(latest.usage);
  if (usage) yield { type: 'usage', usage };
  if (progress === 'none') throw responseError(address, { status: response.status });
  const failure = progress === 'started' ? DISCONNECTED : failureOfFinishReason(finishReason);
  if (failure) throw errorOf(failure);

  const ending = endingOfFinishReason(finishReason);
  const calls = ending ? [] : callReader.wholeCalls();
  if (calls.length) yield [...calls, { type: 'private', data: recordOf() } as const];
  return ending;
};
