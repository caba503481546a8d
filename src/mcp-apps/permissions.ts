import type { ReactiveControllerHost } from 'lit';
import { callText, type CallText } from '../../elements/parts/tool-approval/card/call-text.js';
import { ClickGuard } from '../../elements/parts/request/click-guard.js';
import { refuse } from '../../runtime/error.js';
import type { McpAppRequest, McpAppVerdict } from './options.js';

/** A request with a longer value cannot be read, and so is refused without asking. */
const LONGEST_VALUE = 20_000;
const MOST_WAITING = 10;

/** A request that waits for the reader. */
export interface Question {
  readonly request: McpAppRequest;
  readonly text: CallText;
  readonly answer: (isAllowed: boolean) => void;
}

function textOf(request: McpAppRequest): CallText {
  if (request.type === 'tool') return callText({ toolName: request.name, input: request.arguments }, LONGEST_VALUE);
  const input = request.type === 'link' ? request.url : request.type === 'message' ? request.text : request.uri;
  return callText({ toolName: '', input }, LONGEST_VALUE);
}

export function defaultVerdict(request: McpAppRequest): McpAppVerdict {
  return request.type === 'resource' && request.uri.startsWith('ui://') ? 'allow' : 'ask';
}

/** Asks the reader about an app's requests, one at a time. */
export class Permissions {
  readonly guard: ClickGuard;
  private waiting: readonly Question[] = [];
  /** The tools that the reader lets this run of the app call freely. */
  private readonly trusted = new Set<string>();

  constructor(private readonly host: ReactiveControllerHost) {
    this.guard = new ClickGuard(host);
  }

  get question(): Question | undefined {
    return this.waiting[0];
  }

  /** Resolves with the reader's answer, or with `false` once `signal` withdraws the request. */
  async ask(request: McpAppRequest, signal: AbortSignal): Promise<boolean> {
    if (request.type === 'tool' && this.trusted.has(request.name)) return true;
    const text = textOf(request);
    if (!text.isWhole) refuse('invalid', 'The request is too long to show to the user.');
    if (this.waiting.length >= MOST_WAITING) refuse('unavailable', 'Too many requests wait for the user.');
    return new Promise((resolve) => {
      const answer = (isAllowed: boolean) => {
        this.setWaiting(this.waiting.filter((other) => other !== question));
        resolve(isAllowed);
      };
      const question = { request, text, answer };
      signal.addEventListener('abort', () => answer(false));
      this.setWaiting([...this.waiting, question]);
    });
  }

  trust(name: string): void {
    this.trusted.add(name);
    for (const { request, answer } of this.waiting) if (request.type === 'tool' && request.name === name) answer(true);
  }

  reset(): void {
    this.trusted.clear();
    for (const { answer } of this.waiting) answer(false);
  }

  private setWaiting(waiting: readonly Question[]): void {
    if (waiting[0] !== this.question) this.guard.reset();
    this.waiting = waiting;
    this.host.requestUpdate();
  }
}
