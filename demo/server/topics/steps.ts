/** What a request says beside its messages' content. */
export interface Settings {
  isRetry: boolean;
  model?: string;
  search?: boolean;
  mentions: string[];
}

export interface Turn extends Settings {
  text: string;
  files: string[];
  /** What each tool call of this turn has given so far. A reply of several steps picks its next one by their number. */
  results: { type: string; value?: unknown }[];
}

export type Step =
  | { type: 'text' | 'reasoning'; text: string; cites?: { after: string; url: string; title: string }[] }
  | { type: 'tool'; name: string; input: object }
  | { type: 'error'; message: string }
  | { type: 'finish'; reason: 'length' | 'content-filter' };

export const say = (text: string): Step => ({ type: 'text', text });
export const call = (name: string, input: object): Step => ({ type: 'tool', name, input });

/** The model's next response: the first of `responses` whose calls have no results yet. */
export function nextOf(responses: Step[][], results: Turn['results']): Step[] {
  let calls = 0;
  const isOpen = (steps: Step[]) => (calls += steps.filter(({ type }) => type === 'tool').length) > results.length;
  return responses.find(isOpen) ?? responses.at(-1)!;
}
