"""Having another process do the work: the resident on this machine, or the workers on others."""
