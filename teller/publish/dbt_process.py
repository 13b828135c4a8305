"""dbt's own command line, in a process that starts sooner."""

from teller.garbage import collect_seldom

if __name__ == "__main__":
    collect_seldom()
    from dbt.cli.main import cli

    cli(prog_name="dbt")
