import { nothing } from 'lit';
import type { ChatCapabilities } from '../../../runtime/model/capabilities.js';
import { isSupported, whyUnavailable } from '../../shared/controllers/capabilities.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { button } from '../../shared/templates/button.js';
import { ARROW_UP, STOP } from '../../shared/theme/icons.js';

export interface ButtonsOptions {
  readonly localizer: Localizer;
  /** Left out without a store. */
  readonly capabilities?: ChatCapabilities;
  readonly isBusy: boolean;
  readonly isStopping: boolean;
  /** The draft can be sent or queued. */
  readonly isReady: boolean;
  readonly mustQueue: boolean;
  /** Why the draft's files hold it back. */
  readonly whyBlocked?: string;
  readonly queueButton: unknown;
  readonly onSend: () => unknown;
  readonly onStop: () => unknown;
}

/** Send and Stop share one place, so the second half of a double click would land on the other command. */
const onFirstClick = (command: () => unknown) => (click: MouseEvent) => void (click.detail > 1 || command());

/** One button is both Send and Stop, so that focus stays on it. While it is Stop, the queue's button stands before it. */
export function renderButtons(options: ButtonsOptions): unknown[] {
  const { localizer, isReady, mustQueue } = options;
  const { send, stop } = options.capabilities ?? {};
  if (options.isBusy && (!stop || isSupported(stop)) && (mustQueue || !isReady)) {
    const stopButton = button({
      label: localizer.text('stop'),
      icon: STOP,
      classes: 'primary stop',
      part: 'stop',
      disabledReason: options.isStopping ? localizer.text('stopping') : stop && whyUnavailable(stop, localizer),
      onClick: onFirstClick(options.onStop),
    });
    return [isReady ? options.queueButton : nothing, stopButton];
  }
  if (send && !isSupported(send)) return [];
  const sendButton = button({
    label: localizer.text('send'),
    icon: ARROW_UP,
    classes: 'primary',
    part: 'send',
    disabled: !isReady,
    disabledReason: (send && !mustQueue ? whyUnavailable(send, localizer) : undefined) ?? options.whyBlocked,
    onClick: onFirstClick(options.onSend),
  });
  return [nothing, sendButton];
}
