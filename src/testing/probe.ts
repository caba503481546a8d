import { isBusy } from '../../runtime/adapter/capabilities.js';
import { createId } from '../../runtime/id.js';
import type { ToolApprovalDecision } from '../../runtime/model/commands.js';
import type { ChatMessage } from '../../runtime/model/message.js';
import type { ChatPart, ToolPart } from '../../runtime/model/parts.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../runtime/model/snapshot.js';
import { awaitsApproval, awaitsReader, findParts, textOf as textOfMessage } from '../../runtime/transcript.js';
import { check, ConformanceError, mentions } from './check.js';
import { WORDS, type ScriptName } from './script.js';

export function textOf(messages: readonly ChatMessage[]): string {
  return messages.map(textOfMessage).join('');
}

/** Drives one store as a view would, and checks each snapshot that it publishes. */
export class Probe {
  #violation: Error | undefined;
  /** The tool calls and messages that have been denied, failed or been stopped. */
  readonly #unsuccessful = new Set<string>();
  readonly #waiting = new Set<() => void>();
  readonly #timeout: number;
  readonly unsubscribe: () => void;

  constructor(
    readonly store: ChatRuntimeStore,
    timeout = 30_000,
  ) {
    this.#timeout = timeout;
    this.unsubscribe = store.subscribe(() => {
      try {
        this.#inspect();
      } catch (error) {
        this.#violation ??= error as Error;
      }
      for (const look of [...this.#waiting]) look();
    });
  }

  get snapshot(): ChatRuntimeSnapshot {
    return this.store.getSnapshot();
  }

  /** The assistant's messages after the user's last one. Backends differ in how many a turn makes. */
  get replies(): readonly ChatMessage[] {
    const { messages } = this.snapshot;
    const start = messages.findLastIndex(({ actor }) => actor === 'user');
    return messages.slice(start + 1).filter(({ actor }) => actor === 'assistant');
  }

  /** The text of each message from the user. */
  get prompts(): readonly string[] {
    return this.snapshot.messages.filter(({ actor }) => actor === 'user').map((message) => textOf([message]));
  }

  parts<Type extends ChatPart['type']>(type: Type): Extract<ChatPart, { type: Type }>[] {
    const isOfType = (part: ChatPart): part is Extract<ChatPart, { type: Type }> => part.type === type;
    return findParts(this.snapshot.messages, isOfType).map(({ part }) => part);
  }

  tool(target: string): ToolPart | undefined {
    return this.parts('tool').find(({ input }) => mentions(input, target));
  }

  /** Resolves with the first truthy value of `read`. Like a view, it looks again only when notified. */
  until<Value>(expectation: string, read: () => Value): Promise<NonNullable<Value>> {
    return new Promise((resolve, reject) => {
      const finish = (settle: () => void) => {
        clearTimeout(timer);
        this.#waiting.delete(look);
        settle();
      };
      const look = () => {
        try {
          this.assertSound();
          const value = read();
          if (value) finish(() => resolve(value));
        } catch (error) {
          finish(() => reject(error instanceof Error ? error : new Error(String(error))));
        }
      };
      const timer = setTimeout(() => {
        const { controller, messages } = this.snapshot;
        const shown = JSON.stringify({ status: controller.status, error: controller.error, messages });
        finish(() => reject(new ConformanceError(`Expected ${expectation}. The store shows ${shown}`)));
      }, this.#timeout);
      this.#waiting.add(look);
      look();
    });
  }

  /** Waits until the run has ended and `also` holds. */
  idle(expectation = 'the run to end', also: () => unknown = () => true): Promise<unknown> {
    return this.until(expectation, () => !isBusy(this.snapshot.controller.status) && also());
  }

  /** Starts a command without waiting for it, since some resolve on acceptance and others when the run ends. */
  start(command: Promise<void>): Promise<void> {
    return command.catch((error: unknown) => {
      this.#violation ??= new ConformanceError(`Expected the command to be accepted, but got: ${String(error)}`);
      for (const look of [...this.#waiting]) look();
    });
  }

  /** Sends a prompt that selects `script`. `sent` settles with the command. */
  async send(script: ScriptName): Promise<{ key: string; prompt: string; sent: Promise<void> }> {
    const key = createId().slice(0, 8);
    const prompt = `${script} ${key}`;
    await this.available('send');
    const sent = this.start(this.snapshot.controller.send({ text: prompt }));
    await this.until('the prompt to be in the transcript', () => this.prompts.includes(prompt));
    return { key, prompt, sent };
  }

  available(name: keyof ChatRuntimeSnapshot['capabilities']): Promise<unknown> {
    return this.until(`${name} to be available`, () => {
      const capability = this.snapshot.capabilities[name];
      return capability.support === 'supported' && capability.available;
    });
  }

  /** Waits for a reply that has exactly this text and has finished well. */
  finished(text: string): Promise<unknown> {
    return this.until(
      `the reply "${text}" to be complete`,
      () =>
        this.snapshot.controller.status === 'ready' &&
        textOf(this.replies) === text &&
        this.replies.every(({ status }) => status === 'complete'),
    );
  }

  /** Runs a whole turn whose reply is an echo. */
  async echo(script: ScriptName = 'echo'): Promise<{ key: string; prompt: string }> {
    const turn = await this.send(script);
    await this.finished(`Echo ${turn.key}`);
    await turn.sent;
    return turn;
  }

  /** Starts a reply and waits until the model holds it half written. */
  async hold(): ReturnType<Probe['send']> {
    const turn = await this.send('hold');
    await this.until(
      'the first chunks to be streaming, in order',
      () =>
        this.snapshot.controller.status === 'streaming' &&
        textOf(this.replies).trimEnd() === WORDS.beforeHold.trimEnd() &&
        this.replies.some(({ status }) => status === 'streaming'),
    );
    return turn;
  }

  /** Waits until the call for `target` can be decided, and returns the decision for it. */
  async decision(target: string, approved: boolean): Promise<ToolApprovalDecision> {
    const pending = () => this.parts('tool').find((tool) => awaitsApproval(tool) && mentions(tool.input, target));
    await this.until(`an approval that shows the argument "${target}"`, pending);
    await this.available('toolApproval');
    const tool = pending();
    check(tool?.approval, 'the approval to stay pending until it is decided');
    const { messageId, path } = findParts(this.snapshot.messages, (part) => part === tool)[0]!;
    return { messageId, toolCallId: tool.toolCallId, approvalId: tool.approval.id, approved, ...(path && { path }) };
  }

  async decide(target: string, approved: boolean): Promise<void> {
    const decision = await this.decision(target, approved);
    void this.start(this.snapshot.controller.respondToToolApproval(decision));
  }

  /** Throws if any snapshot so far broke a rule, or a command that should have worked was rejected. */
  assertSound(): void {
    if (this.#violation) throw this.#violation;
  }

  #inspect(): void {
    const { snapshot } = this;
    check(snapshot === this.snapshot, 'getSnapshot to return one object until something changes');
    const { messages } = snapshot;
    check(new Set(messages.map(({ id }) => id)).size === messages.length, 'each message to have its own ID');
    for (const { id, status, parts } of messages) {
      // A stopped reply that has a request goes on with the reader's response.
      if (parts.some(awaitsReader)) this.#unsuccessful.delete(`message ${id}`);
      else this.#track(`message ${id}`, status === 'stopped', status === 'complete');
      for (const tool of parts) {
        if (tool.type !== 'tool') continue;
        const failed = tool.approval?.state === 'denied' || tool.state === 'error' || tool.state === 'cancelled';
        if (tool.approval?.unconfirmed) continue;
        this.#track(`tool call ${tool.toolCallId} of message ${id}`, failed, tool.state === 'output');
      }
    }
  }

  #track(subject: string, unsuccessful: boolean, successful: boolean): void {
    if (unsuccessful) this.#unsuccessful.add(subject);
    check(
      !(successful && this.#unsuccessful.has(subject)),
      `${subject} never to turn into a success after it was denied, failed or stopped`,
    );
  }
}
