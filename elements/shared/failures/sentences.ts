// Picks the reader's sentences for an error: why it failed, and what became of their command.

import { failureOf } from '../../../runtime/adapter/failure.js';
import { provesNoEffect } from '../../../runtime/conversation/delivery.js';
import { isRecord } from '../../../runtime/equal.js';
import { withoutEscapes } from '../../parts/value/escapes.js';
import { errorStrings } from '../i18n/error-strings.js';
import type { Localizer } from '../i18n/localizer.js';
import { addEnglish } from '../i18n/registry.js';
import type { GhostStrings } from '../i18n/strings.js';
import { isForReader } from './for-reader.js';

addEnglish(errorStrings);

type StringKey = keyof GhostStrings;

const CAUSES = new Map<unknown, StringKey>([
  ['offline', 'errorOffline'],
  ['network', 'errorNetwork'],
  ['disconnected', 'errorDisconnected'],
  ['not-an-api', 'errorUnreadable'],
  ['abandoned', 'errorServer'],
  ['empty', 'errorEmpty'],
  ['stopped', 'errorStopped'],
  ['ambiguous-request', 'errorAmbiguous'],
  ['too-many-steps', 'errorTooManySteps'],
  ['storage-full', 'errorStorageFull'],
  ['storage-blocked', 'errorStorageBlocked'],
  ['storage-failed', 'errorStorageFailed'],
  ['not-saved', 'errorNotSaved'],
  ['thread-damaged', 'errorThreadDamaged'],
  ['thread-too-new', 'errorThreadTooNew'],
  ['thread-missing', 'errorThreadMissing'],
  ['http-401', 'errorSignIn'],
  ['http-403', 'errorForbidden'],
  ['http-404', 'errorNotFound'],
  ['http-408', 'errorTimeout'],
  ['http-413', 'errorTooLarge'],
  ['http-429', 'errorTooMany'],
  ['http-504', 'errorTimeout'],
]);

/** The guards' codes. They count only on a `ChatRuntimeError`, because an application may use the same words. */
const REFUSALS = new Map<unknown, StringKey>([
  ['stale', 'threadChanged'],
  ['duplicate', 'stillWorking'],
  ['unavailable', 'unavailable'],
  ['unsupported', 'unavailable'],
  ['invalid', 'errorInvalid'],
]);

/** What became of a command: when it certainly had no effect, and when the server may have acted on it. */
const OUTCOMES: Partial<Record<string, readonly [certain: StringKey, uncertain: StringKey]>> = {
  'ghost-send': ['sendFailed', 'sendUncertain'],
  'ghost-retry': ['retryFailed', 'retryFailed'],
  'ghost-edit': ['editFailed', 'editUncertain'],
  'ghost-approval': ['decisionFailed', 'commandUncertain'],
  'ghost-answer': ['answerFailed', 'commandUncertain'],
};

/** The errors that JavaScript itself throws, whose messages mean nothing to a reader. */
const PROGRAM_ERROR = /^(Type|Reference|Syntax|Range)Error$/;

function causeOf(error: unknown, code = ''): StringKey | undefined {
  // Names are compared, because the error may come from another copy of the kit.
  const name = isRecord(error) ? String(error.name) : '';
  if (name === 'ChatRuntimeError') return REFUSALS.get(code);
  if (/^http-\d+$/.test(code)) return CAUSES.get(code) ?? (code.startsWith('http-5') ? 'errorServer' : 'errorRefused');
  return CAUSES.get(code) ?? (PROGRAM_ERROR.test(name) ? 'errorInPage' : undefined);
}

/** An owner that rejects a command has not accepted it, unless the error is one of a request that may have arrived. */
function mayHaveArrived(error: unknown, code = ''): boolean {
  return /^(network$|disconnected$|not-an-api$|http-)/.test(code) && !provesNoEffect(error);
}

/** The message of an error with no code that Ghost knows is shown as the cause, if it was written for a reader. */
export function explainByCode(error: unknown, command: string | undefined, localizer: Localizer) {
  const { code, message: given } = failureOf(error);
  const message = withoutEscapes(given);
  const known = causeOf(error, code) ?? (isForReader(message, localizer.lang) ? undefined : 'errorUnexpected');
  const cause = known ? localizer.text(known) : message;
  const detail = known && message;
  if (!command) return { text: cause, detail };
  const [certain, uncertain] = OUTCOMES[command] ?? ['commandFailed', 'commandUncertain'];
  const sentence = cause.trim().replace(/[^\p{Sentence_Terminal}…]$/u, '$&.');
  return { text: localizer.text(mayHaveArrived(error, code) ? uncertain : certain, { cause: sentence }), detail };
}
