import { createLocalFixture } from '../../../src/adapters/local/fixture.js';
import { describeConformance } from '../support/conformance.js';

describeConformance('local', createLocalFixture);
