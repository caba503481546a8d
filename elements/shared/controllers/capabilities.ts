import type { Capability } from '../../../runtime/model/capabilities.js';
import type { Localizer } from '../i18n/localizer.js';

export function isSupported(
  capability: Capability | undefined,
): capability is Extract<Capability, { support: 'supported' }> {
  return capability?.support === 'supported';
}

export function isAvailable(capability: Capability | undefined): boolean {
  return isSupported(capability) && capability.available;
}

/** Why a control is disabled, or `undefined` if it is not. */
export function whyUnavailable(capability: Capability | undefined, localizer: Localizer): string | undefined {
  return isAvailable(capability) ? undefined : (capability?.reason ?? localizer.text('unavailable'));
}
