export { runConformance, runScenario, scenarioNames, type ScenarioResult } from './conformance.js';
export type { ConformanceFixture, ConformanceRuntime, Feature, OpenOptions } from './fixture.js';
export { runTool, scriptFor, TOOL_NAME, WORDS, type ScriptStep, type ToolInput } from './script.js';
export { createScriptedStore, type ScriptedStore, type ScriptedStoreOptions } from './scripted-store.js';
export type { ScriptedCommand } from './scripted-commands.js';
export { runStorageConformance, runStorageScenario, storageScenarioNames } from './storage-conformance.js';
