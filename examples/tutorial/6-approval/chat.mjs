import { convertToModelMessages, pipeUIMessageStreamToResponse, streamText, tool, toUIMessageStream } from 'ai';
import { z } from 'zod';
import { model } from './model.mjs';

const refund = tool({
  description: 'Refunds an order.',
  inputSchema: z.object({ order: z.string() }),
  execute({ order }) {
    console.log(`Refunded order ${order}`);
    return { refunded: true };
  },
});

// The approvals that have been decided. In production, this is a table with a unique index.
const decided = new Set();

export async function chat(request, response) {
  const { messages } = request.body;
  const decisions = messages.at(-1).parts.filter((part) => part.state === 'approval-responded');
  if (decisions.some(({ approval }) => decided.has(approval.id))) return response.sendStatus(409);
  for (const { approval } of decisions) decided.add(approval.id);

  const stop = new AbortController();
  response.on('close', () => stop.abort());

  const { stream } = streamText({
    model,
    messages: await convertToModelMessages(messages),
    abortSignal: stop.signal,
    tools: { refund },
    toolApproval: { refund: 'user-approval' },
  });
  await pipeUIMessageStreamToResponse({ response, stream: toUIMessageStream({ stream, originalMessages: messages }) });
}
