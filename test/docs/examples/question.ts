import { createLocalRuntime } from '@ghost-ui/core/adapters/local';

document.querySelector('ghost-chat')!.store = createLocalRuntime(async function* ({ messages, answers: [answer] }) {
  if (answer) return yield `A table for ${answer.values.guests} is booked.`;
  yield {
    type: 'input-request',
    requestId: `guests-${messages.length}`,
    revision: 0,
    state: 'pending',
    prompt: 'How many are coming?',
    fields: [{ name: 'guests', label: 'Guests', type: 'number', min: 1, required: true }],
  };
});
