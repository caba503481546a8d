import { randomUUID } from 'node:crypto';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, AIMessageChunk } from '@langchain/core/messages';
import { ChatGenerationChunk } from '@langchain/core/outputs';
import { Annotation, interrupt, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import { z } from 'zod';

async function post(path, body, signal) {
  const response = await fetch(process.env.MODEL_URL + path, { method: 'POST', body: JSON.stringify(body), signal });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function callChunk(name, args, index, id = randomUUID()) {
  return { content: [], tool_call_chunks: [{ id, name, args: JSON.stringify(args), index }] };
}

/** The prompt `task ["a", "b"]` starts a sub-agent for each of those prompts. The calls have the same IDs at every depth. */
function tasksIn(prompt) {
  if (!prompt.startsWith('task ')) return undefined;
  return JSON.parse(prompt.slice('task '.length)).map((description, index) => {
    return {
      type: 'tool-call',
      id: `task-${index}`,
      name: 'task',
      input: { description, subagent_type: `helper ${index}` },
    };
  });
}

const failedOnce = new Set();
const answered = new Set();

/** What the shared script has no steps for. */
async function* detours(prompt, results, signal) {
  if (results && prompt.text.endsWith('flaky') && !failedOnce.has(prompt.id)) {
    failedOnce.add(prompt.id);
    throw new Error('The model is overloaded.');
  }
  if (prompt.text.startsWith('once') && answered.has(prompt.id)) throw new Error('The model is overloaded.');
  if (prompt.text.startsWith('slow') && answered.has(prompt.id)) await post('/hold', { key: prompt.text }, signal);
  // A third word in the prompt is the key of a hold before the reply to the tools.
  const third = !tasksIn(prompt.text) && prompt.text.split(' ')[2];
  if (results && third) await post('/hold', { key: third }, signal);
  // A reply that is written a second time to such a prompt waits half way.
  if (prompt.text.startsWith('twice') && answered.has(prompt.id)) {
    yield new ChatGenerationChunk({ text: 'Again', message: new AIMessageChunk('Again') });
    await post('/hold', { key: prompt.text }, signal);
  }
  answered.add(prompt.id);
}

class ScriptedModel extends BaseChatModel {
  _llmType() {
    return 'scripted';
  }

  bindTools() {
    return this;
  }

  async _generate(messages, options) {
    let whole;
    for await (const chunk of this._streamResponseChunks(messages, options)) whole = whole?.concat(chunk) ?? chunk;
    return { generations: [whole] };
  }

  // As each provider's model does, it reports its own tokens.
  async *_streamResponseChunks(messages, options, runManager) {
    for await (const chunk of this.chunks(messages, options)) {
      yield chunk;
      await runManager?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
    }
  }

  async *chunks(messages, { signal }) {
    const start = messages.findLastIndex(({ type }) => type === 'human');
    const outputs = messages.slice(start).filter(({ type }) => type === 'tool');
    const results = outputs.length ? outputs.map(({ text }) => text).join(' ') : undefined;
    yield* detours(messages[start], results, signal);
    const steps =
      (!results && tasksIn(messages[start].text)) ||
      (await (await post('/script', { prompt: messages[start].text, results }, signal)).json());
    if (!steps.length) yield new ChatGenerationChunk({ text: '', message: new AIMessageChunk('') });
    let block = -1;
    for (const [index, step] of steps.entries()) {
      if (step.type === 'error') throw new Error(step.message);
      if (step.type === 'hold') {
        await post('/hold', step, signal);
        continue;
      }
      if (step.type !== 'text' || !['text', 'hold'].includes(steps[index - 1]?.type)) block++;
      const fields = {
        text: () => ({ content: [{ type: 'text', text: step.text, index: block }] }),
        reasoning: () => ({ content: [{ type: 'reasoning', reasoning: step.text, index: block }] }),
        unknown: () => ({ content: [{ type: 'non_standard', value: { marker: step.marker }, index: block }] }),
        finish: () => ({ content: [], response_metadata: { finish_reason: step.reason } }),
        question: () => callChunk('ask', { question: step.prompt, options: step.options }, block),
        'tool-call': () => callChunk(step.name, step.input, block, step.id),
      }[step.type]();
      yield new ChatGenerationChunk({
        text: step.type === 'text' ? step.text : '',
        message: new AIMessageChunk(fields),
      });
    }
  }
}

const tools = [
  tool(async (input) => (await post('/execute', input)).text(), {
    name: 'deploy',
    description: 'Deploys to a target.',
    schema: z.object({ key: z.string(), target: z.string() }),
  }),
  tool((input) => interrupt(input), {
    name: 'ask',
    description: 'Asks the user.',
    schema: z.object({ question: z.string(), options: z.array(z.string()) }),
  }),
];

function agentWith(review, more = []) {
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { deploy: true }, ...review })];
  return createAgent({ model: new ScriptedModel({}), tools: [...tools, ...more], middleware }).graph;
}

export const agent = agentWith({});
export const perCall = agentWith({ interruptMode: 'per_call' });

/** Asks twice from one node, before it has said anything, and keeps its messages under `log`. */
export const interview = new StateGraph(Annotation.Root({ log: MessagesAnnotation.spec.messages }))
  .addNode('ask', () => ({ log: [new AIMessage(`${interrupt('Name?')} from ${interrupt('City?').answer}`)] }))
  .addEdge('__start__', 'ask')
  .compile();

/** Asks and then answers with the `model` of its run's context. */
export const context = new StateGraph(MessagesAnnotation)
  .addNode('ask', (_, { context }) => (interrupt(context.model), { messages: [new AIMessage(context.model)] }))
  .addEdge('__start__', 'ask')
  .compile();

/** Runs an agent inside a tool, as the `task` tool of Deep Agents does. */
const task = tool(
  async ({ description }, config) => {
    const { messages } = await helper.invoke({ messages: [{ role: 'user', content: description }] }, config);
    return messages.at(-1).text;
  },
  { name: 'task', description: 'Delegates.', schema: z.object({ description: z.string(), subagent_type: z.string() }) },
);
const helper = agentWith({}, [task]);
export const delegating = agentWith({}, [task]);

/** Its one node is an agent, which shares its messages. */
export const withNode = new StateGraph(MessagesAnnotation)
  .addNode('agent', agentWith({}))
  .addEdge('__start__', 'agent')
  .compile();
