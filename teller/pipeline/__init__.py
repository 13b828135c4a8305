"""One function per step, joining stages to edges. DAG tasks and the command line call the same ones."""
