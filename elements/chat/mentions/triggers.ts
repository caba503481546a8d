/** One row of a menu. */
export interface TriggerItem {
  readonly id: string;
  readonly label: string;
  readonly description?: string;
  /** What a pick writes. The default is the trigger and the label for a mention, and nothing for a command. */
  readonly text?: string;
  /** The kind of item, which is passed on with the mention. OpenCode knows `file` and `agent`. */
  readonly type?: string;
}

export interface SearchContext {
  /** Aborts when the query changes or the menu closes. */
  readonly signal: AbortSignal;
  readonly threadId?: string;
}

/** A character that opens a menu in the composer. The items of `/` are commands, and those of any other are mentions. */
export interface Trigger {
  readonly char: string;
  /** Filtered by what the user types after the character. */
  readonly items?: readonly TriggerItem[];
  /**
   * Gives the items for what the user has typed. They are listed as they are, after any of `items`. An address in place
   * of the function is fetched with the query as `q`, and answers with the items as JSON.
   */
  readonly search?:
    string | ((query: string, context: SearchContext) => readonly TriggerItem[] | Promise<readonly TriggerItem[]>);
}
