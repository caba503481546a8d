import type { Capability } from '../../../runtime/model/capabilities.js';
import type { Localizer } from '../i18n/localizer.js';

/** Whether to draw a control: the owner has the command, and the application has not hidden it. */
export function isSupported(
  capability: Capability | undefined,
): capability is Extract<Capability, { support: 'supported' }> {
  return capability?.support === 'supported' && !capability.hidden;
}

export function isAvailable(capability: Capability | undefined): boolean {
  return isSupported(capability) && capability.available;
}

/** Why a control is disabled, or `undefined` if it is not. */
export function whyUnavailable(capability: Capability | undefined, localizer: Localizer): string | undefined {
  return isAvailable(capability) ? undefined : (capability?.reason ?? localizer.text('unavailable'));
}
