import { randomUUID } from 'node:crypto';

const event = (type, fields = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

/** The Responses API over a scripted model, whose tool is on an MCP server and needs approval. */
export function createResponses(model) {
  const decided = new Set();

  /** The decisions that end the input, which this request is to carry out. */
  const decisionsOf = (input) => input.slice(input.findLastIndex(({ type }) => type !== 'mcp_approval_response') + 1);

  /** Like the real service, it runs each approved call whose result the input does not hold, wherever that approval stands. */
  function* runApproved(input) {
    for (const { type, approval_request_id: id, approve } of input) {
      if (type !== 'mcp_approval_response' || !approve) continue;
      if (input.some((item) => item.type === 'mcp_call' && item.approval_request_id === id)) continue;
      const call = {
        ...input.find((item) => item.id === id),
        type: 'mcp_call',
        id: randomUUID(),
        approval_request_id: id,
      };
      try {
        yield { ...call, output: model.execute(JSON.parse(call.arguments)) };
      } catch (error) {
        yield { ...call, error: error.message };
      }
    }
  }

  async function* respond(input, signal) {
    const decisions = decisionsOf(input);
    for (const { approval_request_id: id } of decisions) decided.add(id);
    const calls = [...runApproved(input)];
    const asked = input.findLastIndex(({ role }) => role === 'user');
    let index = 0;
    let text = '';
    const done = (item) => event('response.output_item.done', { output_index: index++, item });
    function* endText() {
      if (text) yield done({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] });
      text = '';
    }

    yield event('response.created');
    yield* calls.map(done);
    const results = asked < input.length - 1 ? 'decided' : undefined;
    for await (const step of model.play(input[asked].content, results, signal)) {
      if (step.type === 'text') {
        text += step.text;
        yield event('response.output_text.delta', { output_index: index, delta: step.text });
        continue;
      }
      yield* endText();
      if (step.type === 'error') return yield event('response.failed', { response: { error: step } });
      if (step.type === 'finish') {
        const reason = step.reason === 'length' ? 'max_output_tokens' : 'content_filter';
        return yield event('response.incomplete', { response: { incomplete_details: { reason } } });
      }
      if (step.type === 'reasoning') {
        yield event('response.reasoning_summary_text.delta', { output_index: index, delta: step.text });
        yield done({ type: 'reasoning', summary: [{ type: 'summary_text', text: step.text }] });
      }
      if (step.type === 'unknown') yield done({ type: 'novel_item', marker: step.marker });
      if (step.type === 'tool-call') {
        const call = { name: step.name, arguments: JSON.stringify(step.input) };
        yield done({ type: 'mcp_approval_request', id: randomUUID(), ...call });
      }
    }
    yield* endText();
    yield event('response.completed', { response: {} });
  }

  const isRepeat = (input) => decisionsOf(input).some(({ approval_request_id: id }) => decided.has(id));
  return { respond, isRepeat };
}
