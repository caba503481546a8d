// What `npm test` does before its suites start side by side.
import './browsers/install.mjs';
import { build } from './build.mjs';

await build();
