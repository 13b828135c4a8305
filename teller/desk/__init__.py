"""The review pages. They read the snapshot and write to the inbox, and never open the warehouse."""
