import {
  convertToModelMessages,
  createUIMessageStream,
  isStepCount,
  streamText,
  toUIMessageStream,
  type LanguageModelUsage,
  type ToolSet,
  type UIMessage,
} from 'ai';
import { codingTools } from './coding-tools.ts';
import type { DemoModel } from './model.ts';
import { followUpsTo } from './script.ts';
import { tools as basicTools } from './tools.ts';

type Usage = Pick<LanguageModelUsage, 'inputTokens' | 'outputTokens'>;
type Message = UIMessage<{ mentions?: { label: string }[]; usage?: Usage }>;

export interface ChatRequest {
  id: string;
  messages: Message[];
  trigger?: string;
  /** The values of the composer's named controls. */
  model?: string;
  search?: boolean;
}

const describe = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** A reply that goes on after a decision takes several requests, and its usage is their sum. */
function addUsage(earlier: Usage | undefined, { inputTokens = 0, outputTokens = 0 }: Usage): Usage {
  return {
    inputTokens: inputTokens + (earlier?.inputTokens ?? 0),
    outputTokens: outputTokens + (earlier?.outputTokens ?? 0),
  };
}

export async function reply(request: ChatRequest, demoModel: DemoModel, mcpTools: ToolSet, abortSignal: AbortSignal) {
  const { messages, trigger } = request;
  const isScripted = !demoModel.name;
  const question = messages.findLast(({ role }) => role === 'user');
  const model = demoModel.create({
    isRetry: trigger === 'regenerate-message',
    model: request.model,
    search: request.search,
    mentions: question?.metadata?.mentions?.map(({ label }) => label) ?? [],
  });
  const subagentModel = demoModel.create({ isRetry: false, mentions: [] });
  const tools = { ...basicTools, ...codingTools(subagentModel), ...mcpTools };

  const result = streamText({
    model,
    messages: await convertToModelMessages(messages, { tools, ignoreIncompleteToolCalls: true }),
    tools,
    toolApproval: { deploy: 'user-approval', edit_file: 'user-approval' },
    stopWhen: isStepCount(20),
    abortSignal,
    // The page shows it.
    onError() {},
  });
  const chunks = toUIMessageStream({
    stream: result.stream,
    tools,
    sendSources: true,
    // Only the scripted model's reasoning is known to be a summary, which is what the page takes it for.
    sendReasoning: isScripted,
    messageMetadata: ({ part }) =>
      part.type === 'finish' ? { usage: addUsage(messages.at(-1)?.metadata?.usage, part.totalUsage) } : undefined,
    onError: describe,
  });

  const text = question?.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n') ?? '';
  const followUps = isScripted ? followUpsTo(text) : undefined;
  return createUIMessageStream({
    originalMessages: messages,
    async execute({ writer }) {
      for await (const chunk of chunks) {
        const isAnswered = chunk.type === 'finish' && chunk.finishReason === 'stop';
        if (isAnswered && followUps) writer.write({ type: 'data-follow-ups', data: followUps });
        writer.write(chunk);
      }
    },
    onError: describe,
  });
}
