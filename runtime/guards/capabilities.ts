import { reuse, shallowEqual } from '../equal.js';
import { refuse } from '../error.js';
import type { Capability, CapabilityName, ChatCapabilities } from '../model/capabilities.js';
import type { ComposerSubmission } from '../model/commands.js';
import type { ChatRuntimeInput } from '../model/snapshot.js';

/** The command behind each capability. */
function commandsOf({ controller, attachments, inputRequests }: ChatRuntimeInput): Record<CapabilityName, unknown> {
  return {
    send: controller.send,
    stop: controller.stop,
    retry: controller.retry,
    edit: controller.editAndResubmit,
    attachments: attachments?.send,
    toolApproval: controller.respondToToolApproval,
    clarification: inputRequests?.respond,
    versions: controller.selectVersion,
  };
}

/** Fills in `unknown` for what the owner left out. Unchanged capabilities keep their references. */
export function completeCapabilities(input: ChatRuntimeInput, previous?: ChatCapabilities): ChatCapabilities {
  const complete: Partial<Record<string, Capability>> = {};
  for (const [name, command] of Object.entries(commandsOf(input)) as [CapabilityName, unknown][]) {
    const declared = input.capabilities?.[name];
    if (declared?.support === 'supported' && typeof command !== 'function') {
      refuse('invalid', `${name} is declared supported but has no command. Bind one, or declare it unsupported.`);
    }
    // This runs for each token, and copying and freezing are what it costs.
    const given: Capability = declared?.support ? declared : { ...input.capabilities?.[name], support: 'unknown' };
    complete[name] = previous && shallowEqual(previous[name], given) ? previous[name] : Object.freeze({ ...given });
  }
  return Object.freeze(reuse(previous, complete as unknown as ChatCapabilities));
}

export function assertSupported({ capabilities }: ChatRuntimeInput, name: CapabilityName): void {
  const capability = capabilities?.[name];
  if (capability?.support !== 'supported') {
    refuse(
      'unsupported',
      capability?.reason ?? `This chat does not support ${name}. Bind the command and declare it supported.`,
    );
  }
}

export function assertAvailable({ capabilities }: ChatRuntimeInput, name: CapabilityName): void {
  const capability = capabilities?.[name];
  if (capability?.support !== 'supported' || !capability.available) {
    refuse('unavailable', capability?.reason ?? `${name} is not available now. Try again when it is.`);
  }
}

/** Whether the backend takes these attachments by their addresses, although it takes no others. */
export function takesAsUploads(input: ChatRuntimeInput, { attachments }: ComposerSubmission): boolean {
  const capability = input.capabilities?.attachments;
  const accepts = capability?.support === 'unsupported' && capability.acceptsUploads;
  return !!accepts && !!input.attachments && attachments.every((attachment) => attachment?.url);
}
