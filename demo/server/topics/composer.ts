import { say, type Step, type Turn } from './steps.ts';

const TIPS = `Try these in the box below, and I will tell you what reached me.

- **Mention** a file with \`@\`, or pick a **command** with \`/\`.
- Change the **model**, or turn on **Search**.
- **Quote** me: select some of this text.
- **Paste** 10,000 characters or more, and they fold into an attachment.
- **Queue** a message: press Enter while I am replying.
- **Dictate**, if there is a microphone button. Your browser does the listening, and may use its maker's servers.`;

export const composerTips = (): Step[] => [say(TIPS)];

const listOf = (names: string[]) => names.map((name) => `\`${name}\``).join(', ');

/** Says what came with the message, which a real model would act on. */
export function acknowledge({ text, files, mentions, model, search }: Turn): Step[] {
  const remarks = [
    files.length && `I received ${listOf(files)}.`,
    text.length >= 10_000 && 'I received a long text.',
    mentions.length && `You mentioned ${listOf(mentions)}.`,
    /^>/m.test(text) && 'You quoted a passage.',
    model === 'thorough' && 'You picked the **Thorough** model.',
    search && 'You turned on **Search**.',
  ].filter(Boolean);
  return remarks.length ? [say(`${remarks.join(' ')}\n\n`)] : [];
}
