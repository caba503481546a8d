import type {
  ComposerSubmission,
  EditRequest,
  InputAnswer,
  RequestReference,
  RetryRequest,
  ToolApprovalDecision,
  VersionRequest,
} from '../../../runtime/model/commands.js';
import type { TriggerItem } from '../../chat/mentions/triggers.js';

/** The thread that the element showed when the reader acted, if it has a store. */
interface InThread {
  readonly threadId?: string;
}

/** The `detail` of each event. An element with events of its own adds them to this interface. */
export interface GhostEventDetails {
  'ghost-send': ComposerSubmission & InThread;
  'ghost-stop': InThread;
  'ghost-retry': RetryRequest & InThread;
  'ghost-edit': EditRequest & InThread;
  'ghost-version': VersionRequest & InThread;
  'ghost-approval': ToolApprovalDecision & InThread;
  'ghost-answer': InputAnswer & InThread;
  'ghost-take-back': RequestReference & InThread;
  'ghost-send-again': RequestReference & InThread;
  'ghost-reconnect': InThread;
  'ghost-load-older': { readonly beforeId: string } & InThread;
  'ghost-suggestion': { readonly text: string };
  'ghost-command': TriggerItem & InThread;
  'ghost-link': { readonly href: string };
  'ghost-error': { readonly error: unknown };
}

export type GhostEventName = keyof GhostEventDetails;
export type GhostEvent<Name extends GhostEventName> = CustomEvent<GhostEventDetails[Name]>;
export type GhostEventMap = { [Name in GhostEventName]: GhostEvent<Name> };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges the events into the DOM's own map
  interface GlobalEventHandlersEventMap extends GhostEventMap {}
}

/** Dispatches a bubbling, composed event. Returns `false` if a listener vetoed it. */
export function emit<Name extends GhostEventName>(
  target: EventTarget,
  name: Name,
  detail: GhostEventDetails[Name],
): boolean {
  return target.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true, cancelable: true }));
}
