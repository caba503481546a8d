export type Capability =
  | {
      readonly support: 'supported';
      readonly available: boolean;
      readonly reason?: string;
      /** The application has turned the command off and given no reason, so no control is drawn for it. */
      readonly hidden?: boolean;
    }
  | {
      readonly support: 'unsupported' | 'unknown';
      readonly reason?: string;
      /** For `attachments`: the backend takes no file's bytes, but does take one that an upload has given a `url`. */
      readonly acceptsUploads?: boolean;
    };

export type RetryCapability =
  | (Extract<Capability, { support: 'supported' }> & {
      readonly target: 'latest' | 'message';
      /** A retry goes on from the result of the turn's last approved tool, which therefore does not run again. */
      readonly keepsToolResults?: boolean;
    })
  | Exclude<Capability, { support: 'supported' }>;

export interface ChatCapabilities {
  readonly send: Capability;
  readonly stop: Capability;
  readonly retry: RetryCapability;
  readonly edit: Capability;
  readonly attachments: Capability;
  readonly toolApproval: Capability;
  readonly clarification: Capability;
  /** Retry and edit keep what they replace, and `selectVersion` brings it back. */
  readonly versions: Capability;
}

export type CapabilityName = keyof ChatCapabilities;

/** Application policy. `false`, or a reason as text, turns a supported action off. Nothing turns one on. */
export type ChatAvailability = Readonly<Partial<Record<CapabilityName, boolean | string>>>;
