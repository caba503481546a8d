// The module of a page that has only the widget. The chat and the connection tags come from ghost.js when it is opened.
import { registerStrings as registerHere } from '../../elements/shared/i18n/registry.js';
// Every launcher asks for this module at once, so here it comes with the first request.
import '../../elements/workspace/launcher/visit-controller.js';

export { GhostLauncher } from '../../elements/workspace/launcher/define.js';

/** Fetches the rest of the kit, which also starts the page's connection tag. It resolves with the exports of `ghost.js`. */
export const load = () => import('./ghost.js');

/** Adds or replaces strings, for the launcher now and for the chat once that has been fetched. */
export function registerStrings(...strings: Parameters<typeof registerHere>): void {
  registerHere(...strings);
  void customElements
    .whenDefined('ghost-chat')
    .then(load)
    .then((kit) => kit.registerStrings(...strings));
}
