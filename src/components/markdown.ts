// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostMarkdown } from '../../elements/markdown/define.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type MarkdownProps = GhostProps<'ghost-markdown'>;
export const Markdown: GhostComponent<'ghost-markdown'> = wrap('ghost-markdown', GhostMarkdown);
