"""The renderer's HTML as a tree. It is always well formed, so nothing here has to mend it."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

EMPTY = ("br", "hr")


@dataclass(frozen=True)
class Node:
    tag: str  # Empty for text.
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    data: str = ""

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    @property
    def text(self) -> str:
        return self.data + "".join(child.text for child in self.children)

    def elements(self, *tags: str) -> list["Node"]:
        return [child for child in self.children if child.tag in tags]


class TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Node("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node = Node(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(node)
        if tag not in EMPTY:
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if tag not in EMPTY:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(Node("", data=data))


def parse(html: str) -> Node:
    builder = TreeBuilder()
    builder.feed(html)
    builder.close()
    return builder.open[0]
