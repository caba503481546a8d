// Reads the server's records of checkpoints and runs.

import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { Interrupt, Message, Run as ListedRun, ThreadState } from '@langchain/langgraph-sdk';
import { ensureMessageInstances } from '@langchain/langgraph-sdk/ui';
import { isRecord } from '../../../runtime/equal.js';
import { parseJson } from '../../../runtime/json.js';
import { hasWritten } from './python.js';

/** One checkpoint. Checkpoint IDs sort by time. */
export type State = ThreadState<Record<string, unknown>>;

export interface Run extends ListedRun {
  /** What the run was started with. */
  readonly kwargs?: {
    readonly input?: unknown;
    readonly command?: { readonly resume?: unknown } | null;
    readonly config?: { readonly configurable?: { readonly checkpoint_id?: string } };
  };
}

export function idOf(state: State | undefined): string {
  return state?.checkpoint?.checkpoint_id ?? '';
}

/** An answer that does not fit the interrupt's schema is turned down before it is saved. */
const UNFIT_ANSWER = /ValidationError|ZodError/;

/**
 * The server lists the interrupt of a task that had its answer and then broke off. That task has kept the answer, and would
 * act on it whatever the reader said next, so it is not asking. If a run has succeeded since, the error is an old one.
 */
export function withoutSpentInterrupts(state: State | undefined, lastRun: Run | undefined): State | undefined {
  const isSpent = ({ error, interrupts }: State['tasks'][number]) =>
    !!error && !!interrupts?.length && !(interrupts.some((asked) => asked.response_schema) && UNFIT_ANSWER.test(error));
  const spent = state?.tasks?.filter(isSpent);
  if (!spent?.length || lastRun?.status === 'success') return state;
  return {
    ...state!,
    next: [...new Set([...state!.next, ...spent.map(({ name }) => name)])],
    tasks: state!.tasks.map((task) => (isSpent(task) ? { ...task, interrupts: [] } : task)),
  };
}

/** The server lists the interrupts of a task that has since finished, too. */
export function interruptsOf(state: State | undefined): Interrupt[] {
  return state?.tasks?.flatMap(({ interrupts, result }) => (hasWritten(result) ? [] : (interrupts ?? []))) ?? [];
}

/** Whether a run broke off here: the graph has more to do, and asks nobody. */
export function isUnfinished(state: State | undefined): boolean {
  return !!state?.next?.length && !interruptsOf(state).length && state.metadata?.source !== 'update';
}

/** Why a task of an unfinished step failed. The server keeps the error as JSON, or as plain text. */
export function taskErrorOf(state: State | undefined): unknown {
  const error = isUnfinished(state) ? state!.tasks?.find((task) => task.error)?.error : undefined;
  return error && parseJson(error, error);
}

export function isActive({ status }: Run): boolean {
  return status === 'pending' || status === 'running';
}

/** The checkpoint that a run started from, if that was not the thread's newest. */
export function forkPointOf({ kwargs }: Run): string | undefined {
  return kwargs?.config?.configurable?.checkpoint_id || undefined;
}

/** The messages in a state's values or a run's input, as the server sent them. */
export function recordsIn(values: unknown, messagesKey: string): Message[] | undefined {
  const records = isRecord(values) ? values[messagesKey] : undefined;
  return Array.isArray(records) ? (records as Message[]) : undefined;
}

/** A record of a kind that LangChain does not know must not cost the reader the rest of the thread. */
export function instanceOf(record: Message): BaseMessage {
  try {
    return ensureMessageInstances([record])[0] as BaseMessage;
  } catch {
    return new AIMessage({ id: record?.id, content: [{ type: 'non_standard', value: record }] });
  }
}
