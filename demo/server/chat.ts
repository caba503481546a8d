import {
  convertToModelMessages,
  createUIMessageStream,
  isStepCount,
  streamText,
  toUIMessageStream,
  type UIMessage,
} from 'ai';
import type { DemoModel } from './model.ts';
import { tools } from './tools.ts';

export interface ChatRequest {
  id: string;
  messages: UIMessage[];
  trigger?: string;
}

const describe = (error: unknown) => (error instanceof Error ? error.message : String(error));

export async function reply({ messages, trigger }: ChatRequest, model: DemoModel, abortSignal: AbortSignal) {
  const result = streamText({
    model: model.create({ isRetry: trigger === 'regenerate-message' }),
    messages: await convertToModelMessages(messages, { ignoreIncompleteToolCalls: true }),
    tools,
    toolApproval: { deploy: 'user-approval' },
    stopWhen: isStepCount(20),
    abortSignal,
    // The page shows it.
    onError() {},
  });
  return createUIMessageStream({
    originalMessages: messages,
    execute({ writer }) {
      // Only the scripted model's reasoning is known to be a summary, which is what the page takes it for.
      const sendReasoning = !model.name;
      writer.merge(toUIMessageStream({ stream: result.stream, sendSources: true, sendReasoning, onError: describe }));
    },
    onError: describe,
  });
}
