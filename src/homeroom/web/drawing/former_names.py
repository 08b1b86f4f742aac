"""A scene's words stay as they were read, so a face says when they call it by a name that it has since dropped."""

import re

from homeroom.table.core.model import remembered
from homeroom.table.views.notebook import NotebookView


@remembered
def former_names(notebook: NotebookView, title: str, text: str) -> dict[str, str]:
    """By character. They come from the reader's own notebook, so they give nothing away."""
    words = f"{title}\n{text}"
    return {
        page.character: name
        for page in notebook.pages
        for name in page.earlier_names
        if page.character and name != page.title and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.IGNORECASE)
    }
