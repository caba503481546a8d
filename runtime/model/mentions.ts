/** A person, a file or any other item that the user picked from a menu, with its place in the text. It is plain JSON. */
export interface Mention {
  /** The character that opened the menu, such as `@`. */
  readonly char: string;
  readonly id: string;
  readonly label: string;
  /** The kind of item, if the menu gave one. */
  readonly type?: string;
  /** What stands in the text, such as `@Ada`. */
  readonly text: string;
  /** Where `text` starts, as a string index. */
  readonly start: number;
}
