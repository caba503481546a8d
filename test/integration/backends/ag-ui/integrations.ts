// The JavaScript integrations of AG-UI, each behind a route as an application would put it.

import { EventEncoder } from '@ag-ui/encoder';
import { LangGraphAgent } from '@ag-ui/langgraph';
import { MastraAgent } from '@ag-ui/mastra';
import { Agent } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { serve } from '../support/loopback.js';
import { createModel } from '../support/model.js';

// Mastra would otherwise report its use, and fetch its list of providers.
Object.assign(process.env, { MASTRA_TELEMETRY_DISABLED: '1', MASTRA_OFFLINE: '1' });

/** `createAgent` gets the request's path, without its slash. */
function serveAgent(createAgent) {
  const encoder = new EventEncoder();
  return serve(async (request) => {
    const events = createAgent(new URL(request.url).pathname.slice(1)).run(await request.json());
    let subscription;
    const body = new ReadableStream({
      start(stream) {
        subscription = events.subscribe({
          next: (event) => stream.enqueue(Buffer.from(encoder.encodeSSE(event))),
          error: (error) => stream.error(error),
          complete: () => stream.close(),
        });
      },
      cancel: () => subscription.unsubscribe(),
    });
    return new Response(body, { headers: { 'content-type': encoder.getContentType() } });
  });
}

/** The path is the graph's name, with `/outcome` after it for `emitInterruptOutcome`. */
export function serveLangGraph(deploymentUrl: string) {
  return serveAgent((path) => {
    const [graphId, setting] = path.split('/');
    return new LangGraphAgent({ deploymentUrl, graphId, emitInterruptOutcome: setting === 'outcome' });
  });
}

/** The shared script as a model of the AI SDK's. */
function languageModelOf(model, prompts) {
  async function* chunksFor({ prompt }) {
    prompts.push(prompt);
    const start = prompt.findLastIndex(({ role }) => role === 'user');
    const results = prompt.slice(start).filter(({ role }) => role === 'tool');
    let finishReason = 'stop';
    yield { type: 'text-start', id: 't' };
    for await (const step of model.play(prompt[start].content[0].text, results.length ? 'results' : undefined)) {
      if (step.type === 'text') yield { type: 'text-delta', id: 't', delta: step.text };
      if (step.type !== 'tool-call') continue;
      finishReason = 'tool-calls';
      yield {
        type: 'tool-call',
        toolCallId: crypto.randomUUID(),
        toolName: step.name,
        input: JSON.stringify(step.input),
      };
    }
    yield { type: 'text-end', id: 't' };
    yield { type: 'finish', finishReason, usage: { inputTokens: 10, outputTokens: 2, totalTokens: 12 } };
  }
  const doStream = async (request) => ({ stream: ReadableStream.from(chunksFor(request)) });
  return { specificationVersion: 'v2', provider: 'scripted', modelId: 'scripted', supportedUrls: {}, doStream };
}

/** At `/approval` the tool needs approval, at `/suspend` it suspends itself, and at `/browser` the server has none. */
export async function startMastra() {
  const model = createModel();
  const prompts = [];
  const tool = {
    id: 'deploy',
    description: 'Deploys.',
    inputSchema: z.object({ key: z.string(), target: z.string() }),
  };
  const tools = {
    approval: {
      deploy: createTool({ ...tool, requireApproval: true, execute: async (input) => model.execute(input) }),
    },
    suspend: {
      deploy: createTool({
        ...tool,
        suspendSchema: z.object({ message: z.string() }),
        resumeSchema: z.object({ approved: z.boolean() }),
        async execute(input, { agent: { resumeData, suspend } }) {
          if (!resumeData) return suspend({ message: 'This goes live at once.' });
          return resumeData.approved ? model.execute(input) : 'Not deployed.';
        },
      }),
    },
    browser: {},
  };
  const agentOf = (id) =>
    new Agent({ id, name: id, instructions: 'Help.', model: languageModelOf(model, prompts), tools: tools[id] });
  const agents = Object.fromEntries(Object.keys(tools).map((id) => [id, agentOf(id)]));
  const mastra = new Mastra({ agents, storage: new InMemoryStore(), logger: false });
  const server = await serveAgent((id) => new MastraAgent({ agent: mastra.getAgent(id), resourceId: 'reader' }));
  return { ...server, ...model, prompts };
}
