import { createOpenAICompatible } from '@ai-sdk/openai-compatible';

const { MODEL_BASE_URL, MODEL_NAME, MODEL_API_KEY } = process.env;
const provider = createOpenAICompatible({ name: 'mine', baseURL: MODEL_BASE_URL, apiKey: MODEL_API_KEY });

export const model = provider(MODEL_NAME);
