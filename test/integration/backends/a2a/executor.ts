import { Artifact, Message, Task, TaskStatus } from '@a2a-js/sdk';
import { AgentEvent, type AgentExecutor, type ExecutionEventBus, type RequestContext } from '@a2a-js/sdk/server';
import type { Model } from '../support/model.js';

/** Not valid UTF-8, and with both of base64's punctuation marks. */
export const BYTES = Buffer.from([0xfb, 0xff, 0xfe, 0x00, 0x01]);

const textOf = (message: Message) =>
  message.parts.map(({ content }) => (content?.$case === 'text' ? content.value : '')).join('');

function publisher(taskId: string, contextId: string, bus: ExecutionEventBus) {
  const message = (text: string) => ({
    messageId: crypto.randomUUID(),
    role: 'ROLE_AGENT',
    contextId,
    parts: [{ text }],
  });
  const started = new Set<string>();
  return {
    reply: (text: string, more = {}) =>
      bus.publish(AgentEvent.message(Message.fromJSON({ ...message(text), ...more }))),
    status(state: string, text?: string) {
      const timestamp = new Date().toISOString();
      const status = TaskStatus.fromJSON({ state: `TASK_STATE_${state}`, timestamp, message: text && message(text) });
      bus.publish(AgentEvent.statusUpdate({ taskId, contextId, status, metadata: undefined }));
    },
    artifact(artifactId: string, part: object, append = started.has(artifactId)) {
      started.add(artifactId);
      const artifact = Artifact.fromJSON({ artifactId, name: artifactId, parts: [part] });
      bus.publish(
        AgentEvent.artifactUpdate({ taskId, contextId, artifact, append, lastChunk: false, metadata: undefined }),
      );
    },
  };
}

/** Plays the shared scripts, and those that only A2A has: direct, file, narrate, reject, sign-in, slow and twice. */
export function createExecutor(model: Model): AgentExecutor {
  const runs = new Map<string, { contextId: string; stop: AbortController }>();

  async function execute({ taskId, contextId, userMessage, task }: RequestContext, bus: ExecutionEventBus) {
    const { reply, status, artifact } = publisher(taskId, contextId, bus);
    const prompt = textOf(task?.history[0] ?? userMessage);
    const answer = task && textOf(userMessage);
    const [name, key] = prompt.split(' ');
    const stop = new AbortController();
    runs.set(taskId, { contextId, stop });
    if (name === 'direct') return reply(`Echo ${key}`);
    if (name === 'same-message-id') return reply(`Echo ${key}`, { messageId: 'reply' });
    if (name === 'slow') await model.held(`${key}-accept`);

    const fresh = Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_SUBMITTED' } });
    bus.publish(AgentEvent.task(task ?? { ...fresh, history: [userMessage] }));
    if (answer?.startsWith('hold')) await model.held(answer);
    status('WORKING');

    switch (name) {
      case 'file':
        artifact('logo', { raw: BYTES.toString('base64'), mediaType: 'image/png', filename: 'logo.png' });
        artifact('report', { data: { raw: 'kept', parts: [{ raw: 'kept too' }] } });
        return status('COMPLETED');
      case 'narrate':
        status('WORKING', 'Looking. ');
        artifact('note', { text: 'A first draft. ' });
        artifact('note', { text: 'Found it. ' }, false);
        return status('COMPLETED', 'Done.');
      case 'reject':
        return status('REJECTED');
      case 'twice':
        return (task?.history.length ?? 0) < 5 ? status('INPUT_REQUIRED', 'Say more.') : status('COMPLETED', 'Thanks.');
      case 'sign-in':
        status('AUTH_REQUIRED', 'Sign in to your calendar.');
      // falls through
      case 'slow':
        await model.held(key, stop.signal);
        if (stop.signal.aborted) return;
        status('WORKING');
    }

    for await (const step of model.play(prompt, answer, stop.signal)) {
      if (step.type === 'text') artifact(task ? 'answer' : 'reply', { text: step.text });
      if (step.type === 'unknown') artifact('reply', { data: { marker: step.marker } });
      if (step.type === 'question') return status('INPUT_REQUIRED', step.prompt);
      if (step.type === 'error') throw new Error(step.message);
    }
    if (!stop.signal.aborted) status('COMPLETED');
  }

  return {
    execute,
    async cancelTask(taskId, bus) {
      const { contextId, stop } = runs.get(taskId)!;
      publisher(taskId, contextId, bus).status('CANCELED');
      stop.abort();
    },
  };
}
