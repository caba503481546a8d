// What `lazyControls` loads.
import { addEnglish } from '../shared/i18n/registry.js';
import { turnStrings } from '../shared/i18n/turn-strings.js';
import { failureStyles } from './message/controls/styles.js';
import { followUpStyles } from './suggestions/follow-ups.js';
import { jumpStyles } from './thread/controls/jump.js';

addEnglish(turnStrings);

export const threadStyles = [...failureStyles, jumpStyles, followUpStyles];

export { editorStyles } from './message/controls/styles.js';
export { TurnController } from './message/controls/turn-controller.js';
export { RunFailure } from './thread/controls/run-failure.js';
export { ThreadControls } from './thread/controls/thread-controls.js';
