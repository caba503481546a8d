// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostFeedback } from '../../elements/controls/feedback/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type FeedbackProps = GhostProps<'ghost-feedback'>;
export const Feedback: GhostComponent<'ghost-feedback'> = wrap('ghost-feedback', GhostFeedback);
