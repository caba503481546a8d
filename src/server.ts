// The main entry in Node. A server cannot wait for a chunk in the middle of a page, so it has those that it draws from the start.
import * as controls from '../elements/chat/controls.js';
import { lazyControls } from '../elements/chat/lazy-controls.js';
import { lazyRich } from '../elements/markdown/lazy-rich.js';
import * as rich from '../elements/markdown/rich.js';
import { lazyParts } from '../elements/parts/lazy-parts.js';
import * as plan from '../elements/parts/plan/define.js';
import { lazyPlan } from '../elements/parts/plan/lazy-plan.js';
import * as templates from '../elements/parts/templates.js';
import { lazySentences } from '../elements/shared/failures/failure.js';
import * as sentences from '../elements/shared/failures/sentences.js';

lazyRich.provide(rich);
lazyParts.provide(templates);
lazyPlan.provide(plan);
lazyControls.provide(controls);
lazySentences.provide(sentences);

export * from './index.js';
export * from '../elements/shared/i18n/packs/index.js';
