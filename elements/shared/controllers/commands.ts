import { messageOf } from '../../../runtime/adapter/failure.js';
import { emit, type GhostEventDetails } from '../base/events.js';
import { isGhostElement, type GhostElement } from '../base/ghost-element.js';
import { explain, lazySentences, type Failure } from '../failures/failure.js';
import type { CommandSlice } from './runtime-controller.js';

type RequestOf<Name extends keyof GhostEventDetails> = Omit<GhostEventDetails[Name], 'threadId'>;

interface Command<Request> {
  call(runtime: CommandSlice, request: Request): Promise<void> | undefined;
}

type CommandTable<Names extends keyof GhostEventDetails> = { [Name in Names]: Command<RequestOf<Name>> };

/** Types each row of the table by its event's `detail`. */
const commandTable = <Names extends keyof GhostEventDetails>(table: CommandTable<Names>) => table;

/** Every command that the reader can give, by the event that announces it. */
const COMMANDS = commandTable({
  'ghost-send': { call: ({ controller }, submission) => controller.send(submission) },
  'ghost-stop': { call: ({ controller }) => controller.stop() },
  'ghost-retry': { call: ({ controller }, request) => controller.retry(request) },
  'ghost-edit': { call: ({ controller }, request) => controller.editAndResubmit(request) },
  'ghost-version': { call: ({ controller }, request) => controller.selectVersion(request) },
  'ghost-approval': { call: ({ controller }, decision) => controller.respondToToolApproval(decision) },
  'ghost-answer': { call: ({ inputRequests }, answer) => inputRequests?.respond(answer) },
  'ghost-take-back': { call: ({ controller }, request) => controller.takeBack?.(request) },
  'ghost-send-again': { call: ({ controller }, request) => controller.sendAgain?.(request) },
  'ghost-reconnect': { call: ({ controller }) => controller.reconnect?.() },
});

/** The commands that put a new turn at the end of the thread. */
export const TURN_COMMANDS: readonly string[] = ['ghost-send', 'ghost-edit', 'ghost-retry'];
/** Tells the threads nearby that the reader has started a turn, with the thread's ID as `detail`. It is not public. */
export const TURN_STARTED = 'ghost-ui:turn';
/** The last command given in each thread, by that thread's guarded `send`. */
export const lastCommands = new WeakMap<object, { readonly name: string; hasFailed?: boolean }>();

/** The field of a view state in which a command's failure is kept for `failureNotice`. */
export interface CommandState {
  failure: Failure | string;
}

export interface CommandOptions {
  /** Where the failure goes. It is cleared when the command starts. */
  readonly state: { set(change: Partial<CommandState>): void };
  /** Runs once no listener has vetoed the command, just before the call. Returning `false` calls it off. */
  readonly onStart?: () => boolean | void;
  /** Undoes `onStart` after a failure. */
  readonly onFailure?: () => void;
  /** Whether the state still shows what the command was for. If not, a failure is only reported as `ghost-error`. */
  readonly isCurrent?: () => boolean;
  /** The reader did not give the command just now, so no thread scrolls to it. */
  readonly isAutomatic?: boolean;
}

/** Takes a command from a click to its outcome: emit, veto, call, catch and show. */
export class CommandController {
  /** `drawnRuntime` gives the commands that the host was drawn with. The latest could take an old click into a new thread. */
  constructor(
    private readonly host: GhostElement,
    private readonly drawnRuntime: () => CommandSlice | undefined,
  ) {}

  /** Without a store, the event is all that happens. The promise never rejects. */
  async run<Name extends keyof typeof COMMANDS>(
    name: Name,
    request: RequestOf<Name>,
    { state, onStart, onFailure, isCurrent, isAutomatic }: CommandOptions,
  ): Promise<void> {
    const { host } = this;
    const command: Command<RequestOf<Name>> = COMMANDS[name];
    const runtime = this.drawnRuntime();
    const detail = { ...request, threadId: runtime?.identity.threadId } as GhostEventDetails[Name];
    if (!emit(host, name, detail) || onStart?.() === false) return;
    state.set({ failure: undefined });
    if (TURN_COMMANDS.includes(name) && !isAutomatic)
      host.dispatchEvent(new CustomEvent(TURN_STARTED, { detail: detail.threadId, bubbles: true, composed: true }));
    if (!runtime) return;
    const given = { name, hasFailed: false };
    lastCommands.set(runtime.controller.send, given);
    try {
      await command.call(runtime, request);
    } catch (error) {
      given.hasFailed = true;
      emitError(host, error);
      if (isCurrent && !isCurrent()) return;
      onFailure?.();
      state.set({ failure: { error, command: name } });
    }
  }
}

function emitError(element: GhostElement, error: unknown): void {
  // A command can outlast its element. The event then starts from the nearest element that is still in the page.
  let source: Element = element;
  while (!source.isConnected && isGhostElement(source) && source.drawnBy) source = source.drawnBy;
  emit(source, 'ghost-error', { error });
}

/** Reports a failure as `ghost-error`, and returns the cause to show. */
export function reportFailure(element: GhostElement, error: unknown): string {
  emitError(element, error);
  return lazySentences.value ? explain({ error }, element.localizer).text : messageOf(error);
}
