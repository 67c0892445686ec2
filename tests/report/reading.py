"""All the words of a report, without the cost of drawing its charts."""

from balance.report import contents, verdict
from balance.report.draw.drawings import Drawing


def _strings(part):
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict | list | tuple) and not isinstance(part, Drawing):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _strings(each)


def text_of(parts):
    return "\n".join(filter(None, _strings(list(parts))))


def page_text(results):
    return text_of([verdict(results), *contents.parts(results)])
