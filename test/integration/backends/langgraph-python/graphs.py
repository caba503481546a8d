"""Real LangChain agents and LangGraph graphs. Only the model is scripted: the first word of a prompt picks its reply."""

import json

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, SummarizationMiddleware
from langchain_core.language_models.chat_models import BaseChatModel, generate_from_stream
from langchain_core.messages import AIMessage, AIMessageChunk, convert_to_openai_messages
from langchain_core.outputs import ChatGenerationChunk
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import MessagesState, StateGraph
from langgraph.types import interrupt

from replies import REPLIES, call


class ScriptedModel(BaseChatModel):
    always: str = ""

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **options):
        return generate_from_stream(self._stream(messages))

    def _stream(self, messages, stop=None, run_manager=None, **options):
        return (ChatGenerationChunk(message=chunk) for chunk in self.reply_to(messages))

    def reply_to(self, messages):
        start = max(index for index, message in enumerate(messages) if message.type == "human")
        prompt = messages[start]
        word, *rest = prompt.text.split()
        results = [message.text for message in messages[start:] if message.type == "tool"]
        if self.always:
            return [AIMessageChunk(self.always)]
        if word == "refund" and len(results) < len(rest):
            return [call("refund", {"order": rest[len(results)], "amount": 900})]
        if results:
            return [AIMessageChunk("Heard: " + " ".join(results))]
        if word in ("delegate", "interview"):
            return [call(word, {"task": " ".join(rest)})]
        if word == "look":
            return [AIMessageChunk(json.dumps(convert_to_openai_messages(prompt)["content"]))]
        return REPLIES[word]() if word in REPLIES else [AIMessageChunk("Echo "), AIMessageChunk(prompt.text)]


@tool
def refund(order: str, amount: int):
    """Refunds an order."""
    if order == "broken":
        raise RuntimeError("The bank is down.")
    return f"Refunded {amount} for {order}."


@tool
def delegate(task: str):
    """Hands a task to another agent."""
    return helper.invoke({"messages": [{"role": "user", "content": task}]})["messages"][-1].text


@tool
def interview(task: str):
    """Asks the user two things."""
    return f"{interrupt('Name?')} from {interrupt('City?')}"


def ask_age(state):
    question = "Your age?"
    while not (age := interrupt(question)).isdigit():
        question = "Digits only. Your age?"
    return {"messages": [AIMessage(f"You are {age}.")]}


helper = create_agent(ScriptedModel(), [refund], middleware=[HumanInTheLoopMiddleware({"refund": True})])
review = HumanInTheLoopMiddleware(
    {"refund": {"allowed_decisions": ["approve", "edit", "reject"], "description": "This cannot be undone."}}
)
summary = SummarizationMiddleware(ScriptedModel(always="They counted."), trigger=("messages", 5), keep=("messages", 1))

checkpointer = InMemorySaver()
GRAPHS = {
    "agent": create_agent(ScriptedModel(), [refund, delegate, interview], middleware=[review], checkpointer=checkpointer),
    "standard": create_agent(ScriptedModel(output_version="v1"), checkpointer=checkpointer),
    "summary": create_agent(ScriptedModel(), middleware=[summary], checkpointer=checkpointer),
    "age": StateGraph(MessagesState).add_node(ask_age).set_entry_point("ask_age").compile(checkpointer),
}
