import { readFileSync } from 'node:fs';
import { call, nextOf, say, type Turn } from './steps.ts';

const TITLE = 'Storefront 2.5';

const FIRST_DRAFT = `# Storefront 2.5 is here

We have spent the last few months listening to the people who sell with Storefront, and today we are very glad to share the result.

## What is new

- **One-step checkout.** Address, delivery and payment share a screen.
- **Saved carts.** A cart follows its owner from phone to laptop.
- **Exact totals.** Discounts are rounded once, so every cent adds up.

## When you get it

| Plan | Date |
| --- | --- |
| Business | 3 March |
| Starter | 17 March |

There is nothing to install, and if you have any questions at all, you can simply reply to this message.
`;

const SECOND_DRAFT = FIRST_DRAFT.replace(/We have spent.*/, 'You asked for a faster checkout. Here it is.').replace(
  /There is nothing.*/,
  'There is nothing to install.',
);

/** A call with the title of an earlier one is a new version of that document. */
const write =
  (title: string, content: string, remark: string) =>
  ({ results }: Turn) =>
    nextOf([[call('create_document', { title, content })], [say(remark)]], results);

export const announce = write(TITLE, FIRST_DRAFT, 'Here is a first draft. I can shorten it, or make a page of it.');
export const shorten = write(TITLE, SECOND_DRAFT, 'I cut the opening and the close. The panel can show what changed.');
export const makePage = write(
  'pricing.html',
  readFileSync(new URL('pricing.html', import.meta.url), 'utf8'),
  'Here is the page. It runs only when you say so, in a sandbox.',
);
