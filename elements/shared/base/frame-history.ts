/**
 * A script for the start of a sandboxed frame. In Firefox and WebKit, such a frame can step through the history of the
 * whole tab, so a page's own Back button would leave the chat.
 */
export const KEEP_TAB_HISTORY = `for (const name of ['back', 'forward', 'go']) History.prototype[name] = () => {};`;
