import type {
  BetaManagedAgentsEventParams as Command,
  BetaManagedAgentsSessionEvent as LoggedEvent,
  BetaManagedAgentsSessionStatusIdleEvent as IdleEvent,
  BetaManagedAgentsStreamSessionEvents as StreamEvent,
} from '@anthropic-ai/sdk/resources/beta/sessions/events';
import { QUESTION_TOOL } from '@ghost-ui/core/adapters/managed-agent';
import type { ToolInput } from '@ghost-ui/core/testing';
import { EventEmitter, once } from 'node:events';
import type { Model } from '../support/model.js';

type Unstamped<Event> = Event extends unknown ? Omit<Event, 'id' | 'processed_at'> & { id?: string } : never;

const newId = () => `sevt_${crypto.randomUUID()}`;
const now = () => new Date().toISOString();
const blocks = (text: string) => [{ type: 'text' as const, text }];
const textIn = (content: readonly object[] = []) =>
  content.map((block) => ('text' in block ? block.text : '')).join('');
const USAGE = { cache_creation_input_tokens: 0, cache_read_input_tokens: 0, input_tokens: 1, output_tokens: 1 };

/** One session as the SDK's types and comments describe it. The hosted service has not been observed. */
export class Session extends EventEmitter<{ event: [StreamEvent]; frame: [string] }> {
  readonly log: LoggedEvent[] = [];
  status: 'idle' | 'running' = 'idle';
  archivedAt: string | null = null;
  #turn?: AbortController;

  constructor(readonly model: Model) {
    super();
  }

  append(event: Unstamped<LoggedEvent>): LoggedEvent {
    const logged = { id: newId(), processed_at: now(), ...event } as LoggedEvent;
    this.log.push(logged);
    this.emit('event', logged);
    return logged;
  }

  /** A user's event is streamed when it is queued, and again when it is processed. */
  receive(command: Command): LoggedEvent {
    const queued = { ...command, id: command.type === 'user.interrupt' ? '' : newId(), processed_at: null };
    this.emit('event', queued as StreamEvent);
    this.append({ ...command, id: queued.id } as Unstamped<LoggedEvent>);
    if (command.type === 'user.interrupt') this.#turn?.abort();
    if (command.type === 'user.message') void this.#run(textIn(command.content));
    return queued as LoggedEvent;
  }

  idle(stop_reason: IdleEvent['stop_reason']) {
    this.status = 'idle';
    this.append({ type: 'session.status_idle', stop_reason, stop_details: null });
  }

  async #run(prompt: string) {
    // The test writes this turn's events itself.
    if (prompt.startsWith('manual')) return;
    const { signal } = (this.#turn = new AbortController());
    this.status = 'running';
    this.append({ type: 'session.status_running' });
    try {
      const calls = await this.#callModel(prompt, undefined, signal);
      const results = await Promise.all(calls.map((call) => this.#settle(call, signal)));
      if (calls.length && !signal.aborted) await this.#callModel(prompt, results.join('\n'), signal);
      this.idle({ type: 'end_turn' });
    } catch (error) {
      const { message } = error as Error;
      const retry_status = { type: 'exhausted' } as const;
      this.append({ type: 'session.error', error: { type: 'model_overloaded_error', message, retry_status } });
      this.idle({ type: 'retries_exhausted' });
    }
  }

  async #callModel(prompt: string, results: string | undefined, signal: AbortSignal) {
    const start = this.append({ type: 'span.model_request_start' });
    const id = newId();
    const calls: LoggedEvent[] = [];
    let text = '';
    for await (const step of this.model.play(prompt, results, signal)) {
      if (step.type === 'error') throw new Error(step.message);
      if (step.type === 'reasoning') this.append({ type: 'agent.thinking' });
      if (step.type === 'unknown') this.append({ type: 'agent.novelty', marker: step.marker } as never);
      if (step.type === 'tool-call')
        calls.push(
          this.append({
            type: 'agent.tool_use',
            name: step.name,
            input: { ...step.input },
            evaluated_permission: 'ask',
          }),
        );
      if (step.type === 'question') {
        const input = { question: step.prompt, options: step.options };
        calls.push(
          this.append({
            type: 'agent.custom_tool_use',
            name: QUESTION_TOOL.name,
            input,
            evaluated_permission: 'allow',
          }),
        );
      }
      if (step.type !== 'text') continue;
      if (!text) this.emit('event', { type: 'event_start', event: { id, type: 'agent.message' } });
      const [content] = blocks(step.text);
      this.emit('event', { type: 'event_delta', event_id: id, delta: { type: 'content_delta', index: 0, content } });
      text += step.text;
    }
    if (text && !signal.aborted) this.append({ id, type: 'agent.message', content: blocks(text) });
    this.append({
      type: 'span.model_request_end',
      model_request_start_id: start.id,
      is_error: false,
      model_usage: USAGE,
    });
    return calls;
  }

  /** Waits for the client's part in a call, with no `requires_action`, and gives the result that the model sees. */
  async #settle(call: LoggedEvent, signal: AbortSignal): Promise<string> {
    const find = () =>
      this.log.find((event) =>
        Object.entries(event).some(([key, id]) => key.endsWith('tool_use_id') && id === call.id),
      );
    while (!find() && !signal.aborted) await once(this, 'event', { signal }).catch(() => {});
    const response = find();
    if (response?.type === 'user.custom_tool_result') return textIn(response.content);
    let output = response ? 'The call was denied.' : 'The call was interrupted.';
    let is_error = true;
    if (response?.type === 'user.tool_confirmation' && response.result === 'allow' && 'input' in call) {
      try {
        output = this.model.execute(call.input as unknown as ToolInput);
        is_error = false;
      } catch (error) {
        output = (error as Error).message;
      }
    }
    this.append({ type: 'agent.tool_result', tool_use_id: call.id, content: blocks(output), is_error });
    return output;
  }
}
