export { createChatRuntimeBinding, type ChatRuntimeBinding } from '../runtime/binding.js';
export { ChatRuntimeError, type ChatRuntimeErrorCode } from '../runtime/error.js';
export { createChatRuntimeStore } from '../runtime/store.js';
export type * from '../runtime/model/capabilities.js';
export type * from '../runtime/model/snapshot.js';
