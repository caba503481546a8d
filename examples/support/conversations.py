"""The conversations, in memory. Hold `changes` to touch one, and notify it afterwards."""

import threading
import time
import uuid

import assistant

TYPING_SECONDS = 4

changes = threading.Condition()
conversations = {}


class Conversation:
    def __init__(self, thread_id):
        self.id = thread_id
        self.page = None
        # What the desk shows. Each message is from "Visitor", "Assistant" or "Support".
        self.messages = []
        # The latest reply, as chunks of the AI SDK's UI message stream.
        self.chunks = None
        self.is_with_person = False
        self.typing_until = 0

    def add(self, sender, text, message_id=None):
        """A message that is sent again, because its response was lost, is added once."""
        if all(message["id"] != message_id for message in self.messages):
            self.messages.append({"id": message_id or uuid.uuid4().hex, "from": sender, "text": text})

    def receive(self, history, page):
        """Takes the visitor's request. Returns the reply's chunks, a list that goes on growing, or None if a person replies."""
        parts = [part for message in history if message["role"] == "user" for part in message["parts"]]
        texts = [part["text"] for part in parts if part["type"] == "text"]
        question = texts[-1]
        self.page = {"path": page["path"], "title": page["title"]}
        for position, text in enumerate(texts):
            self.add("Visitor", text, f"{position} {text}")
        if self.is_with_person:
            self.chunks = None
        else:
            self.is_with_person = assistant.wants_person(question)
            self.chunks = [{"type": "start", "messageId": uuid.uuid4().hex}, {"type": "text-start", "id": "text"}]
            # The reply outlives its request, so that the visitor's next page can join it.
            threading.Thread(target=self.write_reply, args=(question, self.chunks), daemon=True).start()
        return self.chunks

    def write_reply(self, question, chunks):
        text = ""
        for delta in assistant.answer(question, self.page):
            with changes:
                # The visitor has stopped this reply, or asked for another.
                if chunks is not self.chunks:
                    break
                text += delta
                chunks.append({"type": "text-delta", "id": "text", "delta": delta})
                changes.notify_all()
        with changes:
            chunks += [{"type": "text-end", "id": "text"}, {"type": "finish"}]
            self.add("Assistant", text)
            changes.notify_all()

    def set_typing(self, is_typing):
        self.typing_until = time.monotonic() + TYPING_SECONDS if is_typing else 0

    def is_typing(self):
        return time.monotonic() < self.typing_until
