"""The formats in which statistical services answer: bytes in, series out."""
