// What `lazyParts` loads: the templates of the parts, and the inner elements that those use.
import '../markdown/code-view/define.js';
import { partStrings } from '../shared/i18n/part-strings.js';
import { addEnglish } from '../shared/i18n/registry.js';
import { requestStrings } from '../shared/i18n/request-strings.js';
import { runStrings } from '../shared/i18n/run-strings.js';
import { viewStrings } from '../shared/i18n/view-strings.js';
import './input-request/form/define.js';
import './subagent/define.js';
import './tool-approval/card/define.js';
import './tool/view/define.js';
import './value/define.js';

addEnglish({ ...partStrings, ...requestStrings, ...runStrings, ...viewStrings });

export { activityStyles, renderActivity } from './activity/template.js';
export { citationStyles, renderCitation } from './citation/template.js';
export { fileStyles, renderFile } from './file/template.js';
export { Arrangement } from './message-parts/arrangement.js';
export { CustomViews } from './message-parts/custom-views.js';
export { textWithSources } from './message-parts/sources-text.js';
export { blockStyles, renderBlock, renderCitations } from './message-parts/template.js';
export { renderUserText } from './message-parts/user-text.js';
export { reasoningStyles, renderReasoning } from './reasoning/template.js';
export { lastMessageIn } from './run/join-runs.js';
export { ThreadRuns, threadRunStyles } from './run/thread-runs.js';
export { renderSource, sourceStyles } from './source/template.js';
export { renderTool, toolStyles } from './tool/template.js';
