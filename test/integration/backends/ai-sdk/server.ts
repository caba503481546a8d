// The SDK's server half is in the same package as its client, so the unit tests share this server.
export { QUESTION_TOOL, startServer } from '../../../src/adapters/ai-sdk/server.js';
