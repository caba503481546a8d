// The main entry in Node. A server cannot wait for a chunk in the middle of a page, so it has those of the parts and of Markdown from the start.
import '../elements/markdown/server.js';
import { lazyParts } from '../elements/parts/lazy-parts.js';
import * as templates from '../elements/parts/templates.js';

lazyParts.provide(templates);

export * from './index.js';
