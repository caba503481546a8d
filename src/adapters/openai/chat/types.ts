import type { Annotation } from '../../shared/openai-annotations.js';

export interface CallDelta {
  readonly index?: number;
  readonly id?: string | null;
  readonly function?: { readonly name?: string | null; readonly arguments?: unknown };
  /** Gemini's signed thought, without which it refuses the call's result. */
  readonly extra_content?: object;
}

export interface Delta {
  readonly content?: unknown;
  readonly refusal?: unknown;
  // Servers disagree on the name.
  readonly reasoning?: unknown;
  readonly reasoning_content?: unknown;
  readonly reasoning_details?: unknown;
  readonly images?: unknown;
  readonly annotations?: readonly Annotation[] | null;
  readonly tool_calls?: readonly CallDelta[] | null;
}

export interface Chunk {
  readonly choices?: readonly {
    readonly index?: number;
    readonly finish_reason?: string | null;
    readonly error?: unknown;
    readonly delta?: Delta | null;
  }[];
  readonly usage?: unknown;
  readonly x_groq?: { readonly usage?: unknown };
  readonly citations?: unknown;
  readonly search_results?: unknown;
  readonly related_questions?: unknown;
}
