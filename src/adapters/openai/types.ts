import type { RunOutcome } from '../../../runtime/conversation/driver.js';
import type { GeneratorOptions, GeneratorRuntime, LocalYield } from '../local/types.js';

export interface OpenAiRuntimeOptions extends GeneratorOptions {
  /** The endpoint, or a base address that ends in a version, such as `http://localhost:11434/v1`. */
  readonly url: string;
  /** `chat` is chat completions, and the default. `responses` is OpenAI's Responses API. */
  readonly api?: 'chat' | 'responses';
  /** It can be left out for a server or proxy that chooses the model. */
  readonly model?: string;
  /** Sent before the thread, and never shown in it. */
  readonly system?: string;
}

export type OpenAiRuntime = GeneratorRuntime<OpenAiRuntimeOptions>;

export interface StreamContext {
  readonly address: string;
  /** The runtime has browser tools. */
  readonly hasTools: boolean;
  /** Gives a call the server's ID for it, or a free one if that is missing or taken. */
  readonly claimCallId: (id?: string | null) => string;
}

export type ReadStream = (
  response: Response,
  context: StreamContext,
) => AsyncGenerator<LocalYield, RunOutcome['ending']>;
