/** A generator that plays the conformance script, and runs the tool itself once it is approved. */
export function createScriptedRun(model) {
  return async function* ({ prompt, messages, decisions, answers, signal }) {
    for (const { toolCallId } of decisions.filter(({ approved }) => approved)) {
      const call = messages.at(-1).parts.find((part) => part.toolCallId === toolCallId);
      try {
        yield { ...call, state: 'output', output: model.execute(call.input) };
      } catch (error) {
        yield { ...call, state: 'error', error: error.message };
      }
    }
    const results = decisions.length + answers.length ? JSON.stringify(answers) : undefined;
    for await (const step of model.play(prompt, results, signal)) {
      const id = step.id ?? `${messages.length}-${step.input?.target}`;
      if (step.type === 'finish') return step.reason === 'length' ? 'length' : 'filtered';
      if (step.type === 'error') throw new Error(step.message);
      if (step.type === 'text') yield step.text;
      if (step.type === 'reasoning') yield step;
      if (step.type === 'unknown') yield { type: 'unknown', raw: step };
      if (step.type === 'question')
        yield { type: 'input-request', requestId: id, revision: 0, prompt: step.prompt, state: 'pending' };
      if (step.type === 'tool-call') {
        const approval = { id: `approval-${id}`, state: 'pending' };
        yield { type: 'tool', toolCallId: id, toolName: step.name, input: step.input, state: 'approval', approval };
      }
    }
  };
}
