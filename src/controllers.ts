export { ChatAdapterController, type ChatAdapterSource } from '../elements/shared/controllers/adapter-controller.js';
export { chatRuntimeContext, provideChatRuntime } from '../elements/shared/controllers/context.js';
export {
  ChatRuntimeController,
  type ChatRuntimeControllerOptions,
} from '../elements/shared/controllers/runtime-controller.js';
