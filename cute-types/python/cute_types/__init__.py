"""CuTe's layout algebra: each result is right, or refused with a ValueError that says why.

>>> import cute_types as cute
>>> cute.composition(cute.Layout((10, 2), (16, 4)), "(3,4):(1,5)")
Layout('(3,(2,2)):(16,(80,4))')
"""

from ._commands import Report as Report
from ._commands import atoms as atoms
from ._commands import decode as decode
from ._commands import explain as explain
from ._commands import show as show
from ._commands import suggest as suggest
from ._native import Layout as Layout
from ._native import eval as eval
from ._native import rewrite as rewrite
from ._native import to_notation as to_notation
from ._operations import *  # noqa: F403
from ._values import Descriptor as Descriptor
from ._values import Opaque as Opaque
