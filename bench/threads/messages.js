const PROMPT = 'When do plums ripen in the north?';
const REPLY = 'They ripen late, so pick them when they give a little, and keep them somewhere cool. '.repeat(3);

export function messagesOf(length) {
  return Array.from({ length }, (_, index) => ({
    id: `m${index}`,
    role: index % 2 ? 'assistant' : 'user',
    parts: [{ type: 'text', text: index % 2 ? REPLY : PROMPT }],
  }));
}
