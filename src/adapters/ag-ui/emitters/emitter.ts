import type { Interrupt } from '@ag-ui/client';
import type { TokenUsage } from '../../../../runtime/model/message.js';
import type { WireEvent } from '../../shared/ag-ui-wire/events.js';
import type { Reading } from '../../shared/ag-ui-wire/interrupts.js';
import type { Answer } from '../../shared/ag-ui-wire/pause.js';

export interface AgUiInterrupt extends Interrupt {
  /** It came in an `on_interrupt` event and not in the run's outcome, so the client does not know of it. */
  readonly announced?: true;
}

/** A call of the thread that has no result yet. */
export interface OpenCall {
  /** The server's own ID. */
  readonly id: string;
  readonly name?: string;
  readonly args: unknown;
  /** The `subagentRunId` of the sub-agent that made it. */
  readonly agent?: string;
}

/** Gives, for one event of a run, the events that the client is to see. */
export type EventMender = (event: WireEvent) => readonly WireEvent[];

/** Where one framework's server departs from the protocol. Each member gives `undefined` for what is another's. */
export interface Emitter {
  readonly read?: (interrupt: Interrupt) => Reading | undefined;
  /** The interrupt that an `on_interrupt` event stands for. */
  readonly announced?: (value: unknown, rawEvent: unknown) => Interrupt | undefined;
  /** A run can answer only one such interrupt. */
  readonly takesOneAnswer?: (interrupt: Interrupt) => boolean;
  /** The `forwardedProps.command` that carries one or more answers in place of `resume`. With `again`, they may have arrived before. */
  readonly command?: (answers: readonly Answer<AgUiInterrupt>[], again: boolean) => object | undefined;
  /** The interrupt with the `toolCallId` of the call that an answer really decides, or with none if that call is not known. */
  readonly reassign?: (interrupt: Interrupt, open: readonly OpenCall[]) => Interrupt | undefined;
  /** A call that the interrupt is about, and that the server may not have sent. */
  readonly callOf?: (interrupt: Interrupt) => { readonly name: string; readonly args: unknown } | undefined;
  readonly createMender?: () => EventMender;
  /** The token usage that a custom event reports. */
  readonly usageIn?: (name: string, value: unknown) => TokenUsage | undefined;
}
