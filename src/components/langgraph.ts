// Generated from custom-elements.json by scripts/generate/framework-types.mjs.
'use client';

import { GhostLangGraph } from '../connect/langgraph.js';
import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

export type LangGraphProps = GhostProps<'ghost-langgraph'>;
export const LangGraph: GhostComponent<'ghost-langgraph'> = wrap('ghost-langgraph', GhostLangGraph);
