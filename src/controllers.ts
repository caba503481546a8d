export { ChatAdapterController, type ChatAdapterSource } from '../elements/controllers/adapter-controller.js';
export { chatRuntimeContext, provideChatRuntime } from '../elements/controllers/context.js';
export {
  ChatRuntimeController,
  type ChatRuntimeControllerOptions,
} from '../elements/controllers/runtime-controller.js';
