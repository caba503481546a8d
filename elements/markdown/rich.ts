// The one chunk of all that a reply of paragraphs, headings, lists and links can do without.
import { isServer } from 'lit';
import '../controls/copy-button/define.js';
import { markdownStrings } from '../shared/i18n/markdown-strings.js';
import { addEnglish } from '../shared/i18n/registry.js';
import { watchCopying } from './copy/selection.js';
import { watchSelection } from './dom/selection.js';
import { codeStyles } from './styles/code.js';
import { markupStyles } from './styles/markup.js';
import { mathStyles } from './styles/math.js';
import { tableStyles } from './styles/table.js';

export { markdownAsHtml } from './copy/markdown.js';
export { handleControlClick } from './dom/controls.js';
export { keepSelection } from './dom/selection.js';
export { richSyntax } from './rich-syntax.js';

export const richStyles = [codeStyles, tableStyles, mathStyles, markupStyles];

addEnglish(markdownStrings);

if (!isServer) {
  watchSelection();
  watchCopying();
}
