import { aidStrings } from '../aid-strings.js';
import { appStrings } from '../app-strings.js';
import { attachmentStrings } from '../attachment-strings.js';
import { errorStrings } from '../error-strings.js';
import { launcherStrings } from '../launcher-strings.js';
import { feedbackStrings } from '../feedback-strings.js';
import { markdownStrings } from '../markdown-strings.js';
import { mcpAppStrings } from '../mcp-app-strings.js';
import { panelStrings } from '../panel-strings.js';
import { partStrings } from '../part-strings.js';
import { planStrings } from '../plan-strings.js';
import { queueStrings } from '../queue-strings.js';
import { requestStrings } from '../request-strings.js';
import { runStrings } from '../run-strings.js';
import { storedStrings } from '../stored-strings.js';
import { english as firstLoadStrings, type GhostStrings } from '../strings.js';
import { threadListStrings } from '../thread-list-strings.js';
import { turnStrings } from '../turn-strings.js';
import { viewStrings } from '../view-strings.js';

/** Every string in English. */
export const english: GhostStrings = {
  ...firstLoadStrings,
  ...aidStrings,
  ...attachmentStrings,
  ...launcherStrings,
  ...storedStrings,
  ...markdownStrings,
  ...mcpAppStrings,
  ...panelStrings,
  ...partStrings,
  ...viewStrings,
  ...planStrings,
  ...runStrings,
  ...threadListStrings,
  ...appStrings,
  ...feedbackStrings,
  ...errorStrings,
  ...queueStrings,
  ...requestStrings,
  ...turnStrings,
};
