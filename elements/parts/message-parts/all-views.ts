import { RequestView } from '../input-request/view.js';
import { provideView } from '../../shared/lazy/lazy-element.js';
import { PartsView } from './view.js';

/** Lets every part be drawn in its first update. */
export function provideAllViews(): void {
  provideView('ghost-input-request', RequestView);
  provideView('ghost-message-parts', PartsView);
}
