// The element's entry in Node. A server cannot wait for a chunk in the middle of a page, so it has the rich syntax from the start.
import { lazyRich } from './lazy-rich.js';
import * as rich from './rich.js';

lazyRich.provide(rich);

export * from './define.js';
