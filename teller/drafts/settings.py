from teller.section import Section


class DraftSettings(Section):
    """Checking the newsroom's own copy."""

    model: str = "stance"
    """The NLI model under [models] that reads a sentence beside its source."""
    use_model_servers: bool = False
    """Whether a draft's words may go to a model of kind "server". Allow it only for a server of your own."""
