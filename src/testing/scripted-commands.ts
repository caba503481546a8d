import type {
  AttachmentConverter,
  ComposerSubmission,
  EditRequest,
  InputAnswer,
  RequestReference,
  RetryRequest,
  ToolApprovalDecision,
} from '../../runtime/model/commands.js';
import type { ChatRuntimeInput } from '../../runtime/model/snapshot.js';

/** A command that passed the guards and reached the store. */
export type ScriptedCommand =
  | ({ readonly type: 'send' } & ComposerSubmission)
  | { readonly type: 'stop' }
  | ({ readonly type: 'retry' } & RetryRequest)
  | ({ readonly type: 'edit' } & EditRequest)
  | ({ readonly type: 'approval' } & ToolApprovalDecision)
  | ({ readonly type: 'answer' } & InputAnswer)
  | ({ readonly type: 'send-again' } & RequestReference);

/** A retry or an edit settles with its reply, which the test writes only after it has awaited the command. */
function withoutWaiting<Request>(command: (request: Request) => unknown): (request: Request) => void {
  return (request) => void Promise.resolve(command(request)).catch(() => {});
}

/** The same input, with each command reported before it runs. */
export function recordCommands(input: ChatRuntimeInput, receive: (command: ScriptedCommand) => void): ChatRuntimeInput {
  const { controller, attachments, inputRequests } = input;

  function recorded<Rest extends unknown[]>(type: ScriptedCommand['type'], command: (...given: Rest) => unknown) {
    return (...given: Rest) => {
      receive({ type, ...(given[0] as object) } as ScriptedCommand);
      return command(...given);
    };
  }

  const sendFiles: AttachmentConverter['send'] = (submission, context) => {
    // No backend reads the files, so one without an address needs no content.
    const addressed = submission.attachments.map((file) => (file.url || file.file ? file : { ...file, url: 'data:,' }));
    return attachments!.send({ ...submission, attachments: addressed }, context);
  };

  return {
    ...input,
    controller: {
      ...controller,
      send: recorded('send', controller.send),
      stop: recorded('stop', controller.stop!),
      retry: recorded('retry', withoutWaiting(controller.retry!)),
      editAndResubmit: recorded('edit', withoutWaiting(controller.editAndResubmit!)),
      respondToToolApproval: recorded('approval', controller.respondToToolApproval!),
      sendAgain: controller.sendAgain && recorded('send-again', controller.sendAgain),
    },
    attachments: { send: recorded('send', sendFiles) },
    inputRequests: { respond: recorded('answer', inputRequests!.respond) },
  };
}
