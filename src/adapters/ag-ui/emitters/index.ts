// Puts each question about a server's habits to the emitters. A server is known by what it sends, so there is no option.

import type { Interrupt } from '@ag-ui/client';
import { parseJson, recordAt } from '../../shared/ag-ui-wire/content.js';
import type { WireEvent } from '../../shared/ag-ui-wire/events.js';
import { readInterrupt as readStandard } from '../../shared/ag-ui-wire/interrupts.js';
import type { Answer } from '../../shared/ag-ui-wire/pause.js';
import { agentFramework } from './agent-framework.js';
import { crewAi } from './crewai.js';
import type { AgUiInterrupt, Emitter, EventMender, OpenCall } from './emitter.js';
import { langGraph } from './langgraph.js';
import { mastra } from './mastra.js';
import { strands } from './strands.js';

/** LangGraph comes after the others that send `on_interrupt`, because it takes any value of that event for its own. */
const EMITTERS: readonly Emitter[] = [mastra, crewAi, langGraph, agentFramework, strands];
/** Custom events that repeat an interrupt, or that steer a client's shared state. */
const NOT_FOR_THE_READER = /^(on_interrupt|function_approval_request|PredictState)$/;

function first<Result>(ask: (emitter: Emitter) => Result | undefined): Result | undefined {
  for (const emitter of EMITTERS) {
    const result = ask(emitter);
    if (result) return result;
  }
  return undefined;
}

export const readInterrupt = (interrupt: Interrupt) =>
  first(({ read }) => read?.(interrupt)) ?? readStandard(interrupt);
export const commandFor = (answers: readonly Answer<AgUiInterrupt>[], again: boolean) =>
  first(({ command }) => command?.(answers, again));
export const usageInCustomEvent = (name: string, value: unknown) => first(({ usageIn }) => usageIn?.(name, value));
export const isForTheReader = (customEventName: string) => !NOT_FOR_THE_READER.test(customEventName);

export function announcedBy({ type, name, value, rawEvent }: WireEvent): AgUiInterrupt | undefined {
  if (type !== 'CUSTOM' || name !== 'on_interrupt') return undefined;
  return { ...first(({ announced }) => announced?.(parseJson(value), rawEvent))!, announced: true };
}

/** The interrupts that one run can answer. The server asks for the others again. */
export function answerable(interrupts: readonly AgUiInterrupt[]): readonly AgUiInterrupt[] {
  const isAlone = interrupts.some((interrupt) => first(({ takesOneAnswer }) => takesOneAnswer?.(interrupt)));
  return isAlone ? interrupts.slice(0, 1) : interrupts;
}

function interruptsIn({ outcome }: WireEvent): Interrupt[] | undefined {
  const { interrupts } = recordAt(outcome);
  return Array.isArray(interrupts) ? (interrupts as Interrupt[]) : undefined;
}

/** Makes one run's mender. It also sends each call that only an interrupt names, so that the reader sees what they decide. */
export function createMender(openCalls: () => readonly OpenCall[]): EventMender {
  const menders = EMITTERS.flatMap(({ createMender }) => createMender?.() ?? []);

  function eventsOfCall(interrupt: Interrupt | undefined): WireEvent[] {
    const toolCallId = interrupt?.toolCallId;
    const isOpen = openCalls().some(({ id }) => id === toolCallId);
    const call = toolCallId && !isOpen && first(({ callOf }) => callOf?.(interrupt));
    if (!call) return [];
    return [
      { type: 'TOOL_CALL_START', toolCallId, toolCallName: call.name },
      { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(call.args ?? {}) },
      { type: 'TOOL_CALL_END', toolCallId },
    ];
  }

  function withReassigned(event: WireEvent): WireEvent {
    const interrupts = interruptsIn(event)?.map(
      (interrupt) => first(({ reassign }) => interrupt && reassign?.(interrupt, openCalls())) ?? interrupt,
    );
    return interrupts ? { ...event, outcome: { ...recordAt(event.outcome), interrupts } } : event;
  }

  return (given) => {
    const event = withReassigned(given);
    const asked = interruptsIn(event) ?? announcedBy(event);
    const events = asked ? [...[asked].flat().flatMap(eventsOfCall), event] : [event];
    return menders.reduce((mended, mend) => mended.flatMap(mend), events);
  };
}
