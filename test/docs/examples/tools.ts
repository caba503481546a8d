import { createOpenAiRuntime } from '@ghost-ui/core/adapters/openai';

export function createCartChat(url: string, cart: string[]) {
  return createOpenAiRuntime({
    url,
    tools: {
      read_cart: { description: 'Lists what is in the cart.', execute: () => cart },
      add_to_cart: {
        description: 'Adds a product to the cart.',
        parameters: { type: 'object', properties: { product: { type: 'string' } }, required: ['product'] },
        needsApproval: true,
        execute: ({ product }) => ({ items: cart.push(String(product)) }),
      },
      ask_user: {
        description: 'Asks the user a question.',
        parameters: {
          type: 'object',
          properties: { question: { type: 'string' }, options: { type: 'array', items: { type: 'string' } } },
        },
      },
    },
  });
}
