import { lazyRich } from '../markdown/lazy-rich.js';
import { lazySentences } from '../shared/failures/failure.js';
import { loadWhenIdle } from '../shared/lazy/when-idle.js';
import { lazyControls } from './lazy-controls.js';

/** Fetches the chunks that nearly every conversation needs, once the page is idle. */
export function prefetchThreadCode(): void {
  for (const module of [lazyRich, lazyControls, lazySentences]) loadWhenIdle(module);
}
