/** The English strings of the view's stored state. */
export const storedStrings = {
  draftNotKept: 'This browser could not store your unsent message. It may be lost if you leave the page.',
};
