"""Replies in the chunks that each provider's LangChain package streams. LangChain itself joins and translates them."""

import json
from uuid import uuid4

from langchain_core.messages import AIMessageChunk
from langchain_core.messages.content import create_file_block, create_image_block

PAGE = {"url": "https://example.com/tower", "title": "The tower"}
USAGE = {"input_tokens": 30, "output_tokens": 12, "total_tokens": 42, "output_token_details": {"reasoning": 5}}


def call(name, args):
    return AIMessageChunk("", tool_call_chunks=[{"name": name, "args": json.dumps(args), "id": str(uuid4()), "index": 0}])


def chunks(provider, contents, **metadata):
    last = AIMessageChunk("", response_metadata={"model_provider": provider, **metadata}, usage_metadata=USAGE)
    return [*(AIMessageChunk(content, response_metadata={"model_provider": provider}) for content in contents), last]


def anthropic():
    cited = [{"type": "web_search_result_location", **PAGE, "cited_text": "330", "encrypted_index": "e"}]
    found = [{"type": "web_search_result", **PAGE, "encrypted_content": "e"}]
    blocks = [
        {"index": 0, "type": "thinking", "thinking": "Hm."},
        {"index": 1, "type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}},
        {"index": 1, "type": "input_json_delta", "partial_json": '{"query": '},
        {"index": 1, "type": "input_json_delta", "partial_json": '"tower"}'},
        {"index": 2, "type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": found},
        {"index": 3, "type": "text", "text": "Facts:\n- "},
        {"index": 4, "type": "text", "citations": cited},
        {"index": 4, "type": "text", "text": "330 m tall"},
        {"index": 5, "type": "text", "text": "\n- In "},
        {"index": 6, "type": "text", "citations": cited},
        {"index": 6, "type": "text", "text": "Paris"},
    ]
    return chunks("anthropic", [[block] for block in blocks], stop_reason="max_tokens")


def openai():
    text = "🗼 It is 330 m. ([example.com](https://example.com/tower))"
    cited = [{"type": "url_citation", **PAGE, "start_index": text.index("("), "end_index": len(text)}]
    action = {"type": "search", "query": "tower"}
    blocks = [
        {"index": 0, "type": "reasoning", "id": "rs_1", "summary": [{"index": 0, "type": "summary_text", "text": "Hm."}]},
        {"index": 1, "type": "web_search_call", "id": "ws_1", "status": "completed", "action": action},
        {"index": 2, "type": "image_generation_call", "id": "ig_1", "result": "aGk=", "output_format": "webp"},
        {"index": 3, "type": "text", "text": text},
        {"index": 3, "type": "text", "annotations": cited, "id": "msg_1"},
    ]
    return chunks("openai", [[block] for block in blocks])


def gemini():
    segment = {"text": "Höhe: 330 m.", "start_index": 0, "end_index": len("Höhe: 330 m.".encode())}
    grounding = {
        "grounding_chunks": [{"web": {"uri": PAGE["url"], "title": PAGE["title"]}}],
        "grounding_supports": [{"segment": segment, "grounding_chunk_indices": [0]}],
    }
    # LangChain joins later text into a first chunk's list, perhaps before the server has sent it, so this one is empty.
    contents = ["", [{"type": "thinking", "thinking": "Hm."}], "Höhe: ", "330 m.", " Paris."]
    return chunks("google_genai", contents, grounding_metadata=grounding)


def files():
    image = create_image_block(base64="aGk=", mime_type="image/png")
    return [AIMessageChunk([image, create_file_block(base64="aGk=", mime_type="application/pdf", filename="a.pdf")])]


def thinks():
    return chunks("groq", ["<thi", "nk>Hm.</think>", "Hello."], finish_reason="error")


REPLIES = {reply.__name__: reply for reply in (anthropic, openai, gemini, files, thinks)}
