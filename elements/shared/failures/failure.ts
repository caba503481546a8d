import { failureOf } from '../../../runtime/adapter/failure.js';
import type { Localizer } from '../i18n/localizer.js';
import { lazy } from '../lazy/lazy.js';

/** Something that went wrong. It is put into words when it is drawn, so that it follows the page's language. */
export interface Failure {
  /** What was thrown, or a `ChatFailure`. */
  readonly error: unknown;
  /** The event of the reader's command that failed, such as `ghost-send`. A run that fails by itself has none. */
  readonly command?: string;
}

export interface Explanation {
  /** For the reader. */
  readonly text: string;
  /** For the developer. */
  readonly detail?: string;
}

/** A thread fetches this when the page is idle, because a failure often means that nothing can be fetched. */
export const lazySentences = lazy(() => import('./sentences.js'), 'explainByCode');

/** Until the sentences have arrived, only being offline has words of its own. A failed run's notice has a title besides. */
export function explain({ error, command }: Failure, localizer: Localizer): Explanation {
  if (lazySentences.value) return lazySentences.value.explainByCode(error, command, localizer);
  const { code, message: detail } = failureOf(error);
  if (code !== 'offline') return { text: command ? localizer.text('failed') : '', detail };
  const cause = localizer.text('errorOffline');
  const outcome = command === 'ghost-send' ? 'sendFailed' : 'commandFailed';
  return { text: command ? localizer.text(outcome, { cause }) : cause, detail };
}
