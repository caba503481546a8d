// What `lazyControls` loads.
import { addEnglish } from '../shared/i18n/registry.js';
import { turnStrings } from '../shared/i18n/turn-strings.js';

addEnglish(turnStrings);

export { editorStyles, threadStyles } from './message/controls/styles.js';
export { TurnController } from './message/controls/turn-controller.js';
export { Announcer } from './thread/announcer.js';
export { listenToReader } from './thread/reader-input.js';
export { RunFailure } from './thread/run-failure.js';
