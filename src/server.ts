// The main entry in Node. A server cannot wait for a chunk in the middle of a page, so it has the parts' from the start.
import { lazyParts } from '../elements/parts/lazy-parts.js';
import * as templates from '../elements/parts/templates.js';

lazyParts.provide(templates);

export * from './index.js';
