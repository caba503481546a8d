import { outcomeOf } from '../../../runtime/adapter/normalize.js';
import { createPacer } from '../../../runtime/conversation/bursts.js';
import type { PageDriver, ReaderResponse, Run } from '../../../runtime/conversation/driver.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { textOf } from '../../../runtime/transcript.js';
import { createHttpFetch, isRepliedLater } from '../shared/http.js';
import { historyOf } from './history.js';
import { createMessageList } from './message-list.js';
import { definition } from './projection.js';
import type { GeneratorHost, GeneratorOptions, LocalRun, LocalRunContext, LocalYield } from './types.js';

export type Generate<Options> = (context: LocalRunContext, options: Options) => ReturnType<LocalRun>;

/** A reply that was stored while it streamed has no run any more. */
function withoutRun(message: ChatMessage): ChatMessage {
  return message?.status === 'streaming' ? { ...message, status: 'stopped' } : message;
}

/** The driver whose wire is an async generator. */
export function createGeneratorDriver<Options extends GeneratorOptions>(
  host: GeneratorHost<Options>,
  generate: Generate<Options>,
): PageDriver<ChatMessage, object, { readonly getMessages: () => readonly ChatMessage[] }> {
  const list = createMessageList((host.restored?.messages ?? host.options().messages ?? []).map(withoutRun));
  const httpFetch = createHttpFetch(host.options);
  let current: Run | undefined;

  function fetchFor(run: Run, onResponse: (response: Response) => void): typeof fetch {
    return async (input, init) => {
      const response = await httpFetch(input, {
        ...init,
        signal: init?.signal ? AbortSignal.any([init.signal, run.signal]) : run.signal,
      });
      run.accept();
      onResponse(response);
      return response;
    };
  }

  async function play(run: Run, responses: readonly ReaderResponse[]): Promise<void> {
    current = run;
    let isTakenWithoutReply = false;
    let hasReplied = false;
    const context: LocalRunContext = {
      threadId: host.threadId,
      messages: historyOf(list.messages(), responses, host.missingResult),
      prompt: textOf(list.messages().findLast((message) => message?.actor === 'user')),
      decisions: responses.flatMap((response) => {
        if (!('decision' in response)) return [];
        return { ...response.decision, seen: { toolName: response.request.toolName, input: response.request.input } };
      }),
      answers: responses.flatMap((response) => ('answer' in response ? response.answer : [])),
      tools: host.tools(),
      body: host.hasBody() ? await run.body() : undefined,
      signal: run.signal,
      fetch: fetchFor(run, (response) => (isTakenWithoutReply = isRepliedLater(response))),
    };
    if (run.signal.aborted) return;

    let returned: unknown;
    async function* values() {
      returned = yield* generate(context, host.options()) as AsyncIterable<LocalYield, unknown>;
    }
    const pace = createPacer();
    for await (const value of values()) {
      if (run.signal.aborted) return;
      if (!value) continue;
      for (const item of [value].flat()) list.add(item);
      hasReplied = true;
      run.accept();
      host.changed();
      await pace();
    }
    const repliesLater = isTakenWithoutReply && !hasReplied;
    run.end({ ending: returned === 'length' || returned === 'filtered' ? returned : undefined, repliesLater });
  }

  function getMessages(): readonly ChatMessage[] {
    const writtenId = current && !current.signal.aborted ? list.replyId() : undefined;
    return list.messages().map((message) => {
      const facts = host.facts().get(message?.id);
      if (message?.actor !== 'assistant' || facts?.outside) return facts?.outside ?? message;
      return {
        ...message,
        ...(outcomeOf(facts) ?? outcomeOf(message) ?? { status: message.id === writtenId ? 'streaming' : 'complete' }),
      };
    });
  }

  return {
    ...list.storage,
    projection: definition,
    extras: { getMessages },
    start(turn, run) {
      list.startTurn(turn);
      return play(run, []);
    },
    resume(responses, run) {
      list.resume(responses);
      return play(run, responses);
    },
  };
}
