// What `lazyControls` loads.
import { addEnglish } from '../../../shared/i18n/registry.js';
import { turnStrings } from '../../../shared/i18n/turn-strings.js';

addEnglish(turnStrings);

export { renderConfirmation } from './confirmation.js';
export { renderEditor } from './editor.js';
export { confirmationStyles, editorStyles } from './styles.js';
export { renderVersions } from './versions.js';
