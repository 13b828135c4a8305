from teller.section import Section


class IngestSettings(Section):
    """Polling feeds and fetching articles."""
