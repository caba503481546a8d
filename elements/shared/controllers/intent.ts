import { messageOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import type { Capability } from '../../../runtime/model/capabilities.js';
import { emit } from '../base/events.js';
import { isGhostElement } from '../base/ghost-element.js';
import type { Localizer } from '../i18n/localizer.js';
import type { GhostStrings } from '../i18n/strings.js';

/** The runtime's refusals are worded for programmers. These are for the reader. */
const REFUSALS: Partial<Record<string, keyof GhostStrings>> = {
  stale: 'threadChanged',
  duplicate: 'stillWorking',
  unavailable: 'unavailable',
  unsupported: 'unavailable',
};

/** The code of a refusal by the runtime. The name is checked because the error may come from another copy of the kit. */
function refusalCode(error: unknown): string | undefined {
  return isRecord(error) && error.name === 'ChatRuntimeError' ? String(error.code) : undefined;
}

/** Reports a failed command as `ghost-error`, and returns the cause to show. */
export function reportFailure(element: HTMLElement, localizer: Localizer, error: unknown): string {
  // A command can outlast the view that it came from.
  let source: Element = element;
  while (!source.isConnected && isGhostElement(source) && source.owner) source = source.owner;
  emit(source, 'ghost-error', { error });
  const key = REFUSALS[refusalCode(error) ?? ''];
  return key ? localizer.text(key) : messageOf(error);
}

export function isSupported(
  capability: Capability | undefined,
): capability is Extract<Capability, { support: 'supported' }> {
  return capability?.support === 'supported';
}

export function isAvailable(capability: Capability | undefined): boolean {
  return isSupported(capability) && capability.available;
}

/** Why a control is off, or `undefined` if it is on. */
export function whyUnavailable(capability: Capability | undefined, localizer: Localizer): string | undefined {
  return isAvailable(capability) ? undefined : (capability?.reason ?? localizer.text('unavailable'));
}
