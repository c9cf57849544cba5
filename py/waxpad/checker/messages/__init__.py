"""The wording of all that the checker reports."""

from waxpad.base.wording import Catalogue
from waxpad.checker.messages.code import CODE
from waxpad.checker.messages.declarations import DECLARATIONS
from waxpad.checker.messages.lints import LINTS

MESSAGES: Catalogue = {**CODE, **DECLARATIONS, **LINTS}
