"""The server's event streams. Each generator yields the events that are due, and is resumed after every change."""

import json

from conversations import conversations

SUPPORT = {"name": "Support", "avatarUrl": "/logo.svg"}


def event(data, name="message"):
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"


def reply(chunks):
    """A reply from its start, for the page that asked or for the one that follows it."""
    sent = 0
    while not sent or chunks[sent - 1]["type"] != "finish":
        due, sent = chunks[sent:], len(chunks)
        yield [event(chunk) for chunk in due]


def feed(conversation):
    """All that Support has written, and what they write from now on. The widget shows each ID once."""
    sent, was_typing = 0, False
    while True:
        due, sent = conversation.messages[sent:], len(conversation.messages)
        written = [message for message in due if message["from"] == "Support"]
        events = [event({"id": message["id"], "author": SUPPORT, "text": message["text"]}) for message in written]
        if conversation.is_typing() != was_typing:
            was_typing = not was_typing
            events.append(event(SUPPORT if was_typing else None, "typing"))
        yield events


def desk():
    """The conversations that have been handed to a person, newest first."""
    last = None
    while True:
        handed = [each for each in reversed(conversations.values()) if each.is_with_person]
        current = event([{"id": each.id, "page": each.page, "messages": each.messages} for each in handed])
        yield [] if current == last else [current]
        last = current
