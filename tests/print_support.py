import io

import numpy as np
from PIL import Image

SCALE = 3  # dots to a CSS pixel, which is near a printer's 300 to the inch


def accent_stands_clear(letter):
    """Whether a quarter of a millimetre of paper shows between a letter and its bar or hat."""
    letter.scroll_into_view_if_needed()
    box = letter.bounding_box()
    box |= {"y": box["y"] - 2, "height": box["height"] + 2}
    picture = Image.open(io.BytesIO(letter.page.screenshot(clip=box))).convert("L")
    inked_rows = np.flatnonzero((np.asarray(picture) < 200).any(axis=1))
    return np.diff(inked_rows).max() > SCALE
