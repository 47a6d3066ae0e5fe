"""Whether a picture is the chart of an experiment, and so may be drawn over."""

import re
import zlib
from io import BytesIO

import numpy as np
from matplotlib.image import imread

from pacproofs.learning.experiments import EXPERIMENTS
from pacproofs.learning.experiments.charts import CREATOR, rendered, title, titled_figure

# As matplotlib begins its files. A paper or a drawing that embeds a chart begins otherwise.
_PNG = b"\x89PNG\r\n\x1a\n"
_PDF = b"%PDF-1.4\n%\xac\xdc \xab\xba\n"
_SVG = re.compile(rb'<\?xml version="1.0" encoding="utf-8" standalone="no"\?>\s+<!DOCTYPE svg')
_TITLE_ROWS = 28
"""The rows of pixels that hold the title and nothing else."""


def is_chart(picture: bytes) -> bool:
    """By its metadata or else by its title, which is all that marks a chart of release 0.1.0."""
    titles = [title(experiment) for experiment in EXPERIMENTS.values()]
    marked = CREATOR.encode() in picture
    if _SVG.match(picture):
        return marked or any(f"<!-- {words} -->".encode() in picture for words in titles)
    try:
        if picture.startswith(_PDF):
            return marked or any(_letters(words) in _page_letters(picture) for words in titles)
        return picture.startswith(_PNG) and (marked or _shows_a_title(picture))
    except (zlib.error, OSError, SyntaxError, ValueError):  # the picture is damaged
        return False


def _letters(text: str) -> str:
    """Without f, i and l, which may be set as ligatures."""
    return re.sub("[^A-Za-z]|[fil]", "", text)


def _page_letters(pdf: bytes) -> str:
    """The letters in the strings of the first page, which kerning breaks into pieces."""
    page = zlib.decompressobj().decompress(pdf.partition(b"stream\n")[2])
    return _letters("".join(re.findall(r"\(((?:\\.|[^\\)])*)\)", page.decode("latin-1"))))


def _shows_a_title(png: bytes) -> bool:
    top = imread(BytesIO(png))[:_TITLE_ROWS]
    for experiment in EXPERIMENTS.values():
        figure = titled_figure(experiment)
        figure.add_subplot().set_axis_off()  # without axes, the title is not laid out
        if np.array_equal(top, imread(BytesIO(rendered(figure, "png")))[:_TITLE_ROWS]):
            return True
    return False
