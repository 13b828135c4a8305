"""A query's values as JSON can hold them."""

import math
from datetime import date, time
from decimal import Decimal
from typing import Any


def plain(cell: Any) -> Any:
    match cell:
        case float() | Decimal():
            return float(cell) if math.isfinite(cell) else None
        case None | str() | int():
            return cell
        case date() | time():
            return cell.isoformat()
        case list() | tuple():
            return [plain(each) for each in cell]
        case dict():
            return {str(key): plain(each) for key, each in cell.items()}
        case _:
            return str(cell)
