export type Capability =
  | { readonly support: 'supported'; readonly available: boolean; readonly reason?: string }
  | { readonly support: 'unsupported' | 'unknown'; readonly reason?: string };

export type RetryCapability =
  | (Extract<Capability, { support: 'supported' }> & { readonly target: 'latest' | 'message' })
  | Exclude<Capability, { support: 'supported' }>;

export interface ChatCapabilities {
  readonly send: Capability;
  readonly stop: Capability;
  readonly retry: RetryCapability;
  readonly edit: Capability;
  readonly attachments: Capability;
  readonly toolApproval: Capability;
  readonly clarification: Capability;
}

export type CapabilityName = keyof ChatCapabilities;

/** Application policy. `false`, or a reason as text, turns a supported action off. Nothing turns one on. */
export type ChatAvailability = Readonly<Partial<Record<CapabilityName, boolean | string>>>;
