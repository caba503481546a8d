import { deploy, dice, failure, longReply, markdown, question, research, weather } from './topics/basics.ts';
import { fixBug, review } from './topics/coding.ts';
import { acknowledge, composerTips } from './topics/composer.ts';
import { announce, makePage, shorten } from './topics/documents.ts';
import { say, type Step, type Turn } from './topics/steps.ts';

interface Topic {
  word: string;
  reply: (turn: Turn) => Step[];
  followUps?: (string | { label: string; text: string })[];
}

const TRY_THE_QUEUE = { label: 'Try the queue', text: 'Write a long reply, so that I can queue a message' };
const MORE = ['Check the weather', 'Explain with sources', 'Fail on purpose', 'Write a long reply'];

/** The first topic whose word begins a word of the user's message gives the reply. */
const TOPICS: Topic[] = [
  { word: 'deploy', reply: deploy },
  { word: 'bug', reply: fixBug, followUps: ['Deploy the release', 'Write an announcement'] },
  { word: 'review', reply: review },
  { word: 'shorter', reply: shorten, followUps: ['Make a pricing page'] },
  { word: 'announcement', reply: announce, followUps: ['Make it shorter', 'Make a pricing page'] },
  { word: 'pricing', reply: makePage },
  { word: 'dice', reply: dice },
  { word: 'composer', reply: composerTips, followUps: [TRY_THE_QUEUE] },
  { word: 'Markdown', reply: markdown },
  { word: 'weather', reply: weather },
  { word: 'fail', reply: failure },
  { word: 'long', reply: longReply },
  { word: 'source', reply: research },
  { word: 'trip', reply: question },
  { word: 'limit', reply: () => [say('This reply runs into the limit on its'), { type: 'finish', reason: 'length' }] },
  { word: 'filter', reply: () => [{ type: 'finish', reason: 'content-filter' }] },
  { word: 'silence', reply: () => [] },
  { word: 'else', reply: listWords, followUps: MORE },
];

function listWords(): Step[] {
  const words = TOPICS.filter(({ reply }) => reply !== listWords).map(({ word }) => `**${word}**`);
  return [say(`I am a scripted model, so ask me with one of these words: ${words.join(', ')}. They are all I know.`)];
}

/** A message that got no reply arrives joined to the next one, so later paragraphs win. Quoted lines do not count. */
function topicOf(text: string): Topic | undefined {
  const topicIn = (paragraph: string) => TOPICS.find(({ word }) => new RegExp(`\\b${word}`, 'i').test(paragraph));
  return text.replace(/^>.*/gm, '').split('\n\n').map(topicIn).findLast(Boolean);
}

export const followUpsTo = (text: string) => topicOf(text)?.followUps;

/** What the scripted model does next. */
export function script(turn: Turn): Step[] {
  return [...(turn.results.length ? [] : acknowledge(turn)), ...(topicOf(turn.text)?.reply ?? listWords)(turn)];
}
