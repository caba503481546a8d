// The main entry in Node. A server cannot wait for a view in the middle of a page, so it has them from the start.
import { provideAllViews } from '../elements/parts/message-parts/all-views.js';

provideAllViews();

export * from './index.js';
