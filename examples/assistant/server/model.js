import { scriptedModel } from './scripted-model.js';

/** The choices of the page's model picker. */
export const MODELS = ['fast', 'thorough'];

// A real model goes here. Return one of any AI SDK provider, such as `openai(name === 'fast' ? SMALL : LARGE)`.
export const modelFor = (name) => scriptedModel(name);
