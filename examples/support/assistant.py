"""A scripted assistant, so that the example needs no key. Put your model's call in `answer`."""

import re
import time
from pathlib import Path

PAGES = {f"/{file.stem}".removesuffix("index"): file for file in Path(__file__).with_name("pages").glob("*.html")}


def wants_person(question):
    return bool(re.search(r"\b(person|human|someone)\b", question, re.IGNORECASE))


def summary_of(path):
    return re.search(r"<p>(.*?)</p>", PAGES[path].read_text("utf-8"), re.DOTALL)[1]


def script(question, page):
    if wants_person(question):
        return "I have passed this to Support. They will answer here, and you can keep browsing."
    if re.search(r"deliver|order|ship", question, re.IGNORECASE):
        return summary_of("/delivery")
    if re.search(r"return|refund", question, re.IGNORECASE):
        return summary_of("/returns")
    if page["path"] in PAGES:
        return f"You are on **{page['title']}**. {summary_of(page['path'])}"
    return "I do not know about that. Ask for a person, and I will get one."


def answer(question, page):
    """Yields the reply piece by piece."""
    for word in re.findall(r"\S+\s*", script(question, page)):
        time.sleep(0.04)
        yield word
