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

/** The shared script as a model of the AI SDK's. With `streamsInput`, it announces each call as it writes it. */
function languageModelOf(model, prompts, streamsInput = false) {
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
      const [id, input] = [crypto.randomUUID(), JSON.stringify(step.input)];
      if (streamsInput) {
        yield { type: 'tool-input-start', id, toolName: step.name };
        yield { type: 'tool-input-delta', id, delta: input };
        yield { type: 'tool-input-end', id };
      }
      yield { type: 'tool-call', toolCallId: id, toolName: step.name, input };
    }
    yield { type: 'text-end', id: 't' };
    yield { type: 'finish', finishReason, usage: { inputTokens: 10, outputTokens: 2, totalTokens: 12 } };
  }
  const doStream = async (request) => ({ stream: ReadableStream.from(chunksFor(request)) });
  return { specificationVersion: 'v2', provider: 'scripted', modelId: 'scripted', supportedUrls: {}, doStream };
}

/** The script of an agent that passes each prompt to its sub-agent `helper`. */
const delegating = {
  *play(prompt, results) {
    yield results
      ? { type: 'text', text: 'Delegated.' }
      : { type: 'tool-call', name: 'agent-helper', input: { prompt } };
  },
};

/**
 * At `/approval` the tool needs approval, at `/suspend` it suspends itself, and at `/browser` the server has none.
 * Under each, a sub-agent has the tool: at `/streamed` and `/whole` its work is attributed, and at `/hidden` it is not.
 */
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
        suspendSchema: z.object({ message: z.string(), toolCallId: z.string().optional() }),
        resumeSchema: z.object({ approved: z.boolean() }),
        async execute(input, { agent: { resumeData, suspend, toolCallId } }) {
          if (input.key.startsWith('only-production') && input.target === 'staging') return 'Staged.';
          if (!resumeData)
            return suspend({
              message: 'This goes live at once.',
              ...(!input.key.startsWith('unnamed') && { toolCallId }),
            });
          return resumeData.approved ? model.execute(input) : 'Not deployed.';
        },
      }),
    },
    browser: {},
  };
  const agentOf = (id, options) => new Agent({ id, name: id, instructions: 'Help.', ...options });
  const agents = {};
  for (const id of Object.keys(tools)) {
    agents[id] = agentOf(id, { model: languageModelOf(model, prompts), tools: tools[id] });
    for (const how of ['streamed', 'whole', 'hidden']) {
      const helper = agentOf('helper', { model: languageModelOf(model, [], how === 'streamed'), tools: tools[id] });
      agents[`${id}/${how}`] = agentOf(`${id}/${how}`, { model: languageModelOf(delegating, []), agents: { helper } });
    }
  }
  const mastra = new Mastra({ agents, storage: new InMemoryStore(), logger: false });
  const server = await serveAgent((id) => {
    const subagentVisibility = id.endsWith('/hidden') ? 'hidden' : 'attributed';
    return new MastraAgent({ agent: mastra.getAgent(id), resourceId: 'reader', subagentVisibility });
  });
  return { ...server, ...model, prompts };
}
