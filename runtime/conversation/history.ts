export interface HistoryRules<Message> {
  /** Gives each call a result, and drops half-written calls. Returns no message for one that has nothing left to say. */
  readonly mend: (message: Message, index: number) => Message | readonly Message[] | undefined;
  /** Returns the two as one message if the protocol does not allow them in a row, as with two of the user's. */
  readonly join: (earlier: Message, later: Message) => Message | undefined;
}

/** The thread as a model can take it. The thread on screen stays as it is. */
export function wellFormedHistory<Message>(
  messages: readonly Message[],
  { mend, join }: HistoryRules<Message>,
): Message[] {
  const history: Message[] = [];
  for (const message of messages.flatMap((message, index) => mend(message, index) ?? [])) {
    const joined = history.length ? join(history.at(-1)!, message) : undefined;
    if (joined) history[history.length - 1] = joined;
    else history.push(message);
  }
  return history;
}
